"""Following one target through time: reading it again and again, and noting which values change."""

from typing import NamedTuple

from game.screens.inspector.sections import Reading, read
from game.screens.inspector.targets import Target, exists
from systems import World

REFRESH_SECONDS = 0.1
"""While time runs, a reading is kept this long, so that its numbers can be read."""
FADE_TICKS = 60
Key = tuple[str, ...]
"""A section's title, and then a line's path."""


class Change(NamedTuple):
    tick: int
    before: str


class Watch:
    """The latest reading of a target. Call its methods with the world active."""

    def __init__(self) -> None:
        self.target: Target | None = None
        self.pinned = False
        """Whether it keeps its target, wherever the player points."""
        self.reading: Reading | None = None
        self.is_gone = False
        """The target has been deleted or unloaded. `reading` is the last that was made of it."""
        self.changes: dict[Key, Change] = {}
        self._texts: dict[Key, str] = {}
        self._seconds = 0.0
        self._tick = 0
        self._paused = False

    def point_at(self, target: Target | None) -> None:
        if not self.pinned and target != self.target:
            self.target = target
            self.reading = None
            self.is_gone = False
            self.changes = {}

    def pin(self, target: Target | None) -> None:
        """Keep to a target, or with None, follow the pointer again."""
        self.pinned = False
        if target is not None:
            self.point_at(target)
            self.pinned = True

    def update(self, world: World, dt: float, paused: bool) -> None:
        self._seconds += dt
        self._paused = paused
        has_stepped = paused and world.clock.ticks != self._tick
        if self.target is None or (self.reading and self._seconds < REFRESH_SECONDS and not has_stepped):
            return
        self._seconds = 0.0
        self._tick = world.clock.ticks
        self.is_gone = not exists(world, self.target)
        if not self.is_gone:
            self._compare(read(world, self.target))

    def freshness(self, key: Key) -> float:
        """1 for a value that has just changed, fading to 0. While paused, only the last step counts."""
        if (change := self.changes.get(key)) is None:
            return 0.0
        age = abs(self._tick - change.tick)
        return float(age == 0) if self._paused else max(1 - age / FADE_TICKS, 0.0)

    def _compare(self, reading: Reading) -> None:
        texts = {(part.title, *line.path): line.text for part in reading.sections for line in part.lines}
        if self.reading:
            self.changes = {
                key: change for key, change in self.changes.items() if key[1:] == () or key in texts
            }
            for key in texts.keys() | self._texts.keys():
                before = self._texts.get(key, "")
                if texts.get(key, "") != before:
                    # A section's own key has a change too, so that a folded one can show it.
                    self.changes[key] = self.changes[key[:1]] = Change(self._tick, before)
        self._texts = texts
        self.reading = reading
