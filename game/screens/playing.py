"""Being in a world: the loading screen that leads in, play itself, and the saving on the way out."""

import io
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

import esper
from PIL import ImageOps

from components import ContentChanged, Form, Guide, LocalControl, Mode, Notice
from game.mod_watcher import ModWatcher
from game.saves.errors import WorldError
from game.saves.file import WorldFile
from game.saves.library import name_of
from game.saves.saved_world import SavedWorld
from game.screens.devices import Controls
from game.screens.figures import Figures
from game.screens.hint_card import draw_hint
from game.screens.hud import Hud
from game.screens.item_art import ItemArt
from game.screens.loading import draw_progress
from game.screens.menus.form import FormMenu
from game.screens.menus.pause import PauseMenu
from game.screens.overlay import draw_overlay
from game.screens.photograph import read_pixels
from game.screens.player_screens import PlayerScreens
from game.screens.scene import Scene
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT, Canvas
from game.screens.ui.menu import ask
from game.screens.ui.screen import Screen
from game.settings.keys import FIGURES, PAUSE, VIEW
from game.simulation import THREADS
from systems import give
from systems.actions.players import add_player, first_player
from systems.audio import Speaker
from systems.input import Devices
from systems.rendering import Display

THUMBNAIL = (192, 108)


class Playing(Screen):
    """Owns an open world. However it leaves the stack, the world is saved first."""

    has_scenery = True

    def __init__(self, shell: Shell, file: WorldFile) -> None:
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
            with simulation.active():
                self._scene = Scene(simulation, saved.mods.plan.systems, self._local_player(), self._settings)
            self._follow_mods()
            undo.pop_all()
        self._watcher = ModWatcher(saved)
        self._screens = PlayerScreens(shell, self._scene, self.lose_focus, self._leave)
        self._pause_on_entry = False
        self._figures: Figures | None = None
        self._loaded = 0.0
        self._wants_thumbnail = True
        self._settled = False
        """The last save has been made, or given up."""
        self.caption = "Loading"

    def draw_scenery(self, dt: float, on_top: bool) -> None:
        with self._simulation.active():
            if self._loaded < 1:
                self._loaded = self._scene.prepare()
                return
            self.caption, self.captures_mouse = name_of(self._saved.file.path), True
            self._watcher.poll()
            if self._reloads.any():
                self._follow_mods()
            self._scene.frame(dt, running=on_top or self._shell.stack.top.keeps_world_running)
            if self._wants_thumbnail:
                self._take_thumbnail()
            self._saved.autosave()
            if self._screens.follow(self, self._art):
                self._controls.release_all()
        for notice in self._notices:
            self._shell.notices.show(notice.text, notice.warning)
        if self._pause_on_entry:
            self.lose_focus()
        elif self._shell.stack.top is self and (
            form := next((form for form in self._forms if form.player == self._scene.viewer), None)
        ):
            self._controls.release_all()
            self._shell.stack.push(FormMenu(self._shell.stack, form, self._simulation.world.events))

    def draw(self, canvas: Canvas, dt: float) -> None:
        if not self.captures_mouse:
            draw_progress(canvas, f"Entering {name_of(self._saved.file.path)}", self._loaded)
            return
        with self._simulation.active():
            self._hud.draw(canvas, self._scene.viewer, dt)
            showing = esper.component_for_entity(self._scene.viewer, Guide).showing
            if frame := self._scene.rendering.renderer.frame:
                draw_overlay(canvas, self._simulation.world.show, frame)
            if self._figures:
                self._figures.draw(canvas, dt)
            elif hint := self._simulation.world.content.hints.get(showing):
                draw_hint(canvas, hint, self._art, self._shell)
        if self._saved.failing:
            canvas.text("Not saved", canvas.width - 6, canvas.height - 10, ALERT, "right")

    def press(self, key: str, shift: bool) -> None:
        # Escape always pauses, so that no binding can trap the mouse in the window.
        if key == "escape" or key in self._settings.keys[PAUSE]:
            self.lose_focus()
        elif key in self._settings.keys[FIGURES]:
            self._figures = (
                None if self._figures else Figures(self._scene, self._saved.header.seed, self._saved.mods)
            )
        elif key in self._settings.keys[VIEW]:
            self._scene.change_view()
        else:
            self._controls.press(key)

    def release(self, key: str) -> None:
        self._controls.release(key)

    def turn(self, right: float, up: float) -> None:
        self._controls.move(right, up)

    def scroll(self, steps: int) -> None:
        self._controls.scroll(steps)

    def lose_focus(self) -> None:
        self._controls.release_all()
        self._pause_on_entry = not self.captures_mouse
        if self.captures_mouse:
            self._wants_thumbnail = True
            self._shell.stack.push(
                PauseMenu(self._shell, self._simulation.world.rules, self._saved.mods, self._leave)
            )

    def may_quit(self) -> bool:
        if not self._settled:
            self._save_then(self._shell.quit)
        return self._settled

    def close(self) -> None:
        with closing(self._saved), self._simulation.active():
            if not self._settled:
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
                if self.captures_mouse:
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

    def _follow_mods(self) -> None:
        self._art = ItemArt(self._simulation.world.content)
        self._hud = Hud(self._simulation.world, self._art)
        self._shell.settings.offer_keys(self._saved.mods.plan.keys)

    def _local_player(self) -> int:
        player = first_player()
        if player is None:
            world, mode = self._simulation.world, Mode(self._saved.header.mode)
            player = add_player(world.spawn_point, mode, self._settings.view_distance)
            for item, count in world.content.kits.get(mode, {}).items():
                give(world, player, item, count)
        esper.add_component(player, LocalControl())
        return player

    def _take_thumbnail(self) -> None:
        picture, display = io.BytesIO(), self._shell.display
        ImageOps.fit(read_pixels((display.width, display.height)), THUMBNAIL).save(
            picture, "JPEG", quality=88
        )
        self._saved.thumbnail, self._wants_thumbnail = picture.getvalue(), False
