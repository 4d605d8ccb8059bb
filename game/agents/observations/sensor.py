"""What all sensors have in common: each turns a world and a player into a few named arrays."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from systems.core.world import World

Observation = dict[str, NDArray[Any]]


class Field(NamedTuple):
    """One array of an observation. These are also the arguments of Gymnasium's `Box`, in order."""

    low: float
    high: float
    shape: tuple[int, ...]
    dtype: type[Any]


class Sensor(Protocol):
    """Observing never changes a world, and the result depends only on the state that the world is in."""

    @property
    def fields(self) -> Mapping[str, Field]:
        """The arrays that `observe` gives."""

    def observe(self, world: World, player: int) -> Observation:
        """New arrays, which are the caller's to keep."""
