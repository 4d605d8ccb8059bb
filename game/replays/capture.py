"""Turning all that crosses a simulation's boundary into records.

At any moment, either the simulation's own code is running or outside code is. Each stretch of outside code is
a *span*: the time between two ticks, an external system's turn, or the loading of a column's entities. What a
span does to blocks and events is noted as it happens, and the rest is found by its watches as it ends.

So a span ends before any of the simulation's code runs, and begins again afterwards.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import esper
import numpy as np
from numpy.typing import NDArray

from components import (
    Chatted,
    Chunk,
    ColumnLoaded,
    ColumnUnloaded,
    Intent,
    Notice,
    Sound,
)
from components.boundary import Chore
from components.ecs import marked_for_deletion, next_entity_id
from components.entities.identity import Identity
from components.events.builtin import ColumnEdited, ColumnMeshed
from components.players.player import Guest, LocalControl
from components.voxels.grid import Cell
from components.voxels.sections import Sections
from game.engine.simulation import Simulation
from game.replays import changes as change
from game.replays.arrangement import EXTERNAL_PLACES, arrangement_of, place_name
from game.replays.changes import Arrival, Change, Record
from game.replays.watches import (
    DataWatch,
    DeletionWatch,
    EntityWatch,
    IntentRows,
    IntentState,
    Options,
    Watch,
    everything,
    intent_changes,
    read_intents,
    simulated_components,
)
from game.snapshots import SnapshotError, ValueCodec
from systems import Phase

Array = Sequence[NDArray[Any]]
"""The pieces of an array, none of which will change. They are joined only as they are compressed."""
_IMPLIED_EVENTS = (ColumnLoaded, ColumnUnloaded)
"""Playing `Loaded` and `Unloaded` emits these."""
_COSMETIC_EVENTS = (ColumnMeshed, Sound)
"""These are recorded only if a mod handles them."""
_NOTHING = nullcontext()


@dataclass(slots=True)
class _Span:
    changes: list[Change]
    controller: type | None = None
    """The intents of the entities that have this component are watched."""
    watches: dict[object, Watch] = field(default_factory=dict)
    watches_everything: bool = False

    # These are as they were when the span began.
    rows: IntentRows = ()
    intents: Sequence[IntentState] = ()
    next_entity: int = 0
    last_id: int = 0


class _External(NamedTuple):
    name: str
    controller: type | None
    is_a_mods: bool


class Capture:
    """The base of a `Boundary`. It fills `record`, and `arrays` with the arrays that records refer to.

    With `thorough`, everything is watched between ticks. That suits a test, which can change anything.
    """

    def __init__(self, simulation: Simulation, thorough: bool) -> None:
        self.simulation = simulation
        self.record = Record([], {}, [], [])
        self.arrays: list[Array] = []
        self.array_bytes = 0
        self.external_places: frozenset[type] = frozenset()
        self._world = simulation.world
        self._thorough = thorough
        self._is_running = False
        self._span: _Span | None = None
        self._codec: ValueCodec | None = None
        self._external_name = ""
        self._events = self._world.events.reader(object)
        self._options = Options(simulation)
        self._external: dict[type, _External] = {}
        self._arranged: tuple[object, object] = None, None
        """The schedule's list of systems and its set of those that are off, as they were last noted."""

    # Spans

    def begin_gap(self, thorough: bool = False) -> None:
        """Begin the span between two ticks."""
        if self._thorough or thorough:
            self._begin(_Span(self.record.before, None, everything(self.simulation), True))
        else:
            self._begin(_Span(self.record.before, LocalControl))

    def end_gap(self) -> None:
        self._end()
        schedule = self.simulation.schedule
        if schedule.running is not self._arranged[0] or schedule.switched_off is not self._arranged[1]:
            self.record.before.append(self.note_arrangement())

    def take_record(self) -> Record:
        """The record so far. Call it while no span is open."""
        record, self.record = self.record, Record([], {}, [], [])
        return record

    def start_afresh(self) -> None:
        """Forget all that has been noted. A snapshot is about to stand for it."""
        self._span = None
        self.take_record()
        self.arrays, self.array_bytes = [], 0
        self._options.changes(self._encode)

    def note_arrangement(self) -> change.Arranged:
        schedule = self.simulation.schedule
        first, last = self.simulation.first_and_last_systems
        self._codec = None  # It knows the systems, which may have changed.
        self._arranged = schedule.running, schedule.switched_off
        self.external_places = EXTERNAL_PLACES | {entry.place for entry in (*first, *last)}
        self._external = {}
        for entry in (each.entry for each in schedule.running if each.entry.place in self.external_places):
            controller = LocalControl if entry.place in EXTERNAL_PLACES else Guest
            self._external[entry.place] = _External(
                place_name(entry), controller if entry.phase is Phase.INPUT else None, bool(entry.mod)
            )
        return arrangement_of(self.simulation)

    def begin_external(self, place: type) -> None:
        self._external_name, controller, is_a_mods = self._external[place]
        if is_a_mods:
            self._begin(_Span([], None, everything(self.simulation), True))
        else:
            self._begin(_Span([], controller))

    def end_external(self) -> None:
        if (span := self._end()) and span.changes:
            self.record.during[self._external_name] = span.changes

    def _between_spans(self) -> None:
        """Called where the record could be taken, while the span between two ticks is interrupted."""

    def _begin(self, span: _Span) -> None:
        if span.controller:
            span.rows = esper.get_components(Intent, span.controller)
            span.intents = read_intents(span.rows)
        span.next_entity = next_entity_id()
        span.last_id = self._world.last_id
        self._events.queue.clear()
        self._span = span

    def _end(self, arriving: Chunk | None = None) -> _Span | None:
        """Note what the open span has changed, and return it. An `arriving` column's id is not its doing."""
        if (span := self._span) is None:
            return None
        self._span = None
        if self._events.queue:
            self._note_events(span)
        next_entity = arriving.entity if arriving else next_entity_id()
        if next_entity != span.next_entity or self._world.last_id != span.last_id:
            self._note(span, self._new_entities(span, next_entity))
        if span.rows and (intents := read_intents(span.rows)) != span.intents:
            self._note(span, intent_changes(span.rows, span.intents, intents, self._encode))
        if span.changes is self.record.before:
            span.changes += self._options.changes(self._encode)
        for watch in span.watches.values():
            self._note(span, watch.changes(self._encode))
        return span

    def _resume(self, span: _Span) -> None:
        if span.changes is self.record.before:
            self._between_spans()
            span.changes = self.record.before
        self._begin(span)

    @contextmanager
    def _interrupted(self, by: Change) -> Iterator[None]:
        """End any open span for the length of a `with` block, in which anything may change."""
        if span := self._end():
            span.changes.append(by)
        try:
            yield
        finally:
            if span:
                self._renew_watches(span)
                self._resume(span)

    def _renew_watches(self, span: _Span) -> None:
        if span.watches_everything:
            span.watches = everything(self.simulation)
        else:
            for watch in span.watches.values():
                watch.reset()

    @contextmanager
    def _making_way_for(self, chunk: Chunk) -> Iterator[None]:
        """Interrupt any open span while a column arrives. That changes nothing that is already watched.

        So the watches stay as they are, which matters to a command that loads a thousand columns.
        """
        span = self._span
        if span is None:
            yield
            return
        watches, span.watches = span.watches, {}
        first_new = span.next_entity
        self._end(chunk)
        span.changes.append(change.Loaded(chunk.key, chunk.entity))
        try:
            yield
        finally:
            span.watches = watches
            if span.watches_everything:
                watches |= {entity: EntityWatch(entity) for entity in range(first_new, next_entity_id())}
                watches |= {cell: DataWatch(self._world, cell) for cell in chunk.data}
            self._resume(span)

    # What the simulation's own code does for outside code

    def doing(self, chore: Chore) -> AbstractContextManager[None]:
        if self._span is None:
            return _NOTHING
        if chore == "tidy" and self._span.changes is self.record.before:
            return self._tidying()
        return self._interrupted(change.Did(chore))

    @contextmanager
    def _tidying(self) -> Iterator[None]:
        """Whatever asked for everything to be watched has returned by now, so the gap begins afresh."""
        self._end()
        self.record.before.append(change.Did("tidy"))
        try:
            yield
        finally:
            self._between_spans()
            self.begin_gap()

    def column_arriving(self, chunk: Chunk) -> AbstractContextManager[None]:
        return self._arriving(chunk) if self._is_running else _NOTHING

    def columns_leaving(self, chunks: Sequence[Chunk]) -> AbstractContextManager[None]:
        return self._leaving(chunks) if self._is_running else _NOTHING

    @contextmanager
    def _arriving(self, chunk: Chunk) -> Iterator[None]:
        with self._making_way_for(chunk):
            arrival = Arrival(
                chunk.key,
                self._add_sections(chunk.blocks),
                None,
                dict(chunk.updates),
                list(chunk.written_boxes),
                chunk.ticked_at,
                {section: self._add_array([signals]) for section, signals in chunk.signals.items()},
                [],
            )
            try:
                arrival.data = self._encode(chunk.data) if chunk.data else None
            except Exception as error:
                arrival.changes.append(change.Lost(_reason(error)))
            self.record.arrivals.append(arrival)
            self._begin(_Span(arrival.changes))
            try:
                yield
            finally:
                self._end()

    @contextmanager
    def _leaving(self, chunks: Sequence[Chunk]) -> Iterator[None]:
        with self._interrupted(change.Unloaded([chunk.key for chunk in chunks])):
            self.record.departures.append([])
            self._begin(_Span(self.record.departures[-1], watches={DeletionWatch: DeletionWatch()}))
            try:
                yield
            finally:
                self._end()

    # What outside code does

    def block_written(self, cell: Cell, block_id: int, by_script: bool) -> None:
        if span := self._span:
            self._events.queue.pop()  # Playing the change emits its event.
            self._add(span, change.Written(cell, block_id, by_script))

    def box_painted(self, corner: Cell, ids: NDArray[Any]) -> None:
        if span := self._span:
            x, y, z = map(int, corner)
            array = np.ascontiguousarray(ids + 1, "<u2")
            self._add(span, change.Painted((x, y, z), ids.shape, self._add_array([array])))

    def data_added(self, cell: Cell) -> None:
        if span := self._span:
            self._events.queue.pop()
            self._note_events(span)
            self._note(span, self._new_data(cell))
            span.watches[cell] = DataWatch(self._world, cell)

    def column_lit(self, chunk: Chunk) -> None:
        if span := self._span:
            light = self._add_sections(chunk.light) if chunk.light else None
            self._add(span, change.Lit(chunk.key, light))

    def watch_data(self, cell: Cell) -> None:
        if (span := self._span) and cell not in span.watches:
            span.watches[cell] = DataWatch(self._world, cell)

    def watch_entity(self, entity: int, *kinds: type) -> None:
        if (span := self._span) and entity not in span.watches and entity < span.next_entity:
            span.watches[entity] = EntityWatch(entity, kinds)

    def watch_everything(self) -> None:
        if (span := self._span) and not span.watches_everything:
            with self.simulation.active():
                self._end()
                span.controller, span.rows, span.watches_everything = None, (), True
                self._renew_watches(span)
                self._begin(span)

    # Making changes into data

    def _add(self, span: _Span, new: Change) -> None:
        """Note a change, after the events that came before it."""
        if self._events.queue:
            self._note_events(span)
        span.changes.append(new)

    def _note(self, span: _Span, changes: Iterator[Change]) -> None:
        """A mod's value that is not data must not stop the game. The replay then says what it lacks."""
        try:
            span.changes.extend(changes)
        except Exception as error:
            span.changes.append(change.Lost(_reason(error)))

    def _note_events(self, span: _Span) -> None:
        while self._events.queue:
            self._note(span, self._new_events())

    def _new_events(self) -> Iterator[Change]:
        handled = self._world.handlers.by_type
        for event in self._events:
            kind = type(event)
            if kind is ColumnEdited:
                yield change.Flushed()
            elif kind not in _IMPLIED_EVENTS and (kind not in _COSMETIC_EVENTS or kind in handled):
                yield change.Emitted(self._encode(_without_secrets(event)))

    def _new_entities(self, span: _Span, next_entity: int) -> Iterator[Change]:
        last_id = self._world.last_id
        for entity in range(span.next_entity, next_entity):
            if components := simulated_components(entity):
                yield change.Created(entity, [self._encode(each) for each in components.values()])
                if entity in marked_for_deletion():
                    yield change.Deleted(entity, immediate=False)
        yield change.Numbered(next_entity, last_id)
        if last_id != span.last_id:
            for entity, identity in sorted(esper.get_component(Identity)):
                if identity.id > span.last_id and entity < span.next_entity:
                    yield change.Added(entity, self._encode(identity))

    def _new_data(self, cell: Cell) -> Iterator[Change]:
        x, y, z = map(int, cell)
        yield change.DataPut((x, y, z), self._encode(self._world.blocks.chunks[x >> 4, z >> 4].data[cell]))

    def _encode(self, value: object) -> change.Encoded:
        if self._codec is None:
            self._codec = ValueCodec(self.simulation)
        return self._codec.encode(value)

    def _add_sections(self, sections: Sections) -> int:
        return self._add_array(sections.snapshot()[: sections.top()])

    def _add_array(self, pieces: Array) -> int:
        self.arrays.append(pieces)
        self.array_bytes += sum([piece.nbytes for piece in pieces])
        return len(self.arrays) - 1


def _reason(error: Exception) -> str:
    """The message of any other error is left out, since it could hold a path."""
    return str(error) if isinstance(error, SnapshotError) else type(error).__name__


def _without_secrets(event: Any) -> object:
    """A warning, or a reply to one person, loses its text. That could hold a path, an address or a code."""
    if isinstance(event, Chatted | Notice) and (event.warning or event.to is not None):
        return replace(event, text="")
    return event
