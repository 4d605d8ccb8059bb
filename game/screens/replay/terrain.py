"""A copy of a replay's land, in a world of its own, for drawing.

A replay must load and light just the columns that the recorded game did, on just the same ticks. A server
lights little, and an agent's world is a few columns wide. So the picture is made from a second world, which
streams, lights and meshes round the camera as any game does, and takes each column's blocks from the replay.

Sections are copied on write, so the copy shares them, and one that is still the same object has not changed.
A seek is therefore only a large edit: whatever differs is lit and meshed again.
"""

import time
from collections.abc import Sequence
from operator import is_

import esper
import numpy as np
from pyglm import glm

from components import Camera, Chunk, Intent, Position, Viewer
from components.events.builtin import ColumnEdited
from components.land import FarView
from components.voxels.grid import SIZE, ColumnKey
from components.voxels.sections import Section
from game.engine.columns import UnsavedColumns
from game.engine.simulation import Simulation
from game.modding.registry import ModRegistry
from game.worldgen.generator import Empty, Generator
from systems import HorizonSystem, LightingSystem, MeshingSystem, StreamingSystem, World
from systems.chunks.lighting.flood_fill import optics_table
from systems.core.handlers import Handlers

RELIGHTING_SECONDS = 0.015
"""The most of one frame that is given to catching up with the light, after a seek."""


class GeneratedColumns(UnsavedColumns):
    """The land as it was generated, which shows wherever the recording has none."""

    def __init__(self, generator: Generator) -> None:
        super().__init__(generator)
        self.as_generated: dict[ColumnKey, Sequence[Section]] = {}

    def arrived(self, chunk: Chunk) -> None:
        self.as_generated[chunk.key] = chunk.blocks.snapshot()

    def keep(self, chunks: Sequence[Chunk]) -> None:
        for chunk in chunks:
            del self.as_generated[chunk.key]


class MirroredTerrain:
    """Follows the blocks of `replayed`, which it only reads."""

    def __init__(
        self, replayed: World, registry: ModRegistry, generator: Generator | None, seed: int, threads: int
    ) -> None:
        self._replayed = replayed
        generator = generator or Empty(seed, registry.content)
        self._columns = GeneratedColumns(generator)
        self.simulation = simulation = Simulation(registry, self._columns, seed, threads)
        self.world = simulation.world
        self.world.handlers = Handlers()  # The mods hear only of what happens in the replay.
        registry.connect(self.world.land, generator, seed)
        self.camera, self.viewer, self.far_view = Camera(), Viewer(), FarView()
        self._position, self._facing = Position(), Intent()
        self._followed: dict[ColumnKey, Sequence[Section]] = {}
        """For each column that has been copied from the replay, the sections that it was last given."""
        with simulation.active():
            esper.create_entity(self._position, self._facing, self.camera, self.viewer, self.far_view)

    def update(self, centre: glm.dvec3) -> int:
        """Take the replay's blocks, and load, light and mesh round a point. Returns the work that is left."""
        simulation = self.simulation
        self._position.value = centre
        self._facing.yaw = self.camera.yaw
        self.world.clock = self._replayed.clock
        with simulation.active():
            simulation.schedule.tidy()
            work_left = simulation.work(
                [simulation.system(StreamingSystem), simulation.system(HorizonSystem)]
            )
            self._follow_replay()
            lighting = simulation.system(LightingSystem)
            work_left += simulation.work([lighting])
            until = time.perf_counter() + RELIGHTING_SECONDS
            while lighting.edited and time.perf_counter() < until:
                simulation.work([lighting])
            return work_left + simulation.work([simulation.system(MeshingSystem)])

    def forget_the_future(self) -> None:
        """After a rewind, a column that the replay has yet to load must not show what is built later."""
        for key in self._followed.keys() - self._replayed.blocks.chunks.keys():
            del self._followed[key]
            if chunk := self.world.blocks.chunks.get(key):
                self._give_blocks(chunk, self._columns.as_generated[key])
                _share_data(chunk, Chunk(key))

    def close(self) -> None:
        self.simulation.close()

    def _follow_replay(self) -> None:
        blocks, replayed = self.world.blocks, self._replayed.blocks
        for key in self._followed.keys() - blocks.chunks.keys():
            del self._followed[key]
        for key in blocks.chunks.keys() & replayed.chunks.keys():
            chunk, original = blocks.chunks[key], replayed.chunks[key]
            sections = original.blocks.snapshot()
            if key not in self._followed or not all(map(is_, sections, self._followed[key])):
                self._followed[key] = sections
                self._give_blocks(chunk, sections)
            _share_data(chunk, original)
        blocks.with_data |= replayed.with_data & blocks.chunks.keys()

    def _give_blocks(self, chunk: Chunk, sections: Sequence[Section]) -> None:
        """Replace a column's sections, and announce the cells that differ as an edit."""
        optics = optics_table(self.world.content)
        for index, (old, new) in enumerate(zip(chunk.blocks.stack, sections, strict=True)):
            if old is new or not (differs := old != new).any():
                continue
            chunk.light_is_stale |= bool((optics[old[differs]] != optics[new[differs]]).any())
            y, z, x = np.nonzero(differs)
            cells = np.column_stack([x + chunk.key[0] * SIZE, y + index * SIZE, z + chunk.key[1] * SIZE])
            low, high = tuple(cells.min(axis=0).tolist()), tuple(cells.max(axis=0).tolist())
            self.world.events.emit(ColumnEdited(chunk.key, low, high))
            self.world.blocks.forget()
        chunk.blocks.stack = list(sections)


def _share_data(chunk: Chunk, original: Chunk) -> None:
    """What is drawn of a column besides its blocks: the words on signs, and the items in frames."""
    chunk.data = original.data
    chunk.signs = original.signs
    chunk.displays = original.displays
