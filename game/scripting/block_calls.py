"""The calls about blocks."""

from contextlib import suppress
from math import prod

import numpy as np

from components import GameError
from components.chunk import AIR
from components.content.states import BlockState
from components.players.workspace import MAX_SIGN_TEXT
from components.voxels.grid import HEIGHT, STEPS, UP, Cell, in_world, moved
from game.builds.legacy import DOORS, UPPER
from game.editing.boxes import CellBox
from game.editing.editor import Editor, Work
from game.editing.history import Change
from game.scripting.numbering import Numbering
from game.scripting.values import Origin, line, whole
from systems import World

MAX_READ = 1 << 20
"""Blocks in one `getBlocks`."""


class BlockCalls:
    """One script's. Its `setBlock`s gather in `pending`, which must be flushed before any other call."""

    def __init__(self, world: World, editor: Editor, numbering: Numbering) -> None:
        self.numbering, self.origin = numbering, Origin(world)
        self.pending: dict[Cell, int] = {}
        self._world, self._editor = world, editor
        self._ids: dict[bytes, int] = {}

    def renumber(self, numbering: Numbering) -> None:
        self.numbering, self._ids = numbering, {}

    def set_quickly(self, arguments: bytes) -> bool:
        """Take the commonest `setBlock`: whole numbers, and a block that has been seen before."""
        try:
            x, y, z, block = arguments.split(b",", 3)
            ox, oy, oz = self.origin.cell
            cell = ox + int(x), oy + int(y), oz + int(z)
            if block in self._ids and in_world(*cell):
                self.pending[cell] = self._ids[block]
                return True
        except ValueError:
            pass
        return False

    def flush(self) -> Work[None]:
        if cells := self.pending:
            self.pending = {}
            yield from self._editor.write_cells(self._current_change(), cells)

    def set_block(self, x: str, y: str, z: str, *block: str) -> None:
        cell, state = self.origin.cell_of(x, y, z), self._state(block)
        CellBox(cell, cell).checked()
        self.pending[cell] = state.id
        if state.definition.twin == "above" and block[0].strip().isdecimal():
            self._match_halves(cell, state, whole(block[0]), whole(block[1]) if block[1:] else 0)
        elif len(self._ids) < 4096:
            self._ids[",".join(block).encode()] = state.id

    def set_blocks(self, x0: str, y0: str, z0: str, x1: str, y1: str, z1: str, *block: str) -> Work[None]:
        """What is above or below the world is left out, since lessons clear land with generous boxes."""
        state = self._state(block)
        box = CellBox.between(self.origin.cell_of(x0, y0, z0), self.origin.cell_of(x1, y1, z1))
        box = (_clipped(box) or box).checked()
        yield from self._editor.write(
            self._current_change(), box.low, np.broadcast_to(np.int32(state.id), box.size)
        )

    def set_sign(self, x: str, y: str, z: str, number: str, data: str, *lines: str) -> Work[None]:
        self.set_block(x, y, z, number, data)
        yield from self.flush()
        text = " ".join(" ".join(lines).split())[:MAX_SIGN_TEXT]
        self._world.blocks.data(*self.origin.cell_of(x, y, z)).values["text"] = text

    def get_block(self, x: str, y: str, z: str) -> str:
        return str(self.numbering.table[self._read(x, y, z).id, 0])

    def get_block_with_data(self, x: str, y: str, z: str) -> str:
        return line(*self.numbering.table[self._read(x, y, z).id])

    def get_block_name(self, x: str, y: str, z: str) -> str:
        return self._read(x, y, z).key

    def get_blocks(self, x0: str, y0: str, z0: str, x1: str, y1: str, z1: str) -> Work[str]:
        box = CellBox.between(self.origin.cell_of(x0, y0, z0), self.origin.cell_of(x1, y1, z1))
        if prod(box.size) > MAX_READ:
            raise GameError(f"{box} is too large to read: the limit is {MAX_READ:,} blocks")
        ids = np.zeros(box.size, np.uint16)
        if inside := _clipped(box):
            ids[inside.within(box)] = yield from self._editor.read(inside)
        words = np.array([str(number) for number in self.numbering.table[:, 0]], object)
        return ",".join(words[ids.transpose(1, 0, 2).ravel()])

    def get_height(self, x: str, z: str) -> str:
        east, _, south = cell = self.origin.cell_of(x, "0", z)
        CellBox((east, 0, south), (east, 0, south)).checked()
        stack = self._world.blocks.require((east >> 4, south >> 4)).blocks.stack
        filled = np.flatnonzero(np.concatenate([section[:, south & 15, east & 15] for section in stack]))
        return str((int(filled[-1]) if len(filled) else -1) - cell[1])

    def _read(self, x: str, y: str, z: str) -> BlockState:
        cell, blocks = self.origin.cell_of(x, y, z), self._world.blocks
        if in_world(*cell):
            blocks.require((cell[0] >> 4, cell[2] >> 4))
        return blocks.at(*cell) or self._world.content.states[AIR]

    def _state(self, words: tuple[str, ...]) -> BlockState:
        if not words:
            raise GameError("it names no block")
        with suppress(ValueError):
            float(words[0])
            return self.numbering.state(whole(words[0]), whole(words[1]) if words[1:] else 0)
        name = ",".join(words).strip()
        return self._world.content.block(name if "[" in name else words[0].strip())

    def _match_halves(self, cell: Cell, half: BlockState, number: int, data: int) -> None:
        """A door's lower half says which way it faces, and its upper half where its hinge is."""
        other_cell = moved(cell, STEPS[UP], -1 if data & UPPER else 1)
        other = self._world.blocks.at(*other_cell)
        if (
            number in DOORS
            and other
            and other.name == half.name
            and other.properties["part"] != half.properties["part"]
        ):
            lower, upper = (other, half) if data & UPPER else (half, other)
            whole_door = self._world.content.block(lower.but(hinge=upper.properties["hinge"]))
            for place, part in ((cell, half), (other_cell, other)):
                self.pending[place] = self._world.content.block(
                    whole_door.but(part=part.properties["part"])
                ).id

    def _current_change(self) -> Change:
        """All that one person's scripts do while any is connected is one change, unless a command cuts in."""
        history = self._editor.history
        if not (history.done and history.done[-1].open):
            history.begin("a script's run").open = True
        return history.done[-1]


def _clipped(box: CellBox) -> CellBox | None:
    (x0, y0, z0), (x1, y1, z1) = box
    return CellBox((x0, max(y0, 0), z0), (x1, min(y1, HEIGHT - 1), z1)) if y0 < HEIGHT and y1 >= 0 else None
