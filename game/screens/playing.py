"""Being in a world: the loading screen that leads in, play itself, and the saving on the way out."""

import io
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import esper
from PIL import ImageOps

from components import Chatted, ContentChanged, Form, GameError, LocalControl, Notice
from game.mod_watcher import ModWatcher
from game.saves.errors import WorldError
from game.saves.file import WorldFile
from game.saves.library import name_of
from game.saves.saved_world import SavedWorld
from game.screens.chat import ChatScreen
from game.screens.devices import Controls
from game.screens.heads_up import HeadsUp
from game.screens.loading import draw_progress
from game.screens.menus.form import FormMenu
from game.screens.menus.pause import PauseMenu
from game.screens.photograph import read_pixels
from game.screens.player_screens import PlayerScreens
from game.screens.scene import Scene
from game.screens.shell import Shell
from game.screens.ui.canvas import Canvas
from game.screens.ui.menu import ask
from game.screens.ui.screen import Screen
from game.screens.ui.widgets import Button
from game.screens.watching import Watching
from game.scripting.server import DEFAULT_PORT
from game.settings.keys import CHAT, COMMAND, FIGURES, ISOMETRIC, PAUSE, VIEW
from game.simulation import THREADS
from game.workshop import Workshop
from systems.audio import Speaker
from systems.core.devices import Devices
from systems.input import Control
from systems.rendering import Display

THUMBNAIL = (192, 108)


