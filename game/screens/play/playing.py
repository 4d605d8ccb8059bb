"""The gameplay screen: it loads a world behind a progress bar, then advances and draws it on every frame.

Input that moves the player goes to `Controls`, which the simulation reads. Input that concerns the interface
(pause, chat, the camera, the debug overlay) is handled here.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import esper

from components import Chatted, ContentChanged, Form, GameError, Notice, Phrase
from components.content.translations import Translations
from components.players.player import LocalControl
from game.chat.reader import ChatReader
from game.network.client.request import ConnectionLost, Disconnected, JoinRequest
from game.screens.gamepad.play import GamepadPlay
from game.screens.gamepad.sticks import Tilt
from game.screens.hud.chat_input import ChatScreen
from game.screens.hud.debug_overlay import DebugOverlay
from game.screens.hud.layers import HeadsUpDisplay
from game.screens.hud.player_list import draw_player_list
from game.screens.hud.session_status import draw_session_status
from game.screens.hud.status_bars import draw_pointer
from game.screens.menus.in_game.advancements import AdvancementsMenu
from game.screens.menus.in_game.death import DeathMenu
from game.screens.menus.in_game.form import FormMenu
from game.screens.menus.in_game.pause import PauseMenu
from game.screens.menus.mods import offer_to_install
from game.screens.menus.start.loading import draw_progress
from game.screens.play.inspecting import Inspecting
from game.screens.play.map_opening import MapOpening
from game.screens.play.placing import GhostControls, with_preview
from game.screens.play.player_screens import PlayerScreens
from game.screens.play.saving import Saving
from game.screens.play.scene import Scene
from game.screens.play.view_keys import change_view
from game.screens.play.watching import Watching
from game.screens.shell import Shell
from game.screens.ui.canvas import Canvas
from game.screens.ui.dialog import show_dialog
from game.screens.ui.player_view import PlayerView
from game.screens.ui.screen import Screen
from game.screens.ui.widgets import Button
from game.screens.window.controls import Controls
from game.scripting.server import DEFAULT_PORT
from game.sessions.local import LocalSession
from game.sessions.session import Session
from game.settings.buttons import Pad
from game.settings.keys import (
    ADVANCEMENTS,
    CHAT,
    COMMAND,
    DEBUG_OVERLAY,
    INSPECTOR,
    KEEP_REPLAY,
    PAUSE,
    PLAYERS,
    actions_of,
)
from systems.controls.input import Control
from systems.core.devices import Devices
from systems.rendering.display import Display
from systems.view.audio import Speaker

Rejoin = Callable[[JoinRequest, str, int | None], None]
"""Is given what a guest joined with, why their link was lost, and the port of their scripts."""


class Playing(Screen):
    """Owns a session, and closes it on leaving the stack. A local world is always saved first."""

    has_background = True

    def __init__(self, shell: Shell, session: Session, rejoin: Rejoin, scripting: int | None) -> None:
        self._rejoin = rejoin
        self._shell = shell
        self._settings = shell.settings.values
        self._session = session
        self._simulation = session.simulation
        self._controls = Controls(self._settings)
        self._script_port = DEFAULT_PORT if scripting is None else scripting
        with ExitStack() as on_error:
            on_error.enter_context(closing(session))
            simulation = session.simulation
            events = simulation.world.events
            simulation.services |= {Display: shell.display, Devices: self._controls, Speaker: shell.speaker}
            self._notices = events.reader(Notice)
            self._forms = events.reader(Form)
            self._reloads = events.reader(ContentChanged)
            with simulation.active():
                player = session.enter(self._settings.view_distance)
                esper.add_component(player, LocalControl())
                self._scene = Scene(simulation, session.systems, player, self._settings)
            self._chat = ChatReader(events, player)
            if scripting is not None:
                self._start_script_server()
            on_error.pop_all()
        shell.settings.set_mod_actions(session.registry.keys, session.registry.buttons)
        self._gamepad = GamepadPlay(
            self._settings, self._scene, self._controls, self._handle_interface_actions
        )
        self._ghost = GhostControls(self._settings, self._scene, self._submit)
        self._view = PlayerView(simulation, player, shell.labels, shell.notices)
        self._heads_up = HeadsUpDisplay(self._view)
        self._map = MapOpening(shell.stack, self._view, self._heads_up.instruments.land)
        self._inspecting = Inspecting(shell, session, self._scene, self._view, self._heads_up)
        self._listing_players = False
        self._screens = PlayerScreens(shell.stack, self._view, self._pause_unless_scripted, self._leave)
        self._saving = Saving(shell, self._scene, session) if isinstance(session, LocalSession) else None
        self._pause_once_loaded = False
        self._knows_focus = False
        """The first frame can be long, so changes of focus during it are heard of only before the second."""
        self._loaded = 0.0
        """The share of the nearest terrain that is ready. Play begins at 1."""
        self._canvas_size = (1.0, 1.0)
        self.caption = Phrase("Loading")

    @property
    def translations(self) -> Sequence[Translations]:
        return self._simulation.world.content.translations

    def draw_background(self, dt: float, on_top: bool) -> None:
        stack = self._shell.stack
        first_frame = not self.plays
        try:
            with self._simulation.active():
                if self._loaded < 1:
                    is_local = isinstance(self._session, LocalSession)
                    self._loaded = self._scene.prepare(self._session.pump, only_nearest=is_local)
                if self._loaded < 1:
                    return
                self._play_frame(dt, running=on_top or stack.top.keeps_world_running or self._session.live)
        except Disconnected as error:
            self._handle_disconnection(error)
            return
        for notice in self._notices:
            if notice.to in (None, self._scene.viewer):
                self._shell.notices.show(notice.text, notice.warning)
        is_second_frame = not (first_frame or self._knows_focus)
        self._knows_focus = not first_frame
        if is_second_frame and stack.top is self and (self._pause_once_loaded or not stack.has_focus):
            self.lose_focus()
        elif stack.top is self and not first_frame:
            self._open_next_form()
        if (map_screen := self._map.wanted_screen()) and stack.top is self:
            self._open_screen(map_screen)

    def _handle_disconnection(self, error: Disconnected) -> None:
        from game.sessions.remote import RemoteSession  # Only a guest has loaded the network code.

        script_port = self._session.script_port
        self._shell.stack.pop_to(keep=1)
        if isinstance(error, ConnectionLost) and isinstance(self._session, RemoteSession):
            self._rejoin(self._session.request, str(error), script_port)
        else:
            show_dialog(self._shell.stack, Phrase("Disconnected"), str(error), {Phrase("Back"): None})

    def _open_next_form(self) -> None:
        """Open the next `Form` that a mod has sent to this player, if there is one."""
        for form in self._forms:
            if form.player == self._scene.viewer:
                self._open_screen(FormMenu(self._shell.stack, form, self._simulation.world.events))
                return

    def _play_frame(self, dt: float, running: bool) -> None:
        """Draw the world, advancing it if it is `running`, and update the interface from its events."""
        self.caption = self._session.title
        self.plays = True
        self._session.pump()
        self.captures_mouse = not self._scene.isometric
        self._inspecting.frame(dt, running)
        self._inspecting.aim(*self._controls.pointing)
        if self._reloads.any():
            self._view.reload_art()
            self._shell.settings.set_mod_actions(self._session.registry.keys, self._session.registry.buttons)
        if self._saving:
            self._saving.after_frame()
        for line in self._chat:
            self._heads_up.chat.add(line.text, line.warning)
        if self._shell.stack.top is self._inspecting.screen and self._screens.is_due:
            self._shell.stack.pop()
        if self._screens.sync(self):
            self._controls.release_all()
            if isinstance(self._shell.stack.top, DeathMenu):
                self._controls.gamepad.stop_sneaking()

    def draw(self, canvas: Canvas, dt: float) -> None:
        self._canvas_size = canvas.width, canvas.height
        if self.plays:
            self._heads_up.draw(canvas, dt, self._scene.report.frame)
            draw_session_status(canvas, self._session)
            if self._listing_players:
                with self._simulation.active():
                    draw_player_list(canvas, self._session.names())
            if self._scene.isometric and self._shell.labels.on_gamepad:
                draw_pointer(canvas, *self._controls.pointing)
        else:
            draw_progress(canvas, Phrase("Entering {title}", title=self._session.title), self._loaded)

    def press(self, key: str, shift: bool) -> None:
        if self._ghost.press(key):
            return
        # Escape otherwise always pauses, so that no binding can trap the mouse in the window.
        if key == "escape":
            self._pause()
        elif not self._handle_interface_actions(actions_of(self._settings.keys, key)):
            self._controls.press(key)

    def release(self, key: str) -> None:
        self._controls.release(key)
        if key in self._settings.keys[PLAYERS]:
            self._listing_players = False

    def press_button(self, button: str) -> None:
        if button == Pad.START:
            self._pause()
        elif self.plays and not self._ghost.press_button(button):
            self._gamepad.press(button)

    def release_button(self, button: str) -> None:
        self._controls.gamepad.release(button)
        if button in self._settings.buttons[PLAYERS]:
            self._listing_players = False

    def move_sticks(self, left: Tilt, right: Tilt, dt: float) -> None:
        if self.plays:
            self._gamepad.move_sticks(left, right, dt, self._shell.labels.on_gamepad)

    def lose_gamepad(self, interrupted: bool) -> None:
        self._controls.gamepad.release_all()
        self._controls.gamepad.stop_sneaking()
        top = self._shell.stack.top
        if interrupted and (top is self or top.keeps_world_running):
            self._pause()

    def turn(self, right: float, up: float) -> None:
        self._controls.move(right, up)

    def point(self, x: float, y: float) -> None:
        width, height = self._canvas_size
        # From canvas units to half screen heights, measured right and up from the middle.
        self._controls.pointing = (2 * x - width) / height, 1 - 2 * y / height

    def scroll(self, steps: int) -> None:
        if self._scene.isometric and Control.SPRINT in self._controls.held():
            self._scene.zoom(-steps)
        elif not self._ghost.scroll(steps):
            self._controls.scroll(steps)

    def drop(self, files: list[str]) -> bool:
        """Show the ghost of a dropped build, and close the pause menu so that it can be placed."""
        if offer_to_install(self._shell, files):
            self._release_all()
            return True
        if not self._saving:
            self._shell.notices.show(Phrase("Only the host can import a build."))
            return True
        self._submit(f'/import "{Path(files[0]).absolute()}"')
        if isinstance(self._shell.stack.top, PauseMenu):
            self._shell.stack.pop()
        return True

    def lose_focus(self) -> None:
        """Pause, unless scripts are accepted: then the player is probably in an editor, watching them run."""
        self._release_all()
        if not (self.plays and self._knows_focus):
            return  # The focus may be back by the time that the world has loaded.
        if port := self._session.script_port:
            self._open_screen(Watching(self._shell, port, self.draw))
        else:
            self._pause()

    def may_quit(self) -> bool:
        if not self._saving:
            return True
        if not self._saving.finished:
            self._release_all()
            self._inspecting.before_leaving()
            self._saving.save_then(self._shell.quit)
        return self._saving.finished

    def crash(self, error: Exception) -> None:
        if isinstance(self._session, LocalSession):
            self._session.recorder.crashed(error)

    def close(self) -> None:
        with closing(self._session):
            if self._saving:
                self._inspecting.before_leaving()
                self._saving.save_unless_finished()

    def _handle_interface_actions(self, actions: set[str]) -> bool:
        """Carry out an action that concerns the interface or the camera. Returns whether there was one."""
        if PAUSE in actions:
            self._pause()
        elif DEBUG_OVERLAY in actions:
            self._toggle_debug_overlay()
        elif INSPECTOR in actions and self.plays and actions.isdisjoint(self._session.registry.keys):
            self._show_inspector()  # A mod that has the same key keeps it.
        elif KEEP_REPLAY in actions and self.plays and actions.isdisjoint(self._session.registry.keys):
            self._keep_replay()
        elif PLAYERS in actions:
            self._listing_players = True
        elif ADVANCEMENTS in actions and self.plays:
            self._show_advancements()
        elif actions & {CHAT, COMMAND} and self.plays:
            log = self._heads_up.chat
            text = "/" if COMMAND in actions else ""
            self._open_screen(ChatScreen(self._shell.stack, log, self._session, self._submit, text))
        else:
            return change_view(self._shell, self._scene, actions)
        return True

    def _show_advancements(self) -> None:
        self._open_screen(AdvancementsMenu(self._shell, self._view))

    def _show_inspector(self) -> None:
        self._release_all()
        self._inspecting.open(self)

    def _keep_replay(self) -> None:
        """Write out the last minute or two. A guest's game holds none, so theirs asks the host's."""
        if not isinstance(self._session, LocalSession):
            self._submit("/game:replay")
            return
        try:
            self._session.recorder.keep_for(self._scene.viewer)
        except GameError as error:
            self._shell.notices.show(str(error), warning=True)

    def _toggle_debug_overlay(self) -> None:
        saved = self._session.saved if isinstance(self._session, LocalSession) else None
        self._heads_up.debug_overlay = (
            None if self._heads_up.debug_overlay else DebugOverlay(self._scene, saved)
        )

    def _leave(self) -> None:
        leave = partial(self._shell.stack.pop_to, keep=1)
        if self._saving:
            self._inspecting.before_leaving()
            self._saving.save_then(leave)
        else:
            leave()

    def _release_all(self) -> None:
        self._controls.release_all()
        self._listing_players = False

    def _open_screen(self, screen: Screen) -> None:
        self._release_all()
        self._shell.stack.push(screen)

    def _pause(self) -> None:
        """Open the pause menu, or while the world is loading, do so as soon as it has loaded."""
        if not self.plays:
            self._pause_once_loaded = True
            return
        if self._saving:
            self._saving.wants_thumbnail = True
        buttons = [
            Button(Phrase("Save and leave") if self._saving else Phrase("Leave"), self._leave),
            Button(self._scripts_label, self._toggle_script_server),
            Button(Phrase("Advancements"), self._show_advancements),
        ]
        tools = [
            Button(Phrase("Inspector"), self._show_inspector),
            Button(Phrase("Keep replay"), self._keep_replay),
        ]
        self._open_screen(
            PauseMenu(
                self._shell,
                self._session,
                self._scene.viewer,
                [tools, buttons],
                self._lose_focus_while_paused,
            )
        )

    def _scripts_label(self) -> str:
        port = self._session.script_port
        return Phrase("Scripts: Port {port}", port=port) if port else Phrase("Scripts: Off")

    def _pause_unless_scripted(self) -> None:
        if not self._session.script_port:
            self._pause()

    def _lose_focus_while_paused(self) -> None:
        """If scripts are accepted, replace the pause menu with `Watching`, so that their work shows."""
        if self._session.script_port and self._shell.stack.screens[-2] is self:
            self._shell.stack.pop()
            self.lose_focus()

    def _start_script_server(self) -> None:
        self._session.open_script_port(self._script_port)
        message = Phrase(
            "Scripts on this computer can connect to port {port}.", port=self._session.script_port
        )
        self._simulation.world.events.emit(Chatted(message, to=self._scene.viewer))

    def _toggle_script_server(self) -> None:
        try:
            if self._session.script_port:
                self._session.close_script_port()
            else:
                self._start_script_server()
        except GameError as error:
            self._shell.notices.show(str(error), warning=True)

    def _submit(self, line: str) -> None:
        with self._simulation.active():
            self._session.submit(self._scene.viewer, with_preview(line))
