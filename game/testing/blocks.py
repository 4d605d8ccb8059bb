"""A test's view of the blocks, in which nothing is ever unloaded or unlit."""

from collections.abc import Mapping

from components import BlockData, Region
from components.voxels.grid import Cell, ColumnKey, around, integer_cell
from game.engine.simulation import Simulation
from systems import LightingSystem

MAX_UNLIT_EVENTS = 5000


class SandboxBlocks:
    """`world.blocks`, except that a read loads its column, and light is always up to date."""

    def __init__(self, simulation: Simulation) -> None:
        self.written: set[ColumnKey] = set()
        """The columns that the test has written to."""
        self._simulation = simulation
        self._blocks = simulation.world.blocks

    def __getitem__(self, cell: Cell) -> str | None:
        """The block's plain name."""
        self._load_around(cell, 0)
        return self._blocks[cell]

    def __setitem__(self, cell: Cell, name: str) -> None:
        """Write a block, such as `oak_stairs[facing=east]`."""
        self._blocks[cell] = name
        self._note_written(cell, cell)

    def change(self, cell: Cell, **properties: str) -> None:
        """Change some of a block's properties, and keep the rest."""
        self._blocks.change(cell, **properties)
        self._note_written(cell, cell)

    def move(self, source: Cell, target: Cell) -> None:
        """Move a block with its data, and leave air."""
        self._blocks.move(source, target)
        self._note_written(source, source)
        self._note_written(target, target)

    def fill(self, a: Cell, b: Cell, name: str) -> None:
        """Fill the box between two corners, given in any order and both included."""
        self._blocks.fill(a, b, name)
        self._note_written(a, b)

    def read(self, a: Cell, b: Cell) -> Region:
        """A copy of the box between two corners."""
        return self._blocks.read(a, b)

    def write(self, corner: Cell, region: Region) -> None:
        """Write a region with its lowest corner at `corner`."""
        self._blocks.write(corner, region)
        width, _, depth = region.cells.shape
        self._note_written(corner, (corner[0] + width, 0, corner[2] + depth))

    def state(self, x: int, y: int, z: int) -> Mapping[str, str]:
        """The block's properties, such as `{"facing": "east", "half": "top"}`."""
        self._load_around((x, y, z), 0)
        return self._blocks.state(x, y, z) or {}

    def data(self, x: int, y: int, z: int) -> BlockData:
        """The block's own data, to read or change."""
        return self._blocks.data(x, y, z)

    def light(self, x: int, y: int, z: int) -> tuple[int, int]:
        """Sky light and block light, brought up to date first."""
        self._load_around((x, y, z), 1)
        with self._simulation.active():
            self._simulation.settle([self._simulation.system(LightingSystem)])
        light = self._blocks.light(x, y, z)
        assert light is not None
        return light

    def keep_light_up(self) -> None:
        """Lighting that is not scheduled runs only when asked. Its events must not pile up for ever."""
        lighting = self._simulation.unscheduled.get(LightingSystem)
        if isinstance(lighting, LightingSystem):
            readers = lighting.edits, lighting.switches, lighting.loads
            if sum(len(reader.queue) for reader in readers) > MAX_UNLIT_EVENTS:
                self._simulation.work([lighting])

    def load(self, key: ColumnKey, reach: int) -> None:
        """Load a column, and those up to `reach` columns away."""
        for near in around(key, reach):
            if near not in self._blocks.chunks:
                self._blocks.load(near)

    def _load_around(self, cell: Cell, reach: int) -> None:
        x, _, z = integer_cell(cell)
        self.load((x >> 4, z >> 4), reach)

    def _note_written(self, a: Cell, b: Cell) -> None:
        """Add the columns between two corner cells to `written`."""
        x0, x1 = sorted((a[0] >> 4, b[0] >> 4))
        z0, z1 = sorted((a[2] >> 4, b[2] >> 4))
        self.written.update((x, z) for x in range(x0, x1 + 1) for z in range(z0, z1 + 1))