class Playing(Screen):
    """Owns an open world. However it leaves the stack, the world is saved first."""

    has_scenery = True

    def __init__(self, shell: Shell, file: WorldFile, scripting: int | None = None) -> None:
        self._shell, self._settings = shell, shell.settings.values
        self._controls = Controls(self._settings)
        with ExitStack() as undo:
            undo.enter_context(closing(file))
            self._saved = saved = undo.enter_context(
                closing(SavedWorld(file, shell.mods, THREADS, self._settings.view_distance))
            )
            self._simulation = simulation = saved.simulation
            simulation.services |= {Display: shell.display, Devices: self._controls, Speaker: shell.speaker}
            events = simulation.world.events
            self._notices, self._forms = events.reader(Notice), events.reader(Form)
            self._reloads = events.reader(ContentChanged)
            self._workshop = Workshop(saved)
            self._port = DEFAULT_PORT if scripting is None else scripting
            with simulation.active():
                player = saved.own_player(self._settings.view_distance)
                esper.add_component(player, LocalControl())
                self._scene = Scene(simulation, saved.mods.plan.systems, player, self._settings)
            if scripting is not None:
                self._let_scripts_in()
            undo.pop_all()
        shell.settings.offer_keys(saved.mods.plan.keys)
        self._watcher, self._heads_up = ModWatcher(saved), HeadsUp(shell, self._scene, saved, self._workshop)
        self._screens = PlayerScreens(shell, self._scene, self._pause_unless_scripted, self._leave)
        self._lost_focus_while_loading = False
        self._loaded, self._canvas = 0.0, (1.0, 1.0)
        self._wants_thumbnail = True
        self._settled = False
        """The last save has been made, or given up."""
        self.caption = "Loading"

    def draw_scenery(self, dt: float, on_top: bool) -> None:
        stack = self._shell.stack
        with self._simulation.active():
            if self._loaded < 1:
                self._loaded = self._scene.prepare()
                return
            self.caption, self.plays = name_of(self._saved.file.path), True
            self._watcher.poll()
            if self._reloads.any():
                self._heads_up.follow_content()
                self._shell.settings.offer_keys(self._saved.mods.plan.keys)
            self._workshop.pump()
            self.captures_mouse = not self._scene.isometric
            self._scene.frame(
                dt, running=on_top or stack.top.keeps_world_running or bool(self._workshop.scripts)
            )
            if self._wants_thumbnail:
                self._take_thumbnail()
            self._saved.autosave()
            for text, warning in self._workshop.chat():
                self._heads_up.chat.add(text, warning)
            if self._screens.follow(self, self._heads_up.art):
                self._controls.release_all()
        for notice in self._notices:
            self._shell.notices.show(notice.text, notice.warning)
        if self._lost_focus_while_loading:
            self.lose_focus()
        elif stack.top is self and (
            form := next((form for form in self._forms if form.player == self._scene.viewer), None)
        ):
            self._cover_with(FormMenu(stack, form, self._simulation.world.events))

    def draw(self, canvas: Canvas, dt: float) -> None:
        self._canvas = canvas.width, canvas.height
        if self.plays:
            self._heads_up.draw(canvas, dt)
        else:
            draw_progress(canvas, f"Entering {name_of(self._saved.file.path)}", self._loaded)

    def press(self, key: str, shift: bool) -> None:
        bound = {action for action, keys in self._settings.keys.items() if key in keys}
        # Escape always pauses, so that no binding can trap the mouse in the window.
        if key == "escape" or PAUSE in bound:
            self._pause()
        elif FIGURES in bound:
            self._heads_up.switch_figures()
        elif VIEW in bound:
            self._scene.change_view()
        elif ISOMETRIC in bound:
            self._switch_isometric()
        elif bound & {CHAT, COMMAND} and self.plays:
            log, console = self._heads_up.chat, self._workshop.console
            self._cover_with(
                ChatScreen(self._shell.stack, log, console, self._submit, "/" * (COMMAND in bound))
            )
        elif self._scene.isometric and bound & {
            Control.LOOK_LEFT,
            Control.LOOK_RIGHT,
            Control.LOOK_UP,
            Control.LOOK_DOWN,
        }:
            self._scene.orbit((Control.LOOK_RIGHT in bound) - (Control.LOOK_LEFT in bound))
            self._scene.zoom((Control.LOOK_UP in bound) - (Control.LOOK_DOWN in bound))
        else:
            self._controls.press(key)

    def release(self, key: str) -> None:
        self._controls.release(key)

    def turn(self, right: float, up: float) -> None:
        self._controls.move(right, up)

    def point(self, x: float, y: float) -> None:
        width, height = self._canvas
        self._controls.pointing = (2 * x - width) / height, 1 - 2 * y / height

    def scroll(self, steps: int) -> None:
        if self._scene.isometric and Control.SPRINT in self._controls.held():
            self._scene.zoom(-steps)
        else:
            self._controls.scroll(steps)

    def drop(self, files: list[str]) -> bool:
        """A build is imported where the player points, and the menus get out of the way of it."""
        self._submit(f'/import "{Path(files[0]).absolute()}"')
        if isinstance(self._shell.stack.top, PauseMenu):
            self._shell.stack.pop()
        return True

    def lose_focus(self) -> None:
        """With scripts let in, the player has probably gone to their editor, and wants to see the result."""
        self._controls.release_all()
        self._lost_focus_while_loading = not self.plays
        if self.plays and (scripts := self._workshop.scripts):
            self._cover_with(Watching(self._shell.stack, scripts.port, self.draw))
        else:
            self._pause()

    def may_quit(self) -> bool:
        if not self._settled:
            self._save_then(self._shell.quit)
        return self._settled

    def close(self) -> None:
        with closing(self._saved), self._simulation.active():
            self._workshop.stop_scripts()
            if not self._settled:
                self._workshop.finish()
                self._saved.save()

    def _leave(self) -> None:
        self._save_then(partial(self._shell.stack.unwind, keep=1))

    def _save_then(self, leave: Callable[[], None]) -> None:
        """Save and leave, or if the save fails, ask the player what to do."""

        def go() -> None:
            self._settled = True
            leave()

        try:
            with self._simulation.active():
                self._workshop.finish()
                if self.plays:
                    self._scene.frame(0.0, running=False)
                    self._take_thumbnail()
                self._saved.save()
        except WorldError as error:
            self._controls.release_all()
            answers = {"Go back": None, "Try again": lambda: self._save_then(leave), "Leave unsaved": go}
            ask(
                self._shell.stack,
                "Not saved",
                f"{error} Leaving now loses what you did since the last save.",
                answers,
            )
        else:
            go()

    def _cover_with(self, screen: Screen) -> None:
        self._controls.release_all()
        self._shell.stack.push(screen)

    def _pause(self) -> None:
        self._lost_focus_while_loading = not self.plays
        if self.plays:
            self._wants_thumbnail = True
            scripting = Button(
                lambda: f"Scripts: {f'Port {on.port}' if (on := self._workshop.scripts) else 'Off'}",
                self._switch_scripts,
            )
            rules, mods = self._simulation.world.rules, self._saved.mods
            self._cover_with(
                PauseMenu(self._shell, rules, mods, self._leave, scripting, self._look_away_from_the_pause)
            )

    def _pause_unless_scripted(self) -> None:
        if not self._workshop.scripts:
            self._pause()

    def _look_away_from_the_pause(self) -> None:
        if self._workshop.scripts and self._shell.stack.screens[-2] is self:
            self._shell.stack.pop()
            self.lose_focus()

    def _let_scripts_in(self) -> None:
        port = self._workshop.serve_scripts(self._port).port
        self._simulation.world.events.emit(Chatted(f"Scripts on this computer can connect to port {port}."))

    def _switch_scripts(self) -> None:
        try:
            self._workshop.stop_scripts() if self._workshop.scripts else self._let_scripts_in()
        except GameError as error:
            self._shell.notices.show(str(error), warning=True)

    def _switch_isometric(self) -> None:
        with self._simulation.active():
            self._scene.switch_isometric()
        if self._scene.isometric:
            turn, zoom = (
                " and ".join(
                    self._shell.legend(key) for action in pair for key in self._settings.keys[action][-1:]
                )
                for pair in ((Control.LOOK_LEFT, Control.LOOK_RIGHT), (Control.LOOK_UP, Control.LOOK_DOWN))
            )
            self._shell.notices.show(f"Point to aim. {turn} turn the view, and {zoom} zoom.")

    def _submit(self, line: str) -> None:
        with self._simulation.active():
            self._workshop.console.submit(self._scene.viewer, line)

    def _take_thumbnail(self) -> None:
        picture, display = io.BytesIO(), self._shell.display
        ImageOps.fit(read_pixels((display.width, display.height)), THUMBNAIL).save(
            picture, "JPEG", quality=88
        )
        self._saved.thumbnail, self._wants_thumbnail = picture.getvalue(), False
