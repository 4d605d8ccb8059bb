"""MagicaVoxel's .vox: models of coloured voxels, placed by a scene graph. Z is up in it."""

import io
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components import GameError
from game.builds.build import Build, checked_size
from game.editing.boxes import MAX_VOLUME

MAGIC = b"VOX "
BATCH = 1 << 18
"""Voxels placed at once, which bounds the memory that the arithmetic takes."""
MAX_NODES = 50_000
"""Chunks in the file, and visits to them: a group can be placed many times over."""
Ints = NDArray[np.int64]
_RAMP = (0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11)
DEFAULT_COLORS = [
    *list(product(range(255, -1, -0x33), repeat=3))[:-1],
    *(
        (level * r, level * g, level * b)
        for r, g, b in ((1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1))
        for level in _RAMP
    ),
]


class _Reader(io.BytesIO):
    def take(self, size: int) -> bytes:
        if size < 0 or len(data := self.read(size)) < size:
            raise EOFError
        return data

    def number(self) -> int:
        value: int = struct.unpack("<i", self.take(4))[0]
        return value

    def attributes(self) -> dict[bytes, bytes]:
        return {self.take(self.number()): self.take(self.number()) for _ in range(self.number())}


@dataclass(slots=True)
class _Node:
    children: list[int] = field(default_factory=list)
    model: int | None = None
    frame: dict[bytes, bytes] = field(default_factory=dict)
    layer: int = -1
    hidden: bool = False


@dataclass(slots=True)
class _Scene:
    sizes: list[Ints] = field(default_factory=list)
    voxels: list[NDArray[np.uint8]] = field(default_factory=list)
    nodes: dict[int, _Node] = field(default_factory=dict)
    hidden_layers: set[int] = field(default_factory=set)
    colors: list[Any] = field(default_factory=DEFAULT_COLORS.copy)


def read_vox(data: bytes) -> Build:
    scene = _read_chunks(data)
    parts = [
        (scene.voxels[model], partial(_placed, size=scene.sizes[model], turn=turn, shift=shift))
        for model, turn, shift in _instances(scene)
        if len(scene.voxels[model])
    ]
    if not parts:
        raise GameError("it has no voxels that can be seen.")
    if sum(len(voxels) for voxels, _ in parts) > MAX_VOLUME:
        raise GameError(f"it has more voxels than the limit of {MAX_VOLUME:,}.")
    corners = np.vstack([place(np.array([voxels.min(0), voxels.max(0)])) for voxels, place in parts])
    low = corners.min(axis=0)
    cells = np.zeros(checked_size(*corners.max(axis=0) - low + 1), np.uint8)
    for voxels, place in parts:
        for batch in np.split(voxels, range(BATCH, len(voxels), BATCH)):
            cells[tuple((place(batch) - low).T)] = batch[:, 3]
    return Build(cells, [None, *("#" + bytes(color[:3]).hex() for color in scene.colors[:255])])


def _placed(voxels: NDArray[np.uint8], size: Ints, turn: Ints, shift: Ints) -> Ints:
    """From rows of x, y, z and colour in a model, to rows of our x, y and z in the scene."""
    # A model turns about the corner nearest its middle. Doubling keeps the voxels' middles whole.
    x, y, z = ((2 * (voxels[:, :3] - size // 2) + 1) @ turn.T // 2 + shift).T
    return np.column_stack([x, z, -y])


def _read_chunks(data: bytes) -> _Scene:
    file, scene = _Reader(data), _Scene()
    if file.take(12)[8:] != b"MAIN":
        raise ValueError("it has no MAIN chunk")
    own, children = file.number(), file.number()
    file.take(own)
    main = _Reader(file.take(children))
    for _ in range(MAX_NODES):
        if main.tell() == children:
            return scene
        name, own, nested = main.take(4), main.number(), main.number()
        _read_chunk(scene, name, _Reader(main.take(own)))
        main.take(nested)
    raise GameError(f"it has more chunks than the limit of {MAX_NODES:,}.")


def _read_chunk(scene: _Scene, name: bytes, chunk: _Reader) -> None:
    if name == b"SIZE":
        scene.sizes.append(np.array([chunk.number() for _ in range(3)]))
    elif name == b"XYZI":
        scene.voxels.append(np.frombuffer(chunk.take(4 * chunk.number()), np.uint8).reshape(-1, 4))
    elif name == b"RGBA":
        scene.colors = np.frombuffer(chunk.take(1024), np.uint8).reshape(-1, 4).tolist()
    elif name in (b"nTRN", b"nGRP", b"nSHP", b"LAYR"):
        number, node = chunk.number(), _Node(hidden=chunk.attributes().get(b"_hidden") == b"1")
        if name == b"LAYR":
            scene.hidden_layers |= {number} if node.hidden else set()
            return
        # Of an animation, only the first frame is read.
        if name == b"nTRN":
            child, _, node.layer, frames = (chunk.number() for _ in range(4))
            node.children, node.frame = [child], chunk.attributes() if frames else {}
        elif name == b"nGRP":
            node.children = [chunk.number() for _ in range(chunk.number())]
        elif chunk.number():
            node.model = chunk.number()
        scene.nodes[number] = node


def _instances(scene: _Scene) -> Iterator[tuple[int, Ints, Ints]]:
    """Each model that shows, with its rotation and translation. With no graph, they stand in a row."""
    upright = np.eye(3, dtype=np.int64)
    if not scene.nodes:
        west = 0
        for model, size in enumerate(scene.sizes):
            yield model, upright, size // 2 + (west, 0, 0)
            west += size[0] + 1
        return
    waiting = [(0, upright, np.zeros(3, np.int64))]
    for _ in range(MAX_NODES):
        if not waiting:
            return
        number, turn, shift = waiting.pop()
        node = scene.nodes[number]
        if node.hidden or node.layer in scene.hidden_layers:
            continue
        if node.frame:
            shift = shift + turn @ np.array(node.frame.get(b"_t", b"0 0 0").split()).astype(np.int32)
            turn = turn @ _rotation(int(node.frame.get(b"_r", b"4")))
        if node.model is not None:
            yield node.model, turn, shift
        waiting += [(child, turn, shift) for child in node.children[::-1]]
        if len(waiting) > MAX_NODES:
            break
    raise GameError(f"its scene has more parts than the limit of {MAX_NODES:,}.")


def _rotation(packed: int) -> Ints:
    """Two bits each say where the 1 is in the first two rows, and three bits give the rows' signs."""
    first, second = packed & 3, packed >> 2 & 3
    if sorted({first, second, 3 - first - second}) != [0, 1, 2]:
        raise ValueError("a rotation makes no sense")
    signs = np.array([[-1 if packed >> bit & 1 else 1] for bit in (4, 5, 6)])
    rotation: Ints = np.eye(3, dtype=np.int64)[[first, second, 3 - first - second]] * signs
    return rotation
