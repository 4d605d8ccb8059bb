"""Two lists of runs of quads that are being tested together, and the quads that have been found to show."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from systems.core.kernel import helper
from systems.rendering.culling import COUNT, Ints

Words = NDArray[np.uint32]
"""The quads of a pool, [quad, word]."""


class Sifting(NamedTuple):
    """Each field is indexed first by the list."""

    runs: tuple[Ints, Ints]
    tested: Ints
    """How many of its runs."""
    kept: Ints
    """The numbers in the pool of the quads that show."""
    kept_count: Ints


def new_sifting(first: Ints, second: Ints) -> Sifting:
    runs = np.ascontiguousarray(first), np.ascontiguousarray(second)
    kept = np.empty((2, max(first[COUNT].sum(), second[COUNT].sum())), np.int32)
    return Sifting(runs, np.zeros(2, np.int32), kept, np.zeros(2, np.int32))


def kept_of(sifting: Sifting, kind: int) -> Ints:
    return sifting.kept[kind, : sifting.kept_count[kind]]


@helper
def keep(sifting: Sifting, kind: int, number: int) -> None:
    sifting.kept[kind, sifting.kept_count[kind]] = number
    sifting.kept_count[kind] += 1
