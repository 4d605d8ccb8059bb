"""The program with a window: one loop that draws frames until it is asked to stop."""

import time
from collections.abc import Callable
from contextlib import suppress

import pyglet
from pyglet import gl

from components import GameError
from game.engine.warm_up import WarmUp
from game.modding.discovery import ModChoice
from game.network.client.joining import Invitation
from game.process.gc_tuning import WINDOW_TURN, tune_interpreter
from game.process.logs import log
from game.process.paths import home, unused
from game.screens.capture.screenshot import read_pixels
from game.screens.gamepad.labels import Labels
from game.screens.gamepad.router import GamepadRouter
from game.screens.hud.notices import Notices
from game.screens.menus.loading import Starting
from game.screens.menus.title import TitleMenu, own_world
from game.screens.shell import Shell
from game.screens.ui.canvas import BASE_SIZE
from game.screens.ui.screen import ScreenStack
from game.screens.window.context import open_window
from game.screens.window.speaker import Loudspeaker
from game.screens.window.window import Window
from game.settings.file import SettingsFile
from game.settings.keys import FULL_SCREEN, SCREENSHOT
from game.world_file.file import WorldFile
from systems.platforms.process import on_a_signal_to_stop
from systems.rendering.pictures import TEXTURES, read_picture
from systems.rendering.system import Display

LOWEST_FRAME_CAP = 10


