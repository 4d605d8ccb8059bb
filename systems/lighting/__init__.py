"""Sky light and block light: worked out on workers for new columns, and at once after an edit."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from components import Chunk, ColumnEdited, ColumnLit, ColumnLoaded, ColumnUnloaded, Content, ContentChanged
from components.chunk import OPEN_SKY
from components.grid import SECTIONS, SIZE, ColumnKey, around
from components.sections import Sections
from systems.core.neighbourhood import CENTRE, gather, lit_neighbourhood, neighbourhood
from systems.core.system import System
from systems.core.urgency import ranked
from systems.core.workers import ColumnJobs, Workers
from systems.lighting.flood import light_columns

PATIENCE = 0.2
"""Each tick that an edited column has waited counts as this many columns nearer."""
RESULTS_PER_TICK = 24


class LightingSystem(System):
    """Reads blocks and the column events. Writes each `Chunk`'s light. Emits `ColumnLit`."""

    def __init__(self, workers: Workers) -> None:
        events = self.world.events
        self.loads, self.unloads = events.reader(ColumnLoaded), events.reader(ColumnUnloaded)
        self.edits = events.reader(ColumnEdited)
        self.reloads = events.reader(ContentChanged)
        self.optics = optics_table(self.world.content)
        self.jobs = ColumnJobs[Sections](workers)
        self.edited = {key: 0 for key, chunk in self.world.blocks.chunks.items() if chunk.light_is_stale}
        """The tick that each began to wait. One is relit on each tick."""
        self._request_unlit(set(self.world.blocks.chunks))

    @property
    def pending(self) -> int:
        return len(self.jobs) + len(self.edited)

    def process(self, dt: float) -> None:
        chunks = self.world.blocks.chunks
        if self.reloads.any():
            self._follow_content()
        for edit in self.edits:
            # A column that was edited and at once unloaded still changes its neighbours' light.
            chunk = chunks.get(edit.key)
            if chunk is None or chunk.light is None:
                self._start_over(edit.key)
            elif chunk.light_is_stale:
                self.edited.setdefault(edit.key, self.world.clock.ticks)
        for unload in self.unloads:
            self.jobs.cancel(unload.key)
        self._request_unlit({near for load in self.loads for near in around(load.key)})
        if not self.pending:
            return

        if rank := ranked(self.edited):
            key = min(self.edited, key=lambda key: (rank[key] + PATIENCE * self.edited[key], key))
            del self.edited[key]
            if nine := lit_neighbourhood(self.world.blocks, key):
                self._relight(nine)
            else:
                self._start_over(key)
        self.jobs.start(self._prepare)
        for key, light in self.jobs.finished(RESULTS_PER_TICK):
            chunks[key].light = light
            self.world.events.emit(ColumnLit(key, by_edit=False))

    def _follow_content(self) -> None:
        older, self.optics = self.optics, optics_table(self.world.content)
        if not np.array_equal(self.optics[: len(older)], older):
            for key, chunk in self.world.blocks.chunks.items():
                self.jobs.cancel(key)
                chunk.light = None
            self._request_unlit(set(self.world.blocks.chunks))

    def _request_unlit(self, keys: set[ColumnKey]) -> None:
        blocks = self.world.blocks
        for key in keys:
            unlit = key in blocks.chunks and blocks.chunks[key].light is None
            if unlit and key not in self.jobs and neighbourhood(blocks, key):
                self.jobs.request(key)

    def _start_over(self, key: ColumnKey) -> None:
        """Forget all light that an edit can reach, where there is no light around it to build on."""
        for near in around(key):
            self.jobs.cancel(near)
            if chunk := self.world.blocks.chunks.get(near):
                chunk.light = None
                chunk.light_is_stale &= near != key
        self._request_unlit(set(around(key)))

    def _prepare(self, key: ColumnKey) -> Callable[[], Sections] | None:
        nine = neighbourhood(self.world.blocks, key)
        if nine is None:
            return None
        blocks, sections = [chunk.blocks.snapshot() for chunk in nine], _sections_to_light(nine)
        return lambda: Sections.of(
            light_columns(gather(blocks, sections), None, self.optics)[CENTRE], OPEN_SKY
        )

    def _relight(self, nine: list[Chunk]) -> None:
        lights = [chunk.light for chunk in nine if chunk.light]
        sections = max(_sections_to_light(nine), *(light.top() for light in lights))
        old = gather([light.stack for light in lights], sections)
        new = light_columns(gather([chunk.blocks.stack for chunk in nine], sections), old, self.optics)
        nine[CENTRE].light_is_stale = False

        changed = (new != old).any(axis=1)
        plan = np.pad(changed.reshape(3, 3, SIZE, SIZE).swapaxes(1, 2).reshape(3 * SIZE, 3 * SIZE), 1)
        for index, chunk in enumerate(nine):
            if changed[index].any():
                chunk.light = Sections.of(new[index], OPEN_SKY)
            # A mesh reads one cell past its column. The middle one has been waiting for this anyway.
            z, x = index // 3 * SIZE, index % 3 * SIZE
            if index == CENTRE or plan[z : z + SIZE + 2, x : x + SIZE + 2].any():
                self.world.events.emit(ColumnLit(chunk.key, by_edit=True))


def optics_table(content: Content) -> NDArray[np.uint8]:
    """`emission << 4 | filter` for each block id."""
    return np.array([state.light << 4 | state.filter for state in content.states], np.uint8)


def _sections_to_light(nine: list[Chunk]) -> int:
    """Light from the highest block can reach one section further up. Above that is open sky."""
    return min(max(chunk.blocks.top() for chunk in nine) + 1, SECTIONS)
