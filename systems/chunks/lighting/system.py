"""Sky light and block light: worked out on workers for new columns, and at once after an edit."""

from collections.abc import Callable
from concurrent.futures import Future
from itertools import count
from math import dist

import esper
import numpy as np
from numpy.typing import NDArray

from components import Camera, Chunk, ColumnLoaded, ColumnUnloaded, Content, ContentChanged
from components.chunk import OPEN_SKY
from components.events.builtin import ColumnEdited, ColumnLit
from components.voxels.grid import SECTIONS, SIZE, ColumnKey, around, column_at
from components.voxels.sections import Sections
from systems.chunks.lighting.flood_fill import light_columns
from systems.chunks.lighting.interest import Interest
from systems.core.system import System
from systems.core.workers import Workers
from systems.shared.chunks.jobs import ColumnJobs
from systems.shared.chunks.neighbourhood import CENTRE, gather, lit_neighbourhood, neighbourhood
from systems.shared.chunks.priority import by_priority

PATIENCE = 0.2
"""Each tick that an edited column has waited counts as this many columns nearer."""
RESULTS_PER_TICK = 24
UNSEEN_TICKS, SEEN_WITHIN = 3, 6
"""Light that nobody here sees is brought up to date only this often."""
Relit = list[tuple[Sections | None, bool]]
"""For each of nine columns: its light if that has changed, and whether its mesh must change."""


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
        self.workers = workers
        self.unseen: tuple[ColumnKey, Future[Relit], list[Chunk], list[Sections | None]] | None = None
        """The column that a worker is relighting, and the light that it began from."""
        self.interest, self.runs = Interest(), count()
        self._request_unlit(set(self.world.blocks.chunks))

    @property
    def pending(self) -> int:
        return len(self.jobs) + len(self.edited) + bool(self.unseen)

    def process(self, dt: float) -> None:
        if self.workers.put_off():
            return
        if self.reloads.any():
            self._follow_content()
        # With no window to wait for it, each half of the work has a tick of its own.
        unwatched = self.interest.narrowed and not esper.get_component(Camera)
        turn = next(self.runs) % UNSEEN_TICKS if dt and unwatched else None
        if turn in (None, 0):
            self._follow_columns()
        if turn in (None, 1) and (self.edited or self.unseen):
            self._relight_one()
        if turn in (None, 0) and self.jobs:
            few = (2 + len(self.jobs) // 16) * (UNSEEN_TICKS if unwatched else 1)
            self.jobs.start(self._prepare, few if self.interest.narrowed else self.jobs.IN_FLIGHT)
            for key, light in self.jobs.finished(RESULTS_PER_TICK):
                self.world.blocks.chunks[key].light = light
                self.world.events.emit(ColumnLit(key, by_edit=False))

    def _follow_columns(self) -> None:
        chunks = self.world.blocks.chunks
        for edit in self.edits:
            # A column that was edited and at once unloaded still changes its neighbours' light.
            chunk = chunks.get(edit.key)
            if chunk is None or chunk.light is None:
                self._start_over(edit.key)
            elif chunk.light_is_stale:
                self.edited.setdefault(edit.key, self.world.clock.ticks)
        for unload in self.unloads:
            self.jobs.cancel(unload.key)
        self._request_unlit(self.interest.follow(chunks))
        self._request_unlit({near for load in self.loads for near in around(load.key)})

    def _relight_one(self) -> None:
        """Guests light their own copies. Here it only decides what grows or spawns, so a worker can do it."""
        if self.unseen and self.unseen[1].done():
            key, job, chunks, before = self.unseen
            self.unseen = None
            if all(chunk.light is light for chunk, light in zip(chunks, before, strict=True)):
                self._adopt(chunks, job.result())
            else:
                self._queue_again(key)
        eyes = [column_at(camera.eye) for _, camera in esper.get_component(Camera)]
        seen = [
            key
            for key in self.edited
            if not self.interest.narrowed or any(dist(key, eye) < SEEN_WITHIN for eye in eyes)
        ]
        if rank := by_priority(seen):
            key = min(rank, key=lambda key: (rank[key] + PATIENCE * self.edited[key], key))
        elif self.edited and not self.unseen and (not eyes or next(self.runs) % UNSEEN_TICKS == 0):
            key = next(iter(self.edited))
        else:
            return
        del self.edited[key]
        if not (nine := lit_neighbourhood(self.world.blocks, key)):
            self._start_over(key)
        elif seen:
            self._adopt(nine, self._prepare_again(nine)())
        else:
            job = self.workers.submit(0, self._prepare_again(nine))
            self.unseen = key, job, nine, [chunk.light for chunk in nine]
            self.workers.run_here(1)

    def _queue_again(self, key: ColumnKey) -> None:
        if chunk := self.world.blocks.chunks.get(key):
            chunk.light_is_stale = True
            self.edited.setdefault(key, self.world.clock.ticks)
        else:
            self._start_over(key)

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
            if unlit and key not in self.jobs and key in self.interest and neighbourhood(blocks, key):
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

    def _prepare_again(self, nine: list[Chunk]) -> Callable[[], Relit]:
        lights = [chunk.light for chunk in nine if chunk.light]
        sections = max(_sections_to_light(nine), *(light.top() for light in lights))
        nine[CENTRE].light_is_stale = False
        blocks, old = [chunk.blocks.snapshot() for chunk in nine], [light.snapshot() for light in lights]
        return lambda: _relit(gather(blocks, sections), gather(old, sections), self.optics)

    def _adopt(self, nine: list[Chunk], relit: Relit) -> None:
        for chunk, (light, shows) in zip(nine, relit, strict=True):
            chunk.light = light or chunk.light
            if shows:
                self.world.events.emit(ColumnLit(chunk.key, by_edit=True))


def _relit(blocks: NDArray[np.uint16], old: NDArray[np.uint8], optics: NDArray[np.uint8]) -> Relit:
    new = light_columns(blocks, old, optics)
    changed = (new != old).any(axis=1)
    registry = np.pad(changed.reshape(3, 3, SIZE, SIZE).swapaxes(1, 2).reshape(3 * SIZE, 3 * SIZE), 1)
    relit = []
    for index in range(9):
        # A mesh reads one cell past its column. The middle one has been waiting for this anyway.
        z, x = index // 3 * SIZE, index % 3 * SIZE
        shows = index == CENTRE or bool(registry[z : z + SIZE + 2, x : x + SIZE + 2].any())
        relit.append((Sections.of(new[index], OPEN_SKY) if changed[index].any() else None, shows))
    return relit


def optics_table(content: Content) -> NDArray[np.uint8]:
    """`emission << 4 | filter` for each block id."""
    return np.array([state.light << 4 | state.filter for state in content.states], np.uint8)


def _sections_to_light(nine: list[Chunk]) -> int:
    """Light from the highest block can reach one section further up. Above that is open sky."""
    return min(max(chunk.blocks.top() for chunk in nine) + 1, SECTIONS)
