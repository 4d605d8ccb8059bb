"""Blocks that have become moving entities, such as falling sand or a lit explosive."""

from dataclasses import dataclass

from components.checked import Checked


@dataclass(slots=True)
class LooseBlock(Checked):
    """A body that is drawn as a block. With no `Fuse`, it becomes that block again where it lands."""

    block: str


@dataclass(slots=True)
class Fuse(Checked):
    """An entity that will explode. Its `power` is about the radius of its crater in soft ground."""

    seconds: float = 4.0
    power: float = 4.0
