"""What a guest's systems have in common."""

import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import msgspec
from PIL import Image

from components import GameError, ItemStack
from components.events.builtin import one_line
from game.modding.registry import ModRegistry
from game.network.protocol.link import Link
from game.network.protocol.messages import Stack
from systems import System

_NONSENSE = (
    struct.error,
    *(GameError, ValueError, TypeError, LookupError, ArithmeticError, OSError, EOFError, RuntimeError),
    *(msgspec.DecodeError, zlib.error, zipfile.BadZipFile, Image.DecompressionBombError, SyntaxError),
)


class Disconnected(GameError):
    """The visit is over. The text tells the player why."""


@dataclass(slots=True)
class Host:
    """A service: the way to the host, and what it has said that belongs to no entity."""

    link: Link
    player: int
    states: list[str]
    """What each of its block ids stands for."""
    registry: ModRegistry
    roster: list[str] = field(default_factory=list)


@contextmanager
def distrusting() -> Iterator[None]:
    """A message can have the right types and still make no sense. That ends the visit, and not the game."""
    try:
        yield
    except Disconnected:
        raise
    except _NONSENSE as error:
        raise Disconnected(one_line(f"The host sent something that makes no sense: {error}")) from error


class Mirror(System):
    """A system that acts on the host's messages, which reach it as events."""

    def process(self, dt: float) -> None:
        with distrusting():
            self.follow(dt)

    def follow(self, dt: float) -> None:
        raise NotImplementedError


def item_stack(stack: Stack | None) -> ItemStack | None:
    return ItemStack(stack.item, stack.count, {"wear": stack.wear} if stack.wear else {}) if stack else None
