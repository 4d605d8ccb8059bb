"""Being in a world: the loading screen that leads in, and play itself."""

from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import esper

from components import Chatted, ContentChanged, Form, GameError, Notice
from components.players.player import LocalControl
from game.chat.reader import ChatReader
from game.network.client.replica import Disconnected
from game.screens.gamepad.play import GamepadPlay
from game.screens.gamepad.sticks import Tilt
from game.screens.hud.chat import ChatScreen
from game.screens.hud.layers import HeadsUp
from game.screens.hud.status_bars import draw_pointer
from game.screens.menus.death import DeathMenu
from game.screens.menus.form import FormMenu
from game.screens.menus.loading import draw_progress
from game.screens.menus.pause import PauseMenu
from game.screens.play.player_screens import PlayerScreens
from game.screens.play.saving import Saving
from game.screens.play.scene import Scene
from game.screens.play.view_keys import change_view
from game.screens.play.watching import Watching
from game.screens.shell import Shell
from game.screens.ui.canvas import Canvas
from game.screens.ui.menu import ask
from game.screens.ui.screen import Screen
from game.screens.ui.widgets import Button
from game.screens.window.controls import Controls
from game.scripting.server import DEFAULT_PORT
from game.sessions.local import LocalSession
from game.sessions.session import Session
from game.settings.buttons import Pad
from game.settings.keys import CHAT, COMMAND, FIGURES, PAUSE, PLAYERS, actions_of
from systems.controls.input import Control
from systems.core.devices import Devices
from systems.rendering.system import Display
from systems.view.audio import Speaker


