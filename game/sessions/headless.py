"""The main loop's body for a world with no window, as `blockwright serve` runs it."""

import time
from collections.abc import Callable
from queue import SimpleQueue

import esper

from components import Notice, Position, Viewer
from components.players.player import Away
from components.rules import TICK
from game.chat.reader import ChatReader
from game.sessions.local import LocalSession
from game.sessions.tick_budget import TickBudget
from systems.actions.players import first_player

STAND_IN_VIEW_COLUMNS = 4
SAVE_MARGIN_SECONDS = 0.002
"""The time that an autosave should leave free before the next tick."""
LATE_SECONDS = 3 * TICK
"""With this long between two passes of the loop, the server counts as running late."""


class Headless:
    """Ticks a session in real time, and passes its chat to `report`. Call it with the world active."""

    def __init__(self, session: LocalSession, report: Callable[[str], object]) -> None:
        world = session.simulation.world
        self.terminal_lines = SimpleQueue[str]()
        """Lines from the terminal, which any thread may add to."""
        self._session = session
        self._report = report
        self._terminal = esper.create_entity(Position(world.spawn_point))
        """The entity that commands typed at the terminal come from."""
        self._chat = ChatReader(world.events, self._terminal)
        self._notices = world.events.reader(Notice)
        self._stand_in = first_player()
        """The world's own player, while they are in the world with nobody playing them."""
        self._owner_id: int | None = None
        """The stable id of the world's own player, once they have been saved and removed."""
        self._last_began = time.perf_counter()
        self._tick_budget = TickBudget(session.simulation.workers)
        self._update_stand_in()
        session.simulation.start(session.systems)

    def run_due_ticks(self) -> float:
        """Serve the network and run the ticks that are due. Returns the seconds until the next tick."""
        session = self._session
        began = time.perf_counter()
        elapsed = began - self._last_began
        while not self.terminal_lines.empty():
            session.submit(self._terminal, self.terminal_lines.get())
        with self._tick_budget.running_tick(began, late=elapsed >= LATE_SECONDS):
            session.serve()
            self._update_stand_in()
            session.simulation.advance(elapsed)
            next_tick = began + (1 - session.simulation.world.clock.fraction) * TICK
            session.saved.autosave(spare=next_tick - time.perf_counter() - SAVE_MARGIN_SECONDS)
        self._last_began = began
        self._report_messages()
        return max(next_tick - time.perf_counter(), 0.0)

    def _report_messages(self) -> None:
        """Pass on chat, and the notices that are for everyone. Warnings reach the terminal by the log."""
        for line in self._chat:
            if not line.warning:
                self._report(line.text)
        for notice in self._notices:
            if notice.to is None and not notice.warning:
                self._report(notice.text)

    def _update_stand_in(self) -> None:
        """Keep the world's own player in it, safe from harm, while scripts are allowed and no guest is here.

        A script asks where "the player" is, so there has to be one.
        """
        session, saved = self._session, self._session.saved
        has_guests = session.server and session.server.connections
        wanted = session.script_port and not has_guests
        if self._stand_in is not None and not wanted:
            self._owner_id = saved.unload_player(self._stand_in)
            self._stand_in = None
        elif self._stand_in is None and wanted:
            self._stand_in = saved.load_player(self._owner_id, STAND_IN_VIEW_COLUMNS)
        if self._stand_in is not None and not esper.has_component(self._stand_in, Away):
            esper.add_component(self._stand_in, Away())
            esper.add_component(self._stand_in, Viewer(STAND_IN_VIEW_COLUMNS))
