"""A snapshot, or a single value, as plain data that MessagePack can hold and another process can read."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
import numpy as np

from components import Chunk, ContentChanged
from components.events.builtin import ColumnEdited
from game.engine.simulation import Simulation
from game.snapshots.column_decoding import ids_of
from game.snapshots.decoding import Decoder, refusing_damage
from game.snapshots.encoding import Encoder
from game.snapshots.errors import SnapshotError
from game.snapshots.known import KnownNames, name_of
from game.snapshots.layouts import layout_of
from game.snapshots.limits import check_limits
from game.snapshots.mementos import Mementos
from game.snapshots.roots import BLOCKS, STORAGE, SYSTEM, UNLOADED, WORLD, Roots, roots_of
from game.snapshots.snapshot import Entities, Snapshot
from systems import PowerSystem

FORMAT = 1
MAX_ENTITY_ID = 1 << 53


class _Data(msgspec.Struct):
    """The top level of a snapshot's data. `tags.py` describes the values inside."""

    format: int
    palette: list[str]
    """The key of each block id."""
    table: list[Any]
    roots: dict[str, Any]
    """A row, like those of the table, for each root."""
    entities: list[tuple[int, list[tuple[Any, str]]]]
    """Each component is followed by the class that it is filed under, if that is not its own."""
    deleted: list[int]
    next_entity: int
    settings: dict[str, bool | int | float | str]
    switched_off: list[str]


def to_data(snapshot: Snapshot) -> dict[str, Any]:
    """Of a world that has a file, this holds only what is loaded. It is safe on any thread."""
    encoder = Encoder(snapshot.roots, snapshot.mementos, snapshot.content)
    with _refusing_depth():
        roots = {
            name: encoder.row(root, layout)
            for name, root in snapshot.roots.state.items()
            if (layout := layout_of(type(root)))
        }
        entities = [
            (
                entity,
                [
                    (encoder.encode(each), "" if type(each) is kind else name_of(kind))
                    for kind, each in parts.items()
                ],
            )
            for entity, parts in snapshot.entities.items()
        ]
    data = _Data(
        FORMAT,
        [state.key for state in snapshot.content.states],
        encoder.table,
        roots,
        entities,
        sorted(snapshot.deleted),
        snapshot.next_entity,
        snapshot.settings,
        sorted(snapshot.switched_off),
    )
    return msgspec.structs.asdict(data)


def from_data(data: Any, simulation: Simulation, *, world_only: bool = False) -> Snapshot:
    """A snapshot that can be restored into a simulation. Raises `SnapshotError` for data that is not one.

    A system that only the data has is ignored, and one that only the simulation has starts afresh.
    `world_only` is for data from another version or other mods: every system starts afresh, and a component
    that cannot be built is dropped. Blocks that no mod here defines are added to the content as placeholders.
    """
    return _from_data(data, simulation, KnownNames(simulation), world_only)


def moved_to(simulation: Simulation, snapshot: Snapshot) -> Snapshot:
    """The same snapshot, for another simulation in this process."""
    names = KnownNames(simulation, trusted=snapshot.mementos.classes())
    return _from_data(to_data(snapshot), simulation, names, world_only=False)


def _from_data(data: Any, simulation: Simulation, names: KnownNames, world_only: bool) -> Snapshot:
    content = simulation.world.content
    with refusing_damage():
        parts = msgspec.convert(data, _Data)
        if parts.format != FORMAT:
            raise SnapshotError(f"it is a snapshot of format {parts.format}, and this game reads {FORMAT}")
        roots = roots_of(simulation)
        decoder = Decoder(parts.table, roots, names, content)
        decoder.is_lenient = world_only
        known_states = len(content.states)
        ids = decoder.block_ids = ids_of(parts.palette, content)
        if len(content.states) != known_states:
            simulation.world.events.emit(ContentChanged())
        if not np.array_equal(ids, np.arange(len(ids))):
            parts.roots.pop(SYSTEM + PowerSystem.__name__, None)  # Its board has ids, and can be made again.
        _decode_roots(decoder, roots, parts.roots, world_only)
        entities = _decode_entities(decoder, names, parts, world_only)
        decoder.finish()
        snapshot = Snapshot(
            roots,
            decoder.mementos,
            entities,
            frozenset(entities.keys() & parts.deleted),
            parts.next_entity,
            parts.settings,
            frozenset(parts.switched_off),
            content,
        )
        _check(snapshot)
    return snapshot


class ValueCodec:
    """Encodes and decodes single values, such as components, events and actions, for one simulation."""

    def __init__(self, simulation: Simulation) -> None:
        self._roots = roots_of(simulation)
        self._names = KnownNames(simulation)
        self._content = simulation.world.content
        self._encoder = Encoder(self._roots, Mementos(), self._content)

    def encode(self, value: object) -> Any:
        """Plain data for a value as it is now. None, a bool, a number, a string and bytes are their own."""
        try:
            with _refusing_depth():
                encoded = self._encoder.encode(value)
        finally:
            table = self._encoder.take_table()
        return [encoded, table] if isinstance(encoded, list) else encoded

    def decode(self, data: Any) -> Any:
        """A new value. Raises `SnapshotError`."""
        with refusing_damage():
            encoded, table = data if isinstance(data, list | tuple) else (data, [])
            decoder = Decoder(table, self._roots, self._names, self._content)
            value = decoder.decode(encoded)
            decoder.finish()
        return value


@contextmanager
def _refusing_depth() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise SnapshotError("a value is nested too deeply to be written as data") from None


def _decode_roots(decoder: Decoder, roots: Roots, rows: dict[str, Any], world_only: bool) -> None:
    # A mod's storage comes before its systems, so that what they share is found in the storage.
    for name, root in roots.state.items():
        is_world = name in (WORLD, BLOCKS, UNLOADED) or name.startswith(STORAGE)
        if name not in rows or (world_only and not is_world):
            continue
        if not name.startswith(SYSTEM) or rows[name][1] == name_of(type(root)):
            decoder.decode_root(root, rows[name])


def _decode_entities(decoder: Decoder, names: KnownNames, parts: _Data, world_only: bool) -> Entities:
    entities: Entities = {}
    for entity, components in parts.entities:
        entities[entity] = {}
        for encoded, alias in components:
            with suppress(*[SnapshotError] * world_only), refusing_damage():
                component = decoder.decode(encoded)
                entities[entity][names.find_class(alias) if alias else type(component)] = component
    return dict(sorted(entities.items()))


def _check(snapshot: Snapshot) -> None:
    """Raises unless the columns and the entities agree with each other."""
    fields_of = snapshot.mementos.fields_of
    if not (
        0 <= max(snapshot.entities, default=0) < snapshot.next_entity < MAX_ENTITY_ID and snapshot.tick >= 0
    ):
        raise ValueError("its counters are out of range")
    for key, chunk in (*snapshot.unloaded_columns.items(), *snapshot.columns.items()):
        if type(chunk) is not Chunk or fields_of(chunk).key != key:
            raise ValueError(f"the column {key} is not a column")
    for low, high in fields_of(fields_of(snapshot.roots.state[BLOCKS])["_edits"]).values():
        check_limits(ColumnEdited, {"low": low, "high": high})
    with_chunks = {entity: id(parts[Chunk]) for entity, parts in snapshot.entities.items() if Chunk in parts}
    if with_chunks != {chunk.entity: id(chunk) for chunk in snapshot.columns.values()}:
        raise ValueError("its columns and their entities differ")