class App:
    """Opens the window. `run` then shows the title, or goes straight into a world."""

    def __init__(self, settings: SettingsFile, mods: ModChoice, warm_up: WarmUp) -> None:
        self._settings = settings.values
        self._wants_screenshot = self._stopping = False
        self._failure: BaseException | None = None
        self._speaker = Loudspeaker(self._settings)
        self.stack, notices = ScreenStack(self._speaker.click), Notices()
        self.window = open_window(
            Window,
            stack=self.stack,
            shortcut=self._shortcut,
            quit=self.quit,
            terminate=self._terminate,
            fail=self._fail,
            caption="Blockwright",
            resizable=True,
            file_drops=True,
            vsync=self._settings.vsync,
        )
        self.window.set_minimum_size(*BASE_SIZE)  # Any smaller, and text would be too small to read.
        icon = read_picture(TEXTURES / "ui" / "icon.png")
        self.window.set_icon(pyglet.image.ImageData(*icon.size, "RGBA", icon.tobytes("raw", "RGBA", 0, -1)))
        legend = self.window.legend
        labels = Labels(self._settings, legend)
        self.shell = Shell(
            self.stack,
            settings,
            notices,
            Display(1, 1),
            self._speaker,
            mods,
            legend,
            self.quit,
            labels,
            warm_up,
        )
        self.gamepads = GamepadRouter(self.stack, labels, notices, self._gamepad_shortcut)
        self.window.push_handlers(self.gamepads.window_watcher)
        for problem in settings.problems:
            log.warning(problem)
            notices.show(problem, warning=True)
        self._vsync = self._settings.vsync
        self._last_frame = time.perf_counter()

    def run(
        self, world: Callable[[], WorldFile] | Invitation | None = None, scripting: int | None = None
    ) -> None:
        """However this ends, by a signal or an exception too, an open world is saved."""

        def proceed() -> None:
            tune_interpreter(WINDOW_TURN)
            self.stack.screens[:] = [title := TitleMenu(self.shell, scripting)]
            self.stack.unwind(keep=1)
            if isinstance(world, Invitation):
                title.join(world)
            elif world:
                title.play(own_world(self.shell, world()))
            pyglet.clock.schedule_once(lambda _: self._speaker.warm_up(), 1.0)
            pyglet.clock.schedule_once(lambda _: self.gamepads.connections.start(), 0.5)

        on_a_signal_to_stop(self._stop)
        if self.shell.warm_up.compiling and not world:
            proceed()  # The title's menus need no kernel, so they can be used meanwhile.
        else:
            self.stack.push(Starting(self.shell.warm_up, proceed))
        pyglet.clock.schedule(self._frame)
        try:
            pyglet.app.run(None)
            if self._failure:
                raise self._failure
        finally:
            self.stack.unwind(keep=0)
            self._store_settings()
            self._speaker.close()
            self.window.close()

    def quit(self) -> None:
        if all(screen.may_quit() for screen in self.stack.screens[::-1]):
            self._stop()

    def _terminate(self) -> bool:
        """Save all that there is, because the process is about to end. Says whether that was done."""
        self.quit()
        self._store_settings()
        return self._stopping

    def _store_settings(self) -> None:
        with suppress(GameError):
            self.shell.settings.store()

    def _stop(self) -> None:
        self._stopping = True

    def _frame(self, _: float) -> None:
        if self._stopping:
            pyglet.app.exit()
            return
        try:
            self._draw_frame()
        except BaseException as error:  # On macOS the system calls this, and would only print the error.
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        """Stop before the next frame. `run` then raises the first error."""
        self._failure, self._stopping = self._failure or error, True

    def _draw_frame(self) -> None:
        if cap := self._settings.frame_cap:
            time.sleep(max(self._last_frame + 1 / max(cap, LOWEST_FRAME_CAP) - time.perf_counter(), 0))
        now = time.perf_counter()
        dt, self._last_frame = now - self._last_frame, now
        self._apply_settings()
        self.gamepads.update(dt)
        self.gamepads.window_watcher.hide_pointer_if_unused(self.window)

        display, canvas = self.shell.display, self.window.ui
        gl.glViewport(0, 0, display.width, display.height)
        scenery = next(screen for screen in reversed(self.stack.screens) if screen.has_scenery)
        scenery.draw_scenery(dt, on_top=scenery is self.stack.top)
        canvas.begin((display.width, display.height), self._settings.ui_scale)
        self.gamepads.draw(canvas)
        self.stack.top.draw(canvas, dt)
        self.shell.notices.draw(canvas, dt, over_a_menu=not self.stack.top.plays)
        canvas.end()
        if self._wants_screenshot:
            self._save_screenshot()
        self.window.flip()
        self.window.follow_screen()

    def _apply_settings(self) -> None:
        window, settings, display = self.window, self._settings, self.shell.display
        if settings.full_screen != window.fullscreen:
            window.set_fullscreen(settings.full_screen)
        if settings.vsync != self._vsync:
            self._vsync = settings.vsync
            window.set_vsync(settings.vsync)
        window.switch_to()
        display.width, display.height = (max(side, 1) for side in window.get_framebuffer_size())
        display.brightness = settings.brightness / 100
        projection = pyglet.math.Mat4.orthogonal_projection(0, display.width, 0, display.height, -1, 1)
        if projection != window.projection:
            window.projection = projection

    def _shortcut(self, key: str) -> bool:
        """The keys that work on every screen. In a menu they give way to typing and clicking."""
        top = self.stack.top
        if top.wants_any_key or not (top.plays or (key.startswith("f") and key[1:].isdigit())):
            return False
        if key in self._settings.keys[FULL_SCREEN]:
            self._settings.full_screen = not self._settings.full_screen
        elif key in self._settings.keys[SCREENSHOT]:
            self._wants_screenshot = True
        else:
            return False
        return True

    def _gamepad_shortcut(self, button: str) -> bool:
        """In a menu, every button has a meaning of its own."""
        wanted = self.stack.top.plays and button in self._settings.buttons[SCREENSHOT]
        self._wants_screenshot |= wanted
        return wanted

    def _save_screenshot(self) -> None:
        self._wants_screenshot, display = False, self.shell.display
        path = unused(home() / "screenshots" / time.strftime("%Y-%m-%d %H.%M.%S.png"))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            read_pixels((display.width, display.height)).save(path, compress_level=3)
        except OSError as error:
            self.shell.notices.show(f"{path} cannot be written: {error.strerror}.", warning=True)
        else:
            self.shell.notices.show(f"Saved {path}")
