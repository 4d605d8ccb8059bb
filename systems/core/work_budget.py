"""The work budget: how much streaming, lighting, meshing and aiming may be done in one tick or frame.

Those systems hold the algorithms, and ask this service how much of them to run now. The tuning is all here:

- Fixed limits, so that a burst of work is spread over several ticks and no frame stutters.
- Time slicing. On a busy server a system runs only one of its steps on each tick, in turn.
- Work that a host can skip, because each guest (a player on another machine) does it for themselves.
- A deadline, after which a tick leaves terrain for a later one. See `game/sessions/tick_budget.py`.

Only the deadline reads the wall clock, and only a server sets one. All else counts ticks and columns, so
a `Sandbox` is deterministic. A `dt` of 0 means that no time is passing, as on a loading screen, and then
nothing is time-sliced.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil, dist, inf
from time import perf_counter
from typing import NamedTuple, TypeVar

import esper

from components import Camera
from components.players.player import Guest
from components.transient import transient
from components.voxels.grid import ColumnKey, column_at

Step = TypeVar("Step")

MAX_JOBS_IN_FLIGHT = 32
"""The most jobs that one system has with the workers at a time."""

CROWD_VIEWERS = 10
"""With this many viewers every streaming step has work on every tick, and time slicing them costs less."""
LOAD_SPREAD_TICKS = 24
"""A new row of columns is loaded over this many ticks. All at once, it would slow a few frames badly."""
MAX_LOADS_PER_TICK = 12
MAX_STRAY_COLUMNS = 1024
"""Writes load columns that nobody is near. Past this many, they are unloaded even if nobody moves."""

GUEST_LIGHT_RADIUS_COLUMNS = 4
"""How far round a guest the host lights. It covers all that grows or spawns near a player."""
URGENT_RELIGHT_RADIUS_COLUMNS = 6
"""On a host, an edit this near to its own camera is relit at once."""
UNSEEN_LIGHT_PERIOD_TICKS = 3
"""Light that no camera on this machine shows is brought up to date only this often."""
MIN_LIGHT_JOBS_PER_TICK = 2
LIGHT_SPREAD_TICKS = 16
"""On each tick a host starts the minimum, and one more job for every this many that are waiting."""

IDLE_AIM_PERIOD_TICKS = 60
"""How often the host works out what an idle guest is pointing at."""


class LightingTurn(NamedTuple):
    """Which halves of lighting run on this tick."""

    new_columns: bool
    edits: bool
    ticks: int
    """How many ticks' worth of work they stand for."""


_UNSLICED = LightingTurn(new_columns=True, edits=True, ticks=1)
_ALL_AT_ONCE = LightingTurn(new_columns=True, edits=True, ticks=UNSEEN_LIGHT_PERIOD_TICKS)
_SLICES = [
    LightingTurn(new_columns=tick == 0, edits=tick == 1, ticks=UNSEEN_LIGHT_PERIOD_TICKS)
    for tick in range(UNSEEN_LIGHT_PERIOD_TICKS)
]


