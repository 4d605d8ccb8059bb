"""Running a world with no window."""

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

VIEW_DISTANCE = 4
MARGIN = 0.002
"""Seconds that a save should leave before the next tick."""


class Headless:
    """Ticks a session at its own pace. Call it with the world active."""

    def __init__(self, session: LocalSession, report: Callable[[str], object]) -> None:
        self._session, self._report, world = session, report, session.simulation.world
        self.typed = SimpleQueue[str]()
        """Lines from the terminal, which any thread may add to."""
        self._terminal = esper.create_entity(Position(world.spawn_point))
        self._chat, self._notices = ChatReader(world.events, self._terminal), world.events.reader(Notice)
        self._stand_in = first_player()
        self._owner: int | None = None
        """The stable id of the world's own player, once they have been put away."""
        self._last, self._right_of_way = time.perf_counter(), TickBudget(session.simulation.workers)
        self._follow_guests()
        session.simulation.start(session.systems)

    def turn(self) -> float:
        """Run the ticks that are due. Gives the seconds until the next one."""
        session, clock, began = self._session, self._session.simulation.world.clock, time.perf_counter()
        while not self.typed.empty():
            session.submit(self._terminal, self.typed.get())
        with self._right_of_way.taken(began, late=began - self._last >= 3 * TICK):
            session.serve()
            self._follow_guests()
            session.simulation.advance(began - self._last)
            due = began + (1 - clock.fraction) * TICK
            session.saved.autosave(spare=due - time.perf_counter() - MARGIN)
        self._last = began
        # Warnings reach the terminal through the log.
        for said in (*self._chat, *(notice for notice in self._notices if notice.to is None)):
            if not said.warning:
                self._report(said.text)
        return max(due - time.perf_counter(), 0.0)

    def _follow_guests(self) -> None:
        """Scripts ask where the player is. So while nobody is here, the world's own stands in, unharmed."""
        session, saved = self._session, self._session.saved
        wanted = session.script_port and not (session.server and session.server.visits)
        if self._stand_in is not None and not wanted:
            self._owner, self._stand_in = saved.send_away(self._stand_in), None
        elif self._stand_in is None and wanted:
            self._stand_in = saved.bring_in(self._owner, VIEW_DISTANCE)
        if self._stand_in is not None and not esper.has_component(self._stand_in, Away):
            esper.add_component(self._stand_in, Away())
            esper.add_component(self._stand_in, Viewer(VIEW_DISTANCE))
