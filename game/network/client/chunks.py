"""The land, as the host sends it."""

import time
from collections.abc import Sequence

import esper
import numpy as np
from numpy.typing import NDArray

from components import BlockData, Chunk, ContentChanged, Position
from components.chunk import AIR
from components.voxels.grid import HEIGHT, SIZE, Cell, ColumnKey, around, column_at
from components.voxels.sections import Sections
from game.network.client.replica import Host, Mirror
from game.network.protocol.definitions import registry_from
from game.network.protocol.messages import Block, Column, Definitions, Forget, Land, Patch, Signs
from game.world_file.packing import inflate

MAX_COLUMNS = 2048
LONGEST_WAIT = 20.0
"""Seconds that the loading screen waits for land."""


class NoLand:
    """The `ColumnSource` of a world that makes and keeps nothing."""

    def load(self, key: ColumnKey) -> None:
        return None

    def arrived(self, chunk: Chunk) -> None:
        """Nothing sleeps in it."""

    def keep(self, chunks: Sequence[Chunk]) -> None:
        """The host has them."""


class LandSystem(Mirror):
    """Reads each `Land` message. Writes blocks and content. It takes the place of `StreamingSystem`."""

    def __init__(self, host: Host) -> None:
        self.host, self.messages = host, self.world.events.reader(Land)
        self.ids = self._ids()
        self.signs: list[Cell] = []
        self.began = time.monotonic()

    @property
    def pending(self) -> int:
        near = around(column_at(esper.component_for_entity(self.host.player, Position).value), 3)
        missing = sum(key not in self.world.blocks.chunks for key in near)
        return missing if time.monotonic() - self.began < LONGEST_WAIT else 0

    def follow(self, dt: float) -> None:
        blocks = self.world.blocks
        for message in self.messages:
            match message:
                case Column(key, ids):
                    self._put_column(key, self._unpacked(ids).reshape(-1, SIZE, SIZE, SIZE))
                case Patch(corner, width, height, depth, ids):
                    blocks.paint(corner, self._unpacked(ids).reshape(height, depth, width).transpose(2, 0, 1))
                case Block(cell, number):
                    blocks[cell] = self.host.states[number]
                case Forget(keys):
                    blocks.detach(blocks.chunks.keys() & keys)
                case Signs(texts):
                    self._put_signs(texts)
                case Definitions(archive):
                    self._adopt(archive)

    def _put_column(self, key: ColumnKey, sections: NDArray[np.uint16]) -> None:
        blocks, column = self.world.blocks, Sections.of(sections.reshape(-1, SIZE, SIZE), AIR)
        if key in blocks.chunks:
            blocks.paint((key[0] * SIZE, 0, key[1] * SIZE), column.array().transpose(2, 0, 1))
        elif len(blocks.chunks) < MAX_COLUMNS:
            blocks.attach(Chunk(key, column))
        else:
            raise ValueError("there are too many columns")

    def _unpacked(self, data: bytes) -> NDArray[np.uint16]:
        return self.ids.take(np.frombuffer(inflate(data, 2 * SIZE * SIZE * HEIGHT), "<u2"))

    def _put_signs(self, texts: list[tuple[Cell, str]]) -> None:
        chunks = self.world.blocks.chunks
        for cell in self.signs:
            if chunk := chunks.get((cell[0] >> 4, cell[2] >> 4)):
                chunk.data.pop(cell, None)
        self.signs = [cell for cell, _ in texts]
        for cell, text in texts:
            if chunk := chunks.get((cell[0] >> 4, cell[2] >> 4)):
                chunk.data[cell] = BlockData({"text": text})

    def _adopt(self, archive: bytes) -> None:
        self.host.registry, self.host.states = registry_from(archive)
        self.world.content.adopt(self.host.registry.content)
        self.world.blocks.forget()
        self.ids = self._ids()
        self.world.events.emit(ContentChanged())

    def _ids(self) -> NDArray[np.uint16]:
        return np.array([self.world.content.block(key).id for key in self.host.states], np.uint16)