class Playing(Screen):
    """Owns a session. However it leaves the stack, a world of one's own is saved first."""

    has_scenery = True

    def __init__(self, shell: Shell, session: Session, scripting: int | None = None) -> None:
        self._shell, self._settings, self._session = shell, shell.settings.values, session
        self._controls, self._simulation = Controls(self._settings), session.simulation
        self._port = DEFAULT_PORT if scripting is None else scripting
        with ExitStack() as failing:
            failing.enter_context(closing(session))
            simulation, events = session.simulation, session.simulation.world.events
            simulation.services |= {Display: shell.display, Devices: self._controls, Speaker: shell.speaker}
            self._notices, self._forms = events.reader(Notice), events.reader(Form)
            self._reloads = events.reader(ContentChanged)
            with simulation.active():
                player = session.enter(self._settings.view_distance)
                esper.add_component(player, LocalControl())
                self._scene = Scene(simulation, session.systems, player, self._settings)
            self._chat = ChatReader(events, player)
            if scripting is not None:
                self._let_scripts_in()
            failing.pop_all()
        shell.settings.offer_keys(session.registry.keys, session.registry.buttons)
        self._gamepad = GamepadPlay(self._settings, self._scene, self._controls, self._act)
        self._heads_up = HeadsUp(shell, self._scene, session)
        self._screens = PlayerScreens(shell, self._scene, self._pause_unless_scripted, self._leave)
        self._saving = Saving(shell, self._scene, session) if isinstance(session, LocalSession) else None
        self._lost_focus_while_loading = False
        self._loaded, self._canvas = 0.0, (1.0, 1.0)
        self.caption = "Loading"

    def draw_scenery(self, dt: float, on_top: bool) -> None:
        stack, viewer = self._shell.stack, self._scene.viewer
        try:
            with self._simulation.active():
                if self._loaded < 1:
                    self._loaded = self._scene.prepare(self._session.pump)
                    return
                self._play(dt, running=on_top or stack.top.keeps_world_running or self._session.live)
        except Disconnected as error:
            stack.unwind(keep=1)
            ask(stack, "Disconnected", str(error), {"Back": None})
            return
        for notice in self._notices:
            if notice.to in (None, viewer):
                self._shell.notices.show(notice.text, notice.warning)
        if self._lost_focus_while_loading:
            self.lose_focus()
        elif stack.top is self and (
            form := next((form for form in self._forms if form.player == viewer), None)
        ):
            self._cover_with(FormMenu(stack, form, self._simulation.world.events))

    def _play(self, dt: float, running: bool) -> None:
        self.caption, self.plays = self._session.title, True
        self._session.pump()
        self.captures_mouse = not self._scene.isometric
        self._scene.frame(dt, running)
        if self._reloads.any():
            self._heads_up.follow_content()
            self._shell.settings.offer_keys(self._session.registry.keys, self._session.registry.buttons)
        if self._saving:
            self._saving.follow_frame()
        for said in self._chat:
            self._heads_up.chat.add(said.text, said.warning)
        if self._screens.follow(self, self._heads_up.art):
            self._controls.release_all()
            if isinstance(self._shell.stack.top, DeathMenu):
                self._controls.gamepad.stop_sneaking()

    def draw(self, canvas: Canvas, dt: float) -> None:
        self._canvas = canvas.width, canvas.height
        if self.plays:
            self._heads_up.draw(canvas, dt)
            if self._scene.isometric and self._shell.labels.on_gamepad:
                draw_pointer(canvas, *self._controls.pointing)
        else:
            draw_progress(canvas, f"Entering {self._session.title}", self._loaded)

    def press(self, key: str, shift: bool) -> None:
        # Escape always pauses, so that no binding can trap the mouse in the window.
        if key == "escape":
            self._pause()
        elif not self._act(actions_of(self._settings.keys, key)):
            self._controls.press(key)

    def release(self, key: str) -> None:
        self._controls.release(key)
        self._heads_up.listing_players &= key not in self._settings.keys[PLAYERS]

    def press_button(self, button: str) -> None:
        if button == Pad.START:
            self._pause()
        elif self.plays:
            self._gamepad.press(button)

    def release_button(self, button: str) -> None:
        self._controls.gamepad.release(button)
        self._heads_up.listing_players &= button not in self._settings.buttons[PLAYERS]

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
        width, height = self._canvas
        self._controls.pointing = (2 * x - width) / height, 1 - 2 * y / height

    def scroll(self, steps: int) -> None:
        if self._scene.isometric and Control.SPRINT in self._controls.held():
            self._scene.zoom(-steps)
        else:
            self._controls.scroll(steps)

    def drop(self, files: list[str]) -> bool:
        """A build is imported where the player points, and the menus get out of the way of it."""
        if not self._saving:
            self._shell.notices.show("Only the host can import a build.")
            return True
        self._submit(f'/import "{Path(files[0]).absolute()}"')
        if isinstance(self._shell.stack.top, PauseMenu):
            self._shell.stack.pop()
        return True

    def lose_focus(self) -> None:
        """With scripts let in, the player has probably gone to their editor, and wants to see the result."""
        self._release_all()
        self._lost_focus_while_loading = not self.plays
        if self.plays and (port := self._session.script_port):
            self._cover_with(Watching(self._shell, port, self.draw))
        else:
            self._pause()

    def may_quit(self) -> bool:
        if self._saving and not self._saving.settled:
            self._release_all()
            self._saving.save_then(self._shell.quit)
        return not self._saving or self._saving.settled

    def close(self) -> None:
        with closing(self._session):
            if self._saving:
                self._saving.save_unless_settled()

    def _act(self, actions: set[str]) -> bool:
        """Carry out the actions that belong to the screen, not the body. Says whether there were any."""
        if PAUSE in actions:
            self._pause()
        elif FIGURES in actions:
            self._heads_up.switch_figures()
        elif PLAYERS in actions:
            self._heads_up.listing_players = True
        elif actions & {CHAT, COMMAND} and self.plays:
            log, text = self._heads_up.chat, "/" * (COMMAND in actions)
            self._cover_with(ChatScreen(self._shell.stack, log, self._session, self._submit, text))
        else:
            return change_view(self._shell, self._scene, actions)
        return True

    def _leave(self) -> None:
        leave = partial(self._shell.stack.unwind, keep=1)
        self._saving.save_then(leave) if self._saving else leave()

    def _release_all(self) -> None:
        self._controls.release_all()
        self._heads_up.listing_players = False

    def _cover_with(self, screen: Screen) -> None:
        self._release_all()
        self._shell.stack.push(screen)

    def _pause(self) -> None:
        self._lost_focus_while_loading = not self.plays
        if not self.plays:
            return
        session = self._session
        if self._saving:
            self._saving.wants_thumbnail = True
        doings = [
            Button("Save and leave" if self._saving else "Leave", self._leave),
            Button(
                lambda: f"Scripts: {f'Port {port}' if (port := session.script_port) else 'Off'}",
                self._switch_scripts,
            ),
        ]
        self._cover_with(
            PauseMenu(self._shell, session, self._scene.viewer, doings, self._look_away_from_the_pause)
        )

    def _pause_unless_scripted(self) -> None:
        if not self._session.script_port:
            self._pause()

    def _look_away_from_the_pause(self) -> None:
        if self._session.script_port and self._shell.stack.screens[-2] is self:
            self._shell.stack.pop()
            self.lose_focus()

    def _let_scripts_in(self) -> None:
        self._session.let_scripts_in(self._port)
        news = f"Scripts on this computer can connect to port {self._session.script_port}."
        self._simulation.world.events.emit(Chatted(news, to=self._scene.viewer))

    def _switch_scripts(self) -> None:
        try:
            self._session.shut_scripts_out() if self._session.script_port else self._let_scripts_in()
        except GameError as error:
            self._shell.notices.show(str(error), warning=True)

    def _submit(self, line: str) -> None:
        with self._simulation.active():
            self._session.submit(self._scene.viewer, line)
