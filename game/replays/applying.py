"""Making recorded changes again, and giving back the columns that a recording holds.

Once a bug has been mended, a replay no longer goes as the recording did. So a change to an entity or a column
that is not there is passed over, and the rest are still made.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import esper
import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from components import BlockData, Body, Chunk, GameError, Intent
from components.checked import finite_vector
from components.chunk import AIR, OPEN_SKY
from components.ecs import all_entities, next_entity_id, set_next_entity_id
from components.signals import SIGNAL_LIMIT
from components.voxels.grid import HEIGHT, SIZE, Cell, ColumnKey
from components.voxels.sections import Sections
from game.engine.columns import UnsavedColumns
from game.engine.simulation import Simulation
from game.replays import changes as change
from game.replays.changes import STEERING_FIELDS, Arrival, Change, Record
from game.replays.provenance import printable
from game.replays.watches import component_name
from game.snapshots import ValueCodec
from game.snapshots.limits import check_limits
from systems.core.queries import invalidate_sleepers

BAD_DATA = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RuntimeError, GameError)
MAX_LOADED_COLUMNS = 50_000
MAX_LOST_REASONS = 100


class BadChange(ValueError):
    """A recorded change makes no sense."""


class Applier:
    """Applies the changes of one record at a time, with the world active. It is also the `ColumnSource`.

    A column that the recording does not hold comes from `unrecorded`, which also keeps those that unload.
    If it `is_lenient`, as for a recording with other mods, a change that cannot be made is left out.
    """

    simulation: Simulation
    codec: ValueCodec
    """These are set later, because a simulation needs its source of columns first."""

    def __init__(self, unrecorded: UnsavedColumns, is_lenient: bool) -> None:
        self._is_lenient = is_lenient
        self.unrecorded = unrecorded
        self.block_ids: NDArray[np.uint16] = np.zeros(0, np.uint16)
        """This game's id for each recorded one."""
        self.lost: dict[str, None] = {}
        """Why some changes are missing, each reason once."""
        self._arrays: dict[int, bytes] = {}
        self._arrivals = defaultdict[ColumnKey, deque[Arrival]](deque)
        self._departures: deque[list[Change]] = deque()
        self._arriving: dict[ColumnKey, list[Change]] = {}
        self._renumbered: dict[int, int] = {}
        """The entities whose recorded ids had been taken by others."""

    def begin(self, record: Record, arrays: dict[int, bytes]) -> None:
        """Each array is taken out as it is used, so that a small file cannot fill many columns with one."""
        self._arrays = arrays
        self._arrivals.clear()
        for arrival in record.arrivals:
            self._arrivals[arrival.key].append(arrival)
        self._departures = deque(record.departures)

    def reset(self) -> None:
        """Forget all that belongs to a moment of the recording."""
        self.begin(Record([], {}, [], []), {})
        self._renumbered.clear()

    def apply(self, changes: Iterable[Change]) -> None:
        """Raises `BadChange`, or whatever the simulation's own code does."""
        for each in changes:
            if isinstance(each, change.Did):
                getattr(self.simulation.schedule, each.chore)()
                continue
            try:
                if not (self._change_entity(each) or self._change_blocks(each)):
                    self._change_world(each)
            except BAD_DATA as error:
                if not self._is_lenient:
                    raise BadChange(f"{type(each).__name__}: {error}") from error
                self._note_lost(str(error))

    # `ColumnSource`

    def load(self, key: ColumnKey) -> Chunk | None:
        if not self._arrivals.get(key):
            return self.unrecorded.load(key)
        arrival = self._arrivals[key].popleft()
        self._arriving[key] = arrival.changes
        try:
            return self._column(arrival)
        except BAD_DATA as error:
            raise BadChange(f"Arrival: {error}") from error

    def arrived(self, chunk: Chunk) -> None:
        self.apply(self._arriving.pop(chunk.key, ()))

    def keep(self, chunks: Sequence[Chunk]) -> None:
        if self._departures:
            self.apply(self._departures.popleft())
        self.unrecorded.keep(chunks)

    # Changes. The first two methods return whether a change was of their sort.

    def _change_entity(self, each: Change) -> bool:
        match each:
            case change.Steered(entity, values):
                if intent := self._components(entity).get(Intent):
                    for name, value in zip(STEERING_FIELDS, values, strict=True):
                        setattr(intent, name, value)
            case change.Assigned(entity, name, values):
                if kind := self._kind_named(entity, name):
                    self._assign(self._components(entity)[kind], values)
                    if kind is Body and "asleep" in values:
                        invalidate_sleepers()
            case change.Created(entity, components):
                self._skip_to(entity)
                created = esper.create_entity(*map(self._decode, components))
                if created != entity:
                    self._renumbered[entity] = created
            case change.Added(entity, component):
                if self._entity(entity) in all_entities():
                    esper.add_component(self._entity(entity), self._decode(component))
            case change.Removed(entity, name):
                if kind := self._kind_named(entity, name):
                    esper.remove_component(self._entity(entity), kind)
            case change.Deleted(entity, immediate):
                if self._components(entity):
                    esper.delete_entity(self._entity(entity), immediate)
            case change.Numbered(next_entity, last_id):
                self._skip_to(next_entity)
                self.simulation.world.last_id = max(self.simulation.world.last_id, last_id)
            case _:
                return False
        return True

    def _change_blocks(self, each: Change) -> bool:
        world = self.simulation.world
        blocks = world.blocks
        match each:
            case change.Written(cell, block, by_script):
                name = world.content.states[self.block_ids[block]].key
                if self._chunk_at(cell):
                    blocks.write_one(cell, name, by_script)
            case change.Painted(corner, size, index):
                ids_plus_one = np.frombuffer(self._take_array(index), "<u2").reshape(size)
                if corner[0] % SIZE + size[0] > SIZE or corner[2] % SIZE + size[2] > SIZE:
                    raise ValueError("it is not within one column")
                if self._chunk_at(corner):
                    blocks.paint(corner, np.concatenate([[-1], self.block_ids])[ids_plus_one])
            case change.Flushed():
                blocks.flush()
            case change.DataPut(cell, data):
                if self._chunk_at(cell):
                    blocks.put_data(cell, self._decode(data, BlockData))
            case change.DataChanged(cell, data):
                self._change_data(cell, data)
            case change.Loaded(key, entity):
                if len(blocks.chunks) >= MAX_LOADED_COLUMNS:
                    raise ValueError(f"a replay may have only {MAX_LOADED_COLUMNS:,} columns loaded")
                if key not in blocks.chunks and self._arrivals.get(key):
                    self._skip_to(entity)
                    blocks.load(key)
            case change.Unloaded(keys):
                self._unload(keys)
            case change.Lit(key, index):
                if chunk := blocks.chunks.get(key):
                    light = None if index is None else Sections.of(self._layers(index, "u1"), OPEN_SKY)
                    blocks.set_light(chunk, light)
            case _:
                return False
        return True

    def _change_world(self, each: Change) -> None:
        world, registry = self.simulation.world, self.simulation.registry
        match each:
            case change.Emitted(event):
                world.events.emit(self._decode(event))
            case change.WorldAssigned(part, values):
                self._assign(getattr(world, part), values)
            case change.SpawnMoved(point):
                world.spawn_point = glm.dvec3(finite_vector(point))
            case change.RandomDrawn(state):
                world.random.setstate(state)
            case change.Stored(mod, entries, removed) if mod in registry.storage:
                data = registry.storage[mod].data
                for key in self._decode(removed, list):
                    data.pop(key, None)
                for key, value in self._decode(entries, dict).items():
                    data[key] = _updated(data.get(key), value)
            case change.SettingsChosen(values):
                for name in values.keys() & registry.settings.keys():
                    registry.settings[name].value = values[name]
            case change.Lost(reason):
                self._note_lost(reason)

    def _assign(self, target: object, values: dict[str, Any]) -> None:
        known = {each.name for each in fields(target)} if is_dataclass(target) else dir(target)
        # A later version may have dropped a field.
        decoded = {name: self._decode(value) for name, value in values.items() if name in known}
        check_limits(type(target), decoded)
        for name, value in decoded.items():
            if name.startswith("__"):
                raise ValueError(f"{name} is not a field")
            setattr(target, name, _updated(getattr(target, name), value))

    def _change_data(self, cell: Cell, encoded: change.Encoded | None) -> None:
        if (chunk := self._chunk_at(cell)) is None:
            return
        if encoded is None:
            chunk.data.pop(cell, None)
        elif data := chunk.data.get(cell):
            new = self._decode(encoded, BlockData)
            _updated(data.values, new.values)
            if data.inventory and new.inventory:
                _updated(data.inventory.slots, new.inventory.slots)
            else:
                data.inventory = new.inventory

    def _unload(self, keys: list[ColumnKey]) -> None:
        """The `store_pending` before an unloading has a change of its own, so it is not repeated."""
        blocks = self.simulation.world.blocks
        store_pending, blocks.before_unloading = blocks.before_unloading, lambda: None
        try:
            blocks.detach(blocks.chunks.keys() & keys)
        finally:
            blocks.before_unloading = store_pending

    def _column(self, arrival: Arrival) -> Chunk:
        blocks = Sections.of(self.block_ids[self._layers(arrival.blocks, "<u2")], AIR)
        data = {} if arrival.data is None else self._decode(arrival.data, dict)
        for (x, y, z), each in data.items():
            if (x >> 4, z >> 4) != arrival.key or not 0 <= y < HEIGHT or not isinstance(each, BlockData):
                raise ValueError("it has block data that is not its own")
        for box in arrival.written_boxes:
            check_limits(type(box), box._asdict())
        chunk = Chunk(arrival.key, blocks, data, dict(arrival.updates), list(arrival.written_boxes))
        chunk.ticked_at = arrival.ticked_at
        for section, index in arrival.signals.items():
            signals = np.frombuffer(self._take_array(index), "<i8").reshape(SIZE**3).astype(np.int64)
            if signals.min() < 0 or signals.max() >= SIGNAL_LIMIT:
                raise ValueError("it has a signal that no circuit gives")
            chunk.signals[section] = signals
        return chunk

    def _take_array(self, index: int) -> bytes:
        if index not in self._arrays:
            raise ValueError("its array is missing, or has been used already")
        return self._arrays.pop(index)

    def _note_lost(self, reason: str) -> None:
        if len(self.lost) < MAX_LOST_REASONS:
            self.lost[printable(reason)] = None

    def _layers(self, index: int, dtype: str) -> NDArray[Any]:
        """One of the arrays, as whole sections of a column: [y, z, x]."""
        layers = np.frombuffer(self._take_array(index), dtype).reshape(-1, SIZE, SIZE)
        if len(layers) % SIZE or len(layers) > HEIGHT:
            raise ValueError(f"a column cannot have {len(layers)} layers")
        return layers

    def _decode(self, encoded: change.Encoded, kind: type = object) -> Any:
        value = self.codec.decode(encoded)
        if not isinstance(value, kind):
            raise TypeError(f"a {type(value).__name__} is not a {kind.__name__}")
        return value

    def _skip_to(self, entity: int) -> None:
        """Have the next entity get its recorded id, unless that has been used."""
        if entity > next_entity_id():
            set_next_entity_id(entity)

    def _entity(self, recorded: int) -> int:
        return self._renumbered.get(recorded, recorded)

    def _components(self, recorded: int) -> dict[type, Any]:
        """A column's entity is not for changes to touch."""
        components = all_entities().get(self._entity(recorded), {})
        return {} if Chunk in components else components

    def _kind_named(self, recorded: int, name: str) -> type | None:
        return next((kind for kind in self._components(recorded) if component_name(kind) == name), None)

    def _chunk_at(self, cell: Cell) -> Chunk | None:
        return self.simulation.world.blocks.chunks.get((cell[0] >> 4, cell[2] >> 4))


def _updated(old: Any, new: Any) -> Any:
    """`new`, or else the container `old` with the contents of `new`, since a mod may be holding it."""
    if isinstance(old, dict) and isinstance(new, dict):
        merged = {key: _updated(old.get(key), value) for key, value in new.items()}
        old.clear()
        old.update(merged)
    elif isinstance(old, list | deque) and isinstance(new, list | deque):
        old.clear()
        old.extend(new)
    elif isinstance(old, set) and isinstance(new, set):
        old.clear()
        old.update(new)
    else:
        return new
    return old
