"""Terrain from a mod's plain function."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from components import Content
from components.voxels.grid import HEIGHT, SIZE, ColumnKey, around
from game.worldgen.generator import PLAIN_LEVEL
from game.worldgen.noise import Field, Floats, Noise

STEP = 4
"""3D noise is sampled this many blocks apart, and interpolated."""
SPAWN_SEARCH = 8
"""Columns from the origin."""


class NewColumn:
    """A column of air for a generator to fill. It is on a worker thread: leave esper and the world alone."""

    x: int
    z: int
    """The world coordinates of `blocks[0, :, 0]`."""
    seed: int
    blocks: NDArray[np.uint16]
    """Block ids, indexed [x, y, z]."""

    def __init__(self, key: ColumnKey, seed: int, content: Content) -> None:
        self.x, self.z, self.seed = key[0] * SIZE, key[1] * SIZE, seed
        self.blocks = np.zeros((HEIGHT, SIZE, SIZE), np.uint16).transpose(2, 0, 1)
        self._content = content

    def id(self, name: str) -> int:
        """The number to put in `blocks` for a block."""
        return self._content.block(name).id

    def noise2(self, wavelength: float, octaves: int = 1, salt: str = "") -> Floats:
        """Smooth noise from -1 to 1, indexed [x, z], that joins across columns. Each `salt` differs."""
        noise = _noise(self.seed, salt, Field(float(wavelength), octaves))
        values: Floats = noise.sheet(self.x, self.z, 1, SIZE)[0].T
        return values

    def noise3(self, wavelength: float, squash: float = 1.0, salt: str = "") -> Floats:
        """The same, indexed [x, y, z]. It changes `squash` times faster with height."""
        noise = _noise(self.seed, salt, Field(float(wavelength), 1, squash))
        coarse = noise.volume(self.x, self.z, STEP, SIZE // STEP + 1, HEIGHT // STEP + 1)[0]
        fine: Floats = np.einsum("yzx,Xx,Zz,Yy->XYZ", coarse, _ACROSS, _ACROSS, _UP, optimize=True)
        return fine


def _interpolation(length: int) -> Floats:
    """The matrix that stretches samples `STEP` apart to one for each block."""
    weights: Floats = 1 - np.abs(np.arange(length)[:, None] / STEP - np.arange(length // STEP + 1))
    return weights.clip(min=0)


_ACROSS, _UP = _interpolation(SIZE), _interpolation(HEIGHT)


@lru_cache(maxsize=64)
def _noise(seed: int, salt: str, field: Field) -> Noise:
    if field.wavelength <= 0 or field.octaves < 1:
        raise ValueError("noise needs a wavelength above 0 and at least one octave")
    return Noise(seed, f"{salt} {field}", [field])


class CustomGenerator:
    """A `Generator` made from `fill(column)`."""

    def __init__(
        self, fill: Callable[[NewColumn], object], version: int, seed: int, content: Content
    ) -> None:
        self.version = version
        self._fill, self._seed, self._content = fill, seed, content

    def column(self, key: ColumnKey) -> NDArray[np.uint16]:
        column = NewColumn(key, self._seed, self._content)
        self._fill(column)
        ids = np.asarray(column.blocks, np.uint16).transpose(1, 2, 0)
        if ids.shape != (HEIGHT, SIZE, SIZE) or ids.max() >= len(self._content.states):
            raise ValueError("column.blocks must stay 16 x 256 x 16, and hold only numbers from column.id")
        return ids

    def spawn_point(self) -> glm.dvec3:
        """On top of the solid block nearest the origin that has open sky over it."""
        for x, z in sorted(around((0, 0), SPAWN_SEARCH), key=lambda key: key[0] ** 2 + key[1] ** 2):
            stack = self.column((x, z))[:, SIZE // 2, SIZE // 2]
            filled = stack.nonzero()[0]
            if len(filled) and self._content.states[stack[filled[-1]]].solids:
                return glm.dvec3(x * SIZE + SIZE // 2 + 0.5, int(filled[-1]) + 1, z * SIZE + SIZE // 2 + 0.5)
        return glm.dvec3(0.5, PLAIN_LEVEL, 0.5)