@transient("deadline", "deferred")
class WorkBudget:
    """One world's limits on work. Use it on the main thread, with the world active."""

    max_lit_columns_per_tick = 24
    max_meshes_per_frame = 32
    max_edited_meshes_per_frame = 4
    """One block touches at most four columns, and they must change together or a hole would show."""

    def __init__(self) -> None:
        self.deadline = inf
        """The `perf_counter` time from which the current tick is running late."""
        self.deferred = False
        """The latest answer of `should_defer`, which tells a server whether its deadline held work up."""
        self._unloading_allowed = True
        self._streaming_turns = 0
        self._streaming_period_ticks = 1
        self._lighting_turns = 0

    def should_defer(self) -> bool:
        """Whether to leave starting jobs and taking their results to a quieter tick."""
        self.deferred = perf_counter() > self.deadline
        return self.deferred

    # Streaming

    def streaming_steps(self, steps: Sequence[Step], dt: float, viewers: int) -> Sequence[Step]:
        """The steps to run on this tick: all as a rule, one in a crowd, and none past the deadline."""
        time_sliced = dt and viewers >= CROWD_VIEWERS
        self._streaming_period_ticks = len(steps) if time_sliced else 1
        if self.should_defer():
            return ()
        turn = self._streaming_turns
        self._streaming_turns += 1
        if time_sliced:
            return (steps[turn % len(steps)],)
        return steps

    def loads_to_start(self, backlog: int) -> int:
        """How many columns to start loading, if `backlog` were wanted when a viewer last moved."""
        return ceil(backlog / LOAD_SPREAD_TICKS) * self._streaming_period_ticks

    def loads_to_finish(self) -> int:
        """How many loaded columns may be added to the world on this tick."""
        return MAX_LOADS_PER_TICK * self._streaming_period_ticks

    def should_unload(self, viewer_moved: bool, strays: int) -> bool:
        """Whether to unload now, given how many loaded columns may be out of every viewer's range."""
        return self._unloading_allowed and (viewer_moved or strays > MAX_STRAY_COLUMNS)

    @contextmanager
    def keeping_columns_loaded(self) -> Iterator[None]:
        """Inside this, streaming loads columns but unloads none, so no entity is put away."""
        before = self._unloading_allowed
        self._unloading_allowed = False
        try:
            yield
        finally:
            self._unloading_allowed = before

    # Lighting. `limited` says whether it is now working only near viewers, as `limits_lighting` asked.

    def limits_lighting(self) -> bool:
        """Whether to light only the columns near viewers, and not all that are loaded.

        Guests light their own copies. The host needs light near them only to decide what grows or spawns.
        """
        return bool(esper.get_component(Guest))

    def light_radius(self, viewer: int, view_distance: int) -> int:
        """How many columns round a viewer to light, while lighting is limited."""
        if esper.has_component(viewer, Guest):
            return GUEST_LIGHT_RADIUS_COLUMNS
        return view_distance + 1  # A mesh needs its neighbours' light.

    def lighting_turn(self, dt: float, limited: bool) -> LightingTurn:
        """What to run on this tick. With no window to wait for it, each half has a tick of its own."""
        if not limited or esper.get_component(Camera):
            return _UNSLICED
        if not dt:
            return _ALL_AT_ONCE
        return _SLICES[self._next_lighting_turn()]

    def light_jobs_to_start(self, turn: LightingTurn, backlog: int, limited: bool) -> int:
        """How many new columns to start lighting, of the `backlog` that are waiting or under way."""
        if not limited:
            return MAX_JOBS_IN_FLIGHT
        return (MIN_LIGHT_JOBS_PER_TICK + backlog // LIGHT_SPREAD_TICKS) * turn.ticks

    def urgent_relights(self, edited: Iterable[ColumnKey], limited: bool) -> list[ColumnKey]:
        """The edited columns that are worth relighting on the main thread, because someone here sees them."""
        if not limited:
            return list(edited)
        cameras = [column_at(camera.eye) for _, camera in esper.get_component(Camera)]
        return [
            key
            for key in edited
            if any(dist(key, camera) < URGENT_RELIGHT_RADIUS_COLUMNS for camera in cameras)
        ]

    def may_relight_in_background(self) -> bool:
        """Whether to hand a worker an edit that is not urgent. Each call counts as one tick's turn."""
        if not esper.get_component(Camera):
            return True  # `lighting_turn` has already spaced the calls out.
        return self._next_lighting_turn() == 0

    def _next_lighting_turn(self) -> int:
        turn = self._lighting_turns
        self._lighting_turns = (turn + 1) % UNSEEN_LIGHT_PERIOD_TICKS
        return turn

    # Meshing

    def remesh_radius(self, view_radius: int, detail_radius: int) -> int:
        """How many columns round a camera that has moved to search for meshes that must change.

        Without guests, a column that comes into view has yet to be loaded, and is meshed once it is lit.
        So only the edge of the full-detail square matters. With guests, it may be loaded and lit already.
        """
        if esper.get_component(Guest):
            return view_radius
        return min(detail_radius, view_radius)

    # Interaction

    def may_skip_idle_aim(self, tick: int) -> set[int]:
        """The players whose aim can stay stale on this tick, so long as they are doing nothing with it.

        A guest draws their own outline round the target. Each is refreshed on a different tick.
        """
        if not (rows := esper.get_component(Guest)):
            return set()
        guests = sorted(guest for guest, _ in rows)
        return {guest for turn, guest in enumerate(guests) if (tick + turn) % IDLE_AIM_PERIOD_TICKS}
