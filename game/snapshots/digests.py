"""A digest: a short hash of the state of a world, which is the same in any process if the state is.

It is made from a *canonical form*, in which whatever is only an accident of history is left out: the order of
a set or a dict, and the numbers that blocks and entities were given.
Light and the built-in systems' own fields follow from the rest, and are left out too.
"""

from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from enum import Enum
from hashlib import blake2b
from numbers import Number
from typing import Any

import numpy as np
from msgspec import Raw
from msgspec.msgpack import encode
from numpy.typing import NDArray

from components import Chunk
from components.content.states import BlockState
from components.entities.identity import Identity
from components.signals import TIMER_MASK
from components.voxels.grid import SIZE
from game.engine.simulation import Simulation
from game.snapshots.columns import ColumnState
from game.snapshots.errors import SnapshotError
from game.snapshots.layouts import Form, layout_of
from game.snapshots.roots import SERVICE, STORAGE, SYSTEM, WORLD, is_built_in
from game.snapshots.section_hashes import section_hashes
from game.snapshots.snapshot import Snapshot, take

DIGEST_BYTES = 16
WORLD_FIELDS = ("clock", "random", "rules", "weather", "spawn_point")
_PACKABLE_INTS = range(-(2**63), 2**64)


def digest(subject: Simulation | Snapshot) -> str:
    """32 hexadecimal digits that stand for the state of a simulation, now or when a snapshot was taken."""
    snapshot = subject if isinstance(subject, Snapshot) else take(subject, with_file=False)
    total = blake2b(digest_size=DIGEST_BYTES)
    for _, packed in parts_of(snapshot):
        total.update(packed)
    return total.hexdigest()


def differences(one: Snapshot, other: Snapshot) -> list[str]:
    """What makes two digests differ, such as `the Position of entity 12`. It is empty if they are equal."""
    ones, others = list(parts_of(one)), list(parts_of(other))
    if [packed for _, packed in ones] == [packed for _, packed in others]:
        return []
    ours, theirs = dict(ones), dict(others)
    return [name for name in ours | theirs if ours.get(name) != theirs.get(name)]


def parts_of(snapshot: Snapshot) -> Iterator[tuple[str, bytes]]:
    """Each part of the state, in a fixed order: a name for a person to read, and its canonical form."""
    try:
        for name, form in _CanonicalForms(snapshot).parts():
            yield name, encode(form)
    except RecursionError:
        raise SnapshotError("a value is nested too deeply to be compared") from None


