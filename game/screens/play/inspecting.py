"""The inspector in a world that is being played: who may open it, and when it can pause the world."""

from components import Phrase
from game.scheduling.switches import switch_all_on
from game.screens.hud.layers import HeadsUpDisplay
from game.screens.play.scene import Scene
from game.screens.shell import Shell
from game.screens.ui.player_view import PlayerView
from game.screens.ui.screen import Screen
from game.sessions.local import LocalSession
from game.sessions.session import Session


class Inspecting:
    """Implements `TimeControls`. The inspector is the host's alone, and never stops the world for guests."""

    def __init__(
        self, shell: Shell, session: Session, scene: Scene, view: PlayerView, heads_up: HeadsUpDisplay
    ) -> None:
        self.screen: Screen | None = None
        """The inspector's screen, while it is open."""
        self._shell = shell
        self._session = session
        self._scene = scene
        self._view = view
        self._heads_up = heads_up
        self._paused = self._wants_step = False

    @property
    def paused(self) -> bool:
        """A guest who joins ends the pause."""
        self._paused = self._paused and not self._has_guests
        return self._paused

    def open(self, below: Screen) -> None:
        """Open the inspector straight over the gameplay screen, or tell a guest why not."""
        if not isinstance(self._session, LocalSession):
            self._shell.notices.show(Phrase("Only the host can use the inspector."))
            return
        # Imported here, so that they do not delay the launch.
        from game.screens.inspector.inspector import Inspector
        from game.screens.inspector.screen import InspectorScreen

        inspector = self._heads_up.inspector = self._heads_up.inspector or Inspector(self._view)
        stack = self._shell.stack
        stack.pop_to(keep=stack.screens.index(below) + 1)
        self.screen = InspectorScreen(self._shell, below, inspector, self._scene.report, self, self._closed)
        stack.push(self.screen)

    def toggle_pause(self) -> None:
        if self._has_guests:
            self._shell.notices.show(Phrase("The world cannot be paused while it has guests."))
        else:
            self._paused = not self._paused

    def step(self) -> None:
        if not self.paused:
            self.toggle_pause()
        self._wants_step = self._paused

    def switch_refusal(self) -> None:
        """The host may always switch systems."""

    def frame(self, dt: float, running: bool) -> None:
        """Advance and draw the scene, as far as the inspector's pause lets it."""
        if self.screen and not (self._shell.stack.has_focus or self._session.live):
            self._paused = True  # As play does, when the player turns to another window.
        if self.paused:
            self._scene.paused_frame(self._wants_step)
            self._wants_step = False
        else:
            self._scene.frame(dt, running)

    def aim(self, right: float, up: float) -> None:
        """Follow the isometric view's pointer, which is measured in half screen heights."""
        display = self._shell.display
        if inspector := self._heads_up.inspector:
            inspector.aim = (right * display.height / display.width, up) if self._scene.isometric else (0, 0)

    def before_leaving(self) -> None:
        """No switch is saved, so a player who is adrift must be made safe before the last save."""
        with self._session.simulation.active():
            switch_all_on(self._session.simulation.schedule)

    @property
    def _has_guests(self) -> bool:
        server = self._session.server if isinstance(self._session, LocalSession) else None
        return bool(server and server.connections)

    def _closed(self) -> None:
        self.screen = None
        self._paused = self._wants_step = False
