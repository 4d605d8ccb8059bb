"""Typed events, and the queues that carry them from one system to another."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from components.grid import Cell, ColumnKey
from components.inventory import ItemStack

E = TypeVar("E")


class Reader(Generic[E]):
    """One listener's queue. Iterating takes each waiting event once, in order."""

    def __init__(self) -> None:
        self.queue: deque[E] = deque()

    def __iter__(self) -> Iterator[E]:
        while self.queue:
            yield self.queue.popleft()


class Events:
    """Delivers each event to the readers of its type. Any object can be an event."""

    def __init__(self) -> None:
        # Weak, so that the queue of a system that has gone does not grow for ever.
        self._readers: defaultdict[type, WeakSet[Reader[Any]]] = defaultdict(WeakSet)

    def reader(self, kind: type[E]) -> Reader[E]:
        """A queue of the events of `kind`, or a subclass, from now on."""
        reader = Reader[E]()
        self._readers[kind].add(reader)
        return reader

    def emit(self, event: object) -> None:
        for kind in type(event).__mro__:
            for reader in self._readers.get(kind, ()):
                reader.queue.append(event)


@dataclass(slots=True, frozen=True)
class ColumnLoaded:
    """A column's blocks can now be read."""

    key: ColumnKey


@dataclass(slots=True, frozen=True)
class ColumnUnloaded:
    """A column has left the world."""

    key: ColumnKey


@dataclass(slots=True, frozen=True)
class ColumnEdited:
    """Blocks changed in one column, all of them between `low` and `high` inclusive."""

    key: ColumnKey
    low: Cell
    high: Cell


@dataclass(slots=True, frozen=True)
class ColumnLit:
    """A column has its first light, or light changed in it or right beside it."""

    key: ColumnKey
    by_edit: bool


@dataclass(slots=True, frozen=True)
class ColumnMeshed:
    """A chunk entity has a new `ChunkMesh`."""

    key: ColumnKey
    by_edit: bool


@dataclass(slots=True, frozen=True)
class BlockBroken:
    """A block was broken, by an entity if `actor` is one."""

    cell: Cell
    block: str
    actor: int | None


@dataclass(slots=True, frozen=True)
class BlockPlaced:
    """A block was placed, by an entity if `actor` is one."""

    cell: Cell
    block: str
    actor: int | None


@dataclass(slots=True, frozen=True)
class ItemPickedUp:
    """A player took items from the ground."""

    player: int
    stack: ItemStack


@dataclass(slots=True, frozen=True)
class Notice:
    """A line of text for the player to read."""

    text: str
    warning: bool = False


@dataclass(slots=True, frozen=True)
class Damaged:
    """An entity lost health."""

    entity: int
    points: float
