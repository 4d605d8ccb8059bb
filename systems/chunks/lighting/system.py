"""Deciding which columns to light, and when. `flood_fill.py` does the lighting itself.

A new column is lit on a worker thread, as soon as it and its eight neighbours are loaded. After an edit,
the nine columns round it are relit: on the main thread if that is urgent, so that a torch shines in the
frame in which it is placed, and otherwise on a worker. One edited column is relit on each tick.
"""

from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

import numpy as np

from components import Chunk, ColumnLoaded, ColumnUnloaded, ContentChanged
from components.chunk import OPEN_SKY
from components.content.states import BlockState
from components.events.builtin import ColumnEdited, ColumnLit
from components.events.circuits import StatesSwitched
from components.players.player import Guest
from components.transient import transient
from components.voxels.grid import SECTIONS, ColumnKey, around
from components.voxels.sections import Sections
from systems.chunks.lighting.blinking import Blinkers
from systems.chunks.lighting.flood_fill import light_columns, optics_table
from systems.chunks.lighting.interest import AreaOfInterest
from systems.chunks.lighting.relighting import RelitColumn, relight
from systems.core.run_conditions import any_with, has_events, has_work_left, run_if
from systems.core.system import System
from systems.core.work_budget import LightingTurn
from systems.core.workers import Workers
from systems.shared.chunks.jobs import ColumnJobs
from systems.shared.chunks.neighbourhood import CENTRE, gather, lit_neighbourhood, neighbourhood
from systems.shared.chunks.priority import by_priority

AGING_COLUMNS_PER_TICK = 0.2
"""Each tick that an edited column has waited counts as this many columns nearer, so that none starves."""


class BackgroundRelight(NamedTuple):
    """An edited column that a worker is relighting."""

    key: ColumnKey
    job: Future[list[RelitColumn]] | None
    """None in a snapshot that was made from data."""
    chunks: list[Chunk]
    """The column and its eight neighbours."""
    old_light: list[Sections | None]
    """The light that the job began from. If any has since been replaced, the result is out of date."""


