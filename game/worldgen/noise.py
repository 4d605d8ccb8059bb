"""Fractal simplex noise, seeded and safe on any thread.

Simplex noise is a smooth random function of position, with bumps of about one size: its wavelength.
Fractal noise (fractional Brownian motion) adds up several octaves of it, each with half the wavelength
and half the amplitude of the one before, so that large hills carry small ones.

This is the only module that uses opensimplex. That library's public array functions start threads of
their own, and can abort the process when several workers call them. So the kernels here call its private
functions for single points.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from systems.core.kernel import kernel
from systems.core.kernel_cache import without_numbas_cache

with without_numbas_cache():
    from opensimplex.internals import _init, _noise2, _noise3

Floats = NDArray[np.float64]
Table = NDArray[np.int64]

# The columns of `Noise.fields`: a `Field`'s three values, and then its offset in wavelengths.
WAVELENGTH, OCTAVES, SQUASH, OFFSET_X, OFFSET_Z = range(5)
MAX_OFFSET = 256


class Field(NamedTuple):
    """The settings of one noise field: one quantity, such as temperature, that varies across the world.

    Its `repr` seeds the noise that mods ask for, so renaming the class or a value changes their terrain.
    """

    wavelength: float
    """The size of the first octave's bumps, in blocks."""
    octaves: int = 1
    squash: float = 1.0
    """How much faster 3D noise changes vertically than horizontally."""


class Noise:
    """Several independent fields, sampled together on a grid. Values stay between -1 and 1."""

    def __init__(self, seed: int, salt: str, fields: Sequence[Field]) -> None:
        self.permutation, self.gradients = _tables(seed)
        # Noise is 0 at the origin for every seed, so each field is moved by a random offset.
        random = Random(f"{seed} {salt}")
        self.fields = np.array(
            [(*field, random.random() * MAX_OFFSET, random.random() * MAX_OFFSET) for field in fields]
        )

    def sample_2d(self, x: int, z: int, step: int, count: int) -> Floats:
        """Values indexed [field, z, x], at `count` x `count` points `step` blocks apart, from x, z."""
        values = np.empty((len(self.fields), count, count))
        _fill_2d(values, self.fields, self.permutation, x, z, step)
        return values

    def sample_3d(self, x: int, z: int, step: int, count: int, layers: int) -> Floats:
        """Values indexed [field, y, z, x], on `layers` such grids from y = 0 up. It uses only one octave."""
        values = np.empty((len(self.fields), layers, count, count))
        _fill_3d(values, self.fields, self.permutation, self.gradients, x, z, step)
        return values


@lru_cache(maxsize=8)
def _tables(seed: int) -> tuple[Table, Table]:
    """The permutation and the gradients, which all the noise of one seed shares."""
    permutation, gradients = _init(seed)
    return permutation, gradients


@lru_cache(maxsize=64)
def shared_noise(seed: int, salt: str, field: Field) -> Noise:
    """The one field that a mod asks for, which is set up only once."""
    if field.wavelength <= 0 or field.octaves < 1:
        raise ValueError("noise needs a wavelength above 0 and at least one octave")
    return Noise(seed, f"{salt} {field}", [field])


@kernel
def _fill_2d(values: Floats, fields: Floats, permutation: Table, x: int, z: int, step: int) -> None:
    for field in range(len(fields)):
        for row in range(values.shape[1]):
            for column in range(values.shape[2]):
                u = (x + column * step) / fields[field, WAVELENGTH] + fields[field, OFFSET_X]
                v = (z + row * step) / fields[field, WAVELENGTH] + fields[field, OFFSET_Z]
                total = 0.0
                total_amplitude = 0.0
                amplitude = 1.0
                for _ in range(int(fields[field, OCTAVES])):
                    total += amplitude * _noise2(u, v, permutation)
                    total_amplitude += amplitude
                    amplitude /= 2
                    u, v = u * 2, v * 2
                values[field, row, column] = total / total_amplitude


@kernel
def _fill_3d(
    values: Floats, fields: Floats, permutation: Table, gradients: Table, x: int, z: int, step: int
) -> None:
    for field in range(len(fields)):
        for layer in range(values.shape[1]):
            for row in range(values.shape[2]):
                for column in range(values.shape[3]):
                    u = (x + column * step) / fields[field, WAVELENGTH] + fields[field, OFFSET_X]
                    v = (z + row * step) / fields[field, WAVELENGTH] + fields[field, OFFSET_Z]
                    up = layer * step * fields[field, SQUASH] / fields[field, WAVELENGTH]
                    values[field, layer, row, column] = _noise3(u, up, v, permutation, gradients)