class _CanonicalForms:
    """Turns the values in one snapshot into nested lists of plain values."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._mementos = snapshot.mementos
        roots = snapshot.roots
        self._root_names = {id(root): name for name, root in (roots.fixed | roots.state).items()}
        self._met: dict[int, tuple[int, object]] = {}
        """By `id`, each object of this part so far, after its number. It is described only once."""
        self._within_values = 0
        self._section_hashes = section_hashes(snapshot.content)

    def parts(self) -> Iterator[tuple[str, Any]]:
        snapshot, roots = self._snapshot, self._snapshot.roots.state
        world = self._mementos.fields_of(roots[WORLD])
        for name in WORLD_FIELDS:
            yield f"world.{name}", self._part(world[name])
        yield "the mods' settings", self._part(snapshot.settings)
        yield "the systems that are switched off", sorted(snapshot.switched_off)
        for name, root in sorted(roots.items()):
            if name.startswith((STORAGE, SERVICE)) or (
                name.startswith(SYSTEM) and not is_built_in(type(root))
            ):
                self._met.clear()
                yield f"the {name}", [name, self._contents(root)]
        yield from self._entities()
        yield from self._columns()

    def _entities(self) -> Iterator[tuple[str, Any]]:
        for entity, components in self._snapshot.entities.items():
            if Chunk in components and len(components) == 1:
                continue
            yield f"entity {entity}", entity in self._snapshot.deleted
            described = [
                (kind.__name__, self._part(component))
                for kind, component in components.items()
                if kind is not Identity and kind is not Chunk
            ]
            for name, form in sorted(described, key=encode):
                yield f"the {name} of entity {entity}", form

    def _columns(self) -> Iterator[tuple[str, Any]]:
        fields_of = self._mementos.fields_of
        for key, chunk in sorted((self._snapshot.unloaded_columns | self._snapshot.columns).items()):
            yield from self._column(fields_of(chunk), f"at x = {key[0] * SIZE}, z = {key[1] * SIZE}")

    def _column(self, column: ColumnState, place: str) -> Iterator[tuple[str, Any]]:
        """Whatever is empty is left out, so that merely looking at some air changes nothing."""
        key = [int(coordinate) for coordinate in column.key]
        sections = self._section_hashes.of(column.blocks)
        if any(sections):
            yield f"the blocks of the column {place}", [key, sections]
        for cell, data in sorted(column.data.items()):
            fields = self._mementos.fields_of(data)
            if fields["inventory"] is not None or self._mementos.fields_of(fields["values"]):
                yield f"the data of the block at {cell}", [self._of(cell), self._part(data)]
        if column.updates or column.written_boxes or column.ticked_at is not None:
            pending = column.updates, column.written_boxes, column.ticked_at
            yield f"the pending updates of the column {place}", [key, self._part(pending)]
        for section, signals in sorted(column.signals.items()):
            if signals.any():
                yield f"the circuits of the column {place}", [key, section, _without_timing(signals)]

    def _part(self, value: Any) -> Any:
        self._met.clear()
        return self._of(value)

    def _of(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind is str or kind is bool:
            return value
        if kind is float:  # 1.0 equals 1, and -0.0 equals 0.
            return self._of(int(value)) if value.is_integer() else value
        if kind is int:
            return value if value in _PACKABLE_INTS else hex(value)
        if kind is tuple:
            return [self._of(each) for each in value]
        if name := self._root_names.get(id(value)):
            return ["root", name]
        return self._contents(value)

    def _contents(self, value: Any) -> Any:
        layout = layout_of(type(value))
        if layout is None or layout.form is Form.OUTSIDE:
            return getattr(value, "__qualname__", type(value).__name__)
        if layout.form is Form.CONSTANT:
            return self._constant(value)
        contents = self._mementos.contents_of(value, layout)
        if layout.write is None or layout.form is Form.VECTOR:
            return self._describe_value(type(value), layout.form, contents)
        if id(value) in self._met:
            return ["again", self._met[id(value)][0]]
        self._met[id(value)] = len(self._met), value
        described = self._describe(type(value), layout.form, contents)
        if self._within_values:
            del self._met[id(value)]
        return described

    def _describe_value(self, kind: type, form: Form, contents: Any) -> Any:
        """For one that counts only by what it holds, such as a stack. Sharing its parts means nothing."""
        self._within_values += 1
        described = self._describe(kind, form, contents)
        self._within_values -= 1
        return described

    def _sorted(self, members: Iterable[Any]) -> list[Any]:
        """The members of a set, or the keys of a dict, in an order that depends only on what they are."""
        return sorted(members, key=lambda member: encode(self._outline(member)))

    def _outline(self, value: Any) -> Any:
        """As `_of`, but without whatever can change inside the value, which might lead anywhere."""
        layout = layout_of(type(value))
        if layout is None or layout.form not in (Form.RECORD, Form.SEQUENCE):
            return self._of(value)
        inside = layout.inside(self._mementos.contents_of(value, layout))
        return [type(value).__name__, [self._outline(each) for each in inside if not _can_change(each)]]

    def _describe(self, kind: type, form: Form, contents: Any) -> Any:
        match form:
            case Form.RECORD:
                return [kind.__name__, [(name, self._of(field)) for name, field in sorted(contents.items())]]
            case Form.SEQUENCE | Form.VECTOR:
                return [self._of(each) for each in contents]
            case Form.SET:
                return ["set", [self._of(each) for each in self._sorted(contents)]]
            case Form.MAPPING:
                return ["dict", [self._of((key, contents[key])) for key in self._sorted(contents)]]
            case Form.ARRAY if contents.dtype != object:
                little_endian = contents.astype(contents.dtype.newbyteorder("<"))
                return [little_endian.dtype.str, contents.shape, little_endian.tobytes()]
            case Form.ARRAY:
                return self._of(contents.tolist())
            case Form.COLUMN:
                return ["column", self._of(contents.key)]
        return [kind.__name__, self._of(contents)]

    def _constant(self, value: Any) -> Any:
        if isinstance(value, Enum):
            return self._of(value.value)
        if isinstance(value, np.generic):
            return self._of(value.item())
        if isinstance(value, str):
            return value[:]
        if isinstance(value, bytes | Raw):
            return bytes(value)
        if isinstance(value, BlockState):
            return ["block", value.key]
        if names := getattr(value, "__struct_fields__", None):
            return [self._of(getattr(value, name)) for name in names]
        return (
            repr(value)
            if isinstance(value, Number | date | time | timedelta | range)
            else type(value).__name__
        )


def _can_change(value: object) -> bool:
    layout = layout_of(type(value))
    return layout is not None and layout.write is not None


def _without_timing(signals: NDArray[np.int64]) -> bytes:
    """A hash that says only whether each timer runs. Its count is brought up to date whenever a save is."""
    is_running = signals & TIMER_MASK > 0
    return blake2b((signals & ~TIMER_MASK | is_running).astype("<i8").data).digest()