@transient("optics")
@run_if(has_events, any_with(Guest), has_work_left(lambda self: self.pending or self.interest.limited))
class LightingSystem(System):
    """Reads blocks and the column events. Writes each `Chunk`'s light. Emits `ColumnLit`."""

    def __init__(self, workers: Workers) -> None:
        events = self.world.events
        self.loads = events.reader(ColumnLoaded)
        self.unloads = events.reader(ColumnUnloaded)
        self.edits = events.reader(ColumnEdited)
        self.switches = events.reader(StatesSwitched)
        self.blinkers = Blinkers()
        self.reloads = events.reader(ContentChanged)
        self.workers = workers
        self.budget = workers.budget
        self.optics = optics_table(self.world.content)
        self.interest = AreaOfInterest(self.budget)
        self.jobs = ColumnJobs[Sections](workers)
        """The columns that are to be lit from scratch."""
        self.edited = {key: 0 for key, chunk in self.world.blocks.chunks.items() if chunk.light_is_stale}
        """The columns that are to be relit, each with the tick on which it began to wait."""
        self.background_relight: BackgroundRelight | None = None
        self._request_unlit(set(self.world.blocks.chunks))

    @property
    def pending(self) -> int:
        relights = len(self.edited) + len(self.blinkers) + int(self.background_relight is not None)
        return len(self.jobs) + relights

    def process(self, dt: float) -> None:
        if self.budget.should_defer():
            return
        if self.reloads.any():
            self._reload_optics()
        self._follow_lamps(dt)
        turn = self.budget.lighting_turn(dt, self.interest.limited)
        if turn.new_columns:
            self._queue_changed_columns()
        if turn.edits and self.background_relight:
            self._finish_background_relight(self.background_relight)
        if turn.edits and self.edited:
            self._relight_next_edit()
        if turn.new_columns and self.jobs:
            self._light_new_columns(turn)

    def after_restore(self) -> None:
        if len(self.optics) != len(self.world.content.states):  # The snapshot has brought placeholder blocks.
            self.optics = optics_table(self.world.content)

    def _reload_optics(self) -> None:
        """If a mod has changed how an existing block gives or passes light, light everything again."""
        older = self.optics
        self.optics = optics_table(self.world.content)
        if not np.array_equal(self.optics[: len(older)], older):
            for key, chunk in self.world.blocks.chunks.items():
                self.jobs.cancel(key)
                self.world.blocks.set_light(chunk, None)
            self._request_unlit(set(self.world.blocks.chunks))

    def _queue_changed_columns(self) -> None:
        """Turn the edits, unloads and loads since the last call into work."""
        chunks = self.world.blocks.chunks
        for edit in self.edits:
            self._queue_relight(edit.key)
        for unload in self.unloads:
            self.jobs.cancel(unload.key)
        self._request_unlit(self.interest.update(chunks))
        self._request_unlit({near for load in self.loads for near in around(load.key)})

    def _follow_lamps(self, dt: float) -> None:
        """Queue the columns in which a circuit has changed a light, unless that light is blinking."""
        columns = set()
        for switch in self.switches:
            light = self.world.content.by_id(_light_of, np.uint8)
            cells = switch.cells[light[switch.before] != light[switch.after]]
            if len(cells) and self.blinkers.needs_relight(switch.key, switch.section, cells):
                columns.add(switch.key)
        for key in sorted(columns | self.blinkers.stopped(dt)):
            if (chunk := self.world.blocks.chunks.get(key)) and chunk.light:
                chunk.light_is_stale = True
            self._queue_relight(key)

    def _queue_relight(self, key: ColumnKey) -> None:
        # A column that was edited and at once unloaded still changes its neighbours' light.
        chunk = self.world.blocks.chunks.get(key)
        if chunk is None or chunk.light is None:
            self._light_from_scratch(key)
        elif chunk.light_is_stale:
            self.edited.setdefault(key, self.world.clock.ticks)

    def _request_unlit(self, keys: set[ColumnKey]) -> None:
        """Queue each of these columns that lacks light, needs it, and has all its neighbours loaded."""
        blocks = self.world.blocks
        for key in keys:
            unlit = key in blocks.chunks and blocks.chunks[key].light is None
            if unlit and key not in self.jobs and key in self.interest and neighbourhood(blocks, key):
                self.jobs.request(key)

    def _light_from_scratch(self, key: ColumnKey) -> None:
        """Discard all light that an edit in a column can reach. For when there is too little to build on."""
        for near in around(key):
            self.jobs.cancel(near)
            if chunk := self.world.blocks.chunks.get(near):
                self.world.blocks.set_light(chunk, None)
                if near == key:
                    chunk.light_is_stale = False
        self._request_unlit(set(around(key)))

    # New columns

    def _light_new_columns(self, turn: LightingTurn) -> None:
        to_start = self.budget.light_jobs_to_start(turn, len(self.jobs), self.interest.limited)
        self.jobs.start(self._lighting_job, to_start, self.budget.max_lit_columns_per_tick)
        for key, light in self.jobs.finished(self.budget.max_lit_columns_per_tick):
            self.world.blocks.set_light(self.world.blocks.chunks[key], light)
            self.world.events.emit(ColumnLit(key, by_edit=False))

    def _lighting_job(self, key: ColumnKey) -> Callable[[], Sections] | None:
        """A function that lights a column from a snapshot of blocks. None if a neighbour is not loaded."""
        chunks = neighbourhood(self.world.blocks, key)
        if chunks is None:
            return None
        blocks = [chunk.blocks.snapshot() for chunk in chunks]
        sections = _sections_to_light(chunks)

        def job() -> Sections:
            light = light_columns(gather(blocks, sections), None, self.optics)
            return Sections.of(light[CENTRE], OPEN_SKY)

        return job

    # Edited columns

    def _relight_next_edit(self) -> None:
        """Relight the most urgent edited column now, or if none is urgent give the oldest to a worker."""
        urgent = by_priority(self.budget.urgent_relights(self.edited, self.interest.limited))
        if urgent:
            key = min(urgent, key=lambda key: (urgent[key] + AGING_COLUMNS_PER_TICK * self.edited[key], key))
        elif not self.background_relight and self.budget.may_relight_in_background():
            key = next(iter(self.edited))
        else:
            return
        del self.edited[key]
        chunks = lit_neighbourhood(self.world.blocks, key)
        if chunks is None:
            self._light_from_scratch(key)
            return
        job = self._relighting_job(chunks)
        if urgent:
            self._apply_relight(chunks, job())
        else:
            old_light = [chunk.light for chunk in chunks]
            self.background_relight = BackgroundRelight(key, self.workers.submit(0, job), chunks, old_light)
            self.workers.run_here(1)

    def _relighting_job(self, chunks: list[Chunk]) -> Callable[[], list[RelitColumn]]:
        """A function that relights nine columns from a snapshot. The middle one stops being stale."""
        lights = [chunk.light for chunk in chunks if chunk.light]
        sections = max(_sections_to_light(chunks), *(light.top() for light in lights))
        chunks[CENTRE].light_is_stale = False
        blocks = [chunk.blocks.snapshot() for chunk in chunks]
        old_light = [light.snapshot() for light in lights]
        return lambda: relight(gather(blocks, sections), gather(old_light, sections), self.optics)

    def _finish_background_relight(self, background: BackgroundRelight) -> None:
        """Once the worker is done, use its result, or queue the column again if that is out of date."""
        key, job, chunks, old_light = background
        if job and not job.done():
            return
        self.background_relight = None
        if job and all(chunk.light is light for chunk, light in zip(chunks, old_light, strict=True)):
            self._apply_relight(chunks, job.result())
        elif edited := self.world.blocks.chunks.get(key):
            edited.light_is_stale = True
            self.edited.setdefault(key, self.world.clock.ticks)
        else:
            self._light_from_scratch(key)

    def _apply_relight(self, chunks: list[Chunk], results: list[RelitColumn]) -> None:
        for chunk, result in zip(chunks, results, strict=True):
            if result.light:
                self.world.blocks.set_light(chunk, result.light)
            if result.needs_mesh:
                self.world.events.emit(ColumnLit(chunk.key, by_edit=True))


def _sections_to_light(chunks: list[Chunk]) -> int:
    """How many sections up to light. The highest block's light can reach one more; above that is open sky."""
    return min(max(chunk.blocks.top() for chunk in chunks) + 1, SECTIONS)


def _light_of(state: BlockState) -> int:
    return state.light
