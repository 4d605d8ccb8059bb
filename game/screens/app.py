"""The windowed application and its main loop.

Each frame applies the settings, polls the gamepads, draws a background (usually the world), and draws the top
screen's interface over that. The simulation is advanced by the screen that owns it, `Playing`.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pyglet
from msgspec.structs import astuple
from pyglet import gl

from components import GameError, Phrase
from game.engine.warm_up import WarmUp
from game.languages.translator import Translator
from game.modding.discovery import ModChoice
from game.network.client.request import JoinRequest
from game.process.gc_tuning import WINDOW_SWITCH_INTERVAL_SECONDS, tune_interpreter
from game.process.logs import log
from game.process.paths import home, unused_path
from game.screens.capture.screenshot import read_pixels
from game.screens.gamepad.labels import Labels
from game.screens.gamepad.router import GamepadRouter
from game.screens.menus.options.graphics import QUALITY_NAMES
from game.screens.menus.start.loading import Starting
from game.screens.menus.start.title import TitleMenu
from game.screens.shell import Shell
from game.screens.ui.canvas import BASE_SIZE
from game.screens.ui.notices import Notices
from game.screens.ui.screen import Screen, ScreenStack
from game.screens.window.context import open_window
from game.screens.window.speaker import Loudspeaker
from game.screens.window.window import Window
from game.settings.file import SettingsFile
from game.settings.graphics import QualityPicker, graphics_of
from game.settings.keys import FULL_SCREEN, SCREENSHOT
from game.world_file.file import WorldFile
from systems.platforms.process import on_a_signal_to_stop
from systems.rendering.display import Display
from systems.rendering.gl.driver import current_driver
from systems.rendering.images import TEXTURES, read_image

MIN_FRAME_CAP = 10
"""Frames a second. A lower cap in the settings file counts as this, so that the menus stay usable."""
GAMEPAD_DELAY_SECONDS, SOUND_DELAY_SECONDS = 0.5, 1.0
"""Finding gamepads and starting the sound driver are slow, so both wait until the first frames are drawn."""


class App:
    """Opens the window. `run` then shows the title, or goes straight into a world."""

    def __init__(self, settings: SettingsFile, mods: ModChoice, warm_up: WarmUp) -> None:
        self._settings = settings.values
        self._wants_screenshot = self._stopping = False
        self._failure: BaseException | None = None
        self._speaker = Loudspeaker(self._settings)
        self.stack = ScreenStack(self._speaker.click)
        notices = Notices()
        self.window = open_window(
            Window,
            stack=self.stack,
            shortcut=self._handle_key_shortcut,
            quit=self.quit,
            terminate=self._terminate,
            fail=self._fail,
            caption="Blockwright",
            resizable=True,
            file_drops=True,
            vsync=self._settings.vsync,
        )
        self.window.set_minimum_size(*BASE_SIZE)  # Any smaller, and text would be too small to read.
        icon = read_image(TEXTURES / "ui" / "icon.png")
        self.window.set_icon(pyglet.image.ImageData(*icon.size, "RGBA", icon.tobytes("raw", "RGBA", 0, -1)))
        labels = Labels(self._settings, self.window.legend)
        self.shell = Shell(
            stack=self.stack,
            settings=settings,
            notices=notices,
            display=Display(1, 1, culls_each_quad=current_driver().is_software and not settings.safe_mode),
            speaker=self._speaker,
            mods=mods,
            key_label=self.window.legend,
            quit=self.quit,
            labels=labels,
            translate=lambda text: self.window.ui.translate(text),
            warm_up=warm_up,
        )
        self.gamepads = GamepadRouter(self.stack, labels, notices, self._handle_button_shortcut)
        self.window.push_handlers(self.gamepads.window_watcher)
        for problem in settings.problems:
            log.warning(problem)
            notices.show(problem, warning=True)
        self._vsync = self._settings.vsync
        # In safe mode, no effect is drawn that could have upset the driver.
        has_graphics_card = not (current_driver().is_software or settings.safe_mode)
        self._quality = QualityPicker(self._settings, has_graphics_card)
        self._graphics_choices: object = None
        self._last_frame = time.perf_counter()

    def run(
        self,
        world: Callable[[], WorldFile] | JoinRequest | Path | None = None,
        scripting: int | None = None,
        record: Path | None = None,
    ) -> None:
        """Run the main loop until the player quits. An open world is saved, even after a signal or an
        exception.

        `world` is a function that opens the world file to play, an invitation to join a host, a recording to
        watch, or None for the title screen. `scripting` is the port on which to accept scripts, if any.
        `record` is a file to record that world in.
        """

        def show_first_screen() -> None:
            tune_interpreter(WINDOW_SWITCH_INTERVAL_SECONDS)
            title = TitleMenu(self.shell, scripting)
            self.stack.pop_to(keep=0, then=title)
            if isinstance(world, JoinRequest):
                title.join(world)
            elif isinstance(world, Path):
                title.watch(world)
            elif world:
                title.play_file(world(), record=record)
            pyglet.clock.schedule_once(lambda _: self._speaker.warm_up(), SOUND_DELAY_SECONDS)
            # A world's first frame comes later than the title's.
            gamepad_delay = SOUND_DELAY_SECONDS if world else GAMEPAD_DELAY_SECONDS
            pyglet.clock.schedule_once(lambda _: self.gamepads.connections.start(), gamepad_delay)

        on_a_signal_to_stop(self._request_stop)
        if self.shell.warm_up.compiling and not world:
            show_first_screen()  # The title's menus need no kernel, so they can be used meanwhile.
        else:
            self.stack.push(Starting(self.shell.warm_up, show_first_screen))
        pyglet.clock.schedule(self._frame)
        try:
            pyglet.app.run(None)
            if self._failure:
                raise self._failure
        except Exception as error:
            for screen in self.stack.screens:
                screen.crash(error)
            raise
        finally:
            self.stack.pop_to(keep=0)
            self._store_settings()
            self._speaker.close()
            self.window.close()

    def quit(self) -> None:
        """Stop after this frame, unless a screen refuses, as `Playing` does if the save fails."""
        top_first = self.stack.screens[::-1]  # A copy, because a screen that refuses may push a dialog.
        if all(screen.may_quit() for screen in top_first):
            self._request_stop()

    def _terminate(self) -> bool:
        """Save the world and the settings, because the process is about to end.

        Returns whether it may end.
        """
        self.quit()
        self._store_settings()
        return self._stopping

    def _store_settings(self) -> None:
        with suppress(GameError):
            self.shell.settings.store()

    def _request_stop(self) -> None:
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
        self._failure = self._failure or error
        self._stopping = True

    def _draw_frame(self) -> None:
        dt = self._wait_for_next_frame()
        self._pick_quality(dt)
        self._apply_settings()
        self.gamepads.update(dt)
        self.gamepads.window_watcher.hide_pointer_if_unused(self.window)

        display = self.shell.display
        canvas = self.window.ui
        gl.glViewport(0, 0, display.width, display.height)
        background = self._draw_background(dt)
        if (self._settings.language, background.translations) != (
            canvas.translate.setting,
            canvas.translate.mods,
        ):
            canvas.translate = Translator(self._settings.language, background.translations)
        canvas.begin((display.width, display.height), self._settings.ui_scale)
        self.gamepads.draw(canvas)
        self.stack.top.draw(canvas, dt)
        self.shell.notices.draw(canvas, dt, over_a_menu=not self.stack.top.plays)
        canvas.end()
        if self._wants_screenshot:
            self._save_screenshot()
        self.window.flip()
        self.window.follow_screen()

    def _draw_background(self, dt: float) -> Screen:
        """Draw the highest background, and return its screen.

        Drawing may change the stack, as when loading ends. The new background is then drawn at once, so that
        one screen's interface is never over another's picture.
        """
        drawn = None
        while (
            highest := next(each for each in reversed(self.stack.screens) if each.has_background)
        ) is not drawn:
            highest.draw_background(dt, on_top=highest is self.stack.top)
            drawn = highest
        return highest

    def _wait_for_next_frame(self) -> float:
        """Sleep for as long as the frame cap requires. Returns the seconds since the last frame began."""
        if cap := self._settings.frame_cap:
            due = self._last_frame + 1 / max(cap, MIN_FRAME_CAP)
            time.sleep(max(due - time.perf_counter(), 0))
        now = time.perf_counter()
        dt = now - self._last_frame
        self._last_frame = now
        return dt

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
        if (choices := (self._quality.quality, astuple(settings))) != self._graphics_choices:
            self._graphics_choices = choices
            display.graphics = graphics_of(settings, self._quality.quality)

    def _pick_quality(self, dt: float) -> None:
        display = self.shell.display
        if display.refusal:
            log.warning(f"The graphics driver refused an effect: {display.refusal}")
            words = Phrase(
                "Some effects are off, because the graphics driver refused them. The log says why."
            )
            self.shell.notices.show(words, warning=True)
            display.refusal = None
            self._quality.step_down()
        if not self.stack.top.plays or self.shell.settings.safe_mode:
            return
        if picked := self._quality.count_frame(dt):
            self._store_settings()
            words = Phrase("Graphics quality for this computer: {quality}. You can change it in Settings.")
            self.shell.notices.show(words.given(quality=QUALITY_NAMES[picked]))

    def _handle_key_shortcut(self, key: str) -> bool:
        """Handle the full-screen and screenshot keys, which work on every screen. Returns whether it did.

        In a menu only function keys count, because any other key may be typing or clicking.
        """
        top = self.stack.top
        is_function_key = key.startswith("f") and key[1:].isdigit()
        if top.wants_any_key or not (top.plays or is_function_key):
            return False
        if key in self._settings.keys[FULL_SCREEN]:
            self._settings.full_screen = not self._settings.full_screen
        elif key in self._settings.keys[SCREENSHOT]:
            self._wants_screenshot = True
        else:
            return False
        return True

    def _handle_button_shortcut(self, button: str) -> bool:
        """Handle a gamepad's screenshot button, and return whether it did. Menus need every button."""
        if self.stack.top.plays and button in self._settings.buttons[SCREENSHOT]:
            self._wants_screenshot = True
            return True
        return False

    def _save_screenshot(self) -> None:
        self._wants_screenshot = False
        display = self.shell.display
        path = unused_path(home() / "screenshots" / time.strftime("%Y-%m-%d %H.%M.%S.png"))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            read_pixels((display.width, display.height)).save(path, compress_level=3)
        except OSError as error:
            self.shell.notices.show(
                Phrase("{path} cannot be written: {cause}.", path=path, cause=error.strerror), warning=True
            )
        else:
            self.shell.notices.show(Phrase("Saved {path}", path=path))
