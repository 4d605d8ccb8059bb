"""Seeded noise that is safe on any thread, and the one place that touches opensimplex.

Its public array functions start threads of their own, and can abort the process when several
workers call them. So the kernels here call the private functions for single points.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from systems.core.kernel import helper, kernel
from systems.core.kernel_cache import without_numbas_cache

with without_numbas_cache():
    from opensimplex.internals import _init, _noise2, _noise3

Floats = NDArray[np.float64]
Table = NDArray[np.int64]


class Field(NamedTuple):
    """One kind of noise: octaves that each have half the size and half the strength of the last."""

    wavelength: float
    octaves: int = 1
    squash: float = 1.0
    """How much faster it changes with height than across."""


class Noise:
    """Several independent fields, sampled together on a grid. Values stay between -1 and 1."""

    def __init__(self, seed: int, salt: str, fields: Sequence[Field]) -> None:
        self.permutation, self.gradients = _init(seed)
        # Noise is 0 at the origin for every seed, so each field starts somewhere else.
        random = Random(f"{seed} {salt}")
        self.fields = np.array([(*field, random.random() * 256, random.random() * 256) for field in fields])

    def sheet(self, x: int, z: int, step: int, count: int) -> Floats:
        """[field, z, x], for `count` x `count` points that are `step` blocks apart."""
        values = np.empty((len(self.fields), count, count))
        _fill_sheet(values, self.fields, self.permutation, x, z, step)
        return values

    def volume(self, x: int, z: int, step: int, count: int, layers: int) -> Floats:
        """[field, y, z, x], from y = 0 upwards. Only the first octave is used."""
        values = np.empty((len(self.fields), layers, count, count))
        _fill_volume(values, self.fields, self.permutation, self.gradients, x, z, step)
        return values


@kernel
def _fill_sheet(values: Floats, fields: Floats, permutation: Table, x: int, z: int, step: int) -> None:
    for field in range(len(fields)):
        for row in range(values.shape[1]):
            for column in range(values.shape[2]):
                u = (x + column * step) / fields[field, 0] + fields[field, 3]
                v = (z + row * step) / fields[field, 0] + fields[field, 4]
                total, weight, weights = 0.0, 1.0, 0.0
                for _ in range(int(fields[field, 1])):
                    total += weight * _noise2(u, v, permutation)
                    u, v, weights, weight = u * 2, v * 2, weights + weight, weight / 2
                values[field, row, column] = total / weights


@kernel
def _fill_volume(
    values: Floats, fields: Floats, permutation: Table, gradients: Table, x: int, z: int, step: int
) -> None:
    for field in range(len(fields)):
        for layer in range(values.shape[1]):
            for row in range(values.shape[2]):
                for column in range(values.shape[3]):
                    u = (x + column * step) / fields[field, 0] + fields[field, 3]
                    v = (z + row * step) / fields[field, 0] + fields[field, 4]
                    up = layer * step * fields[field, 2] / fields[field, 0]
                    values[field, layer, row, column] = _noise3(u, up, v, permutation, gradients)


@helper
def scramble(value: int) -> int:
    """31 well-mixed bits from any number. Calling it on its own result gives a stream of them."""
    mixed = (value ^ value >> 31) * 0x2545F4914F6CDD1D + 0x1F83D9ABFB41BD6B
    mixed = (mixed ^ mixed >> 29) * 0x5851F42D4C957F2D
    return mixed >> 32 & 0x7FFFFFFF


@helper
def chance_at(seed: int, x: int, z: int) -> int:
    """31 random bits that depend only on a seed and a place."""
    return scramble(seed + x * 0x3C6EF372FE94F82B + z * 0x510E527FADE682D1)
