"""Turning all that crosses a simulation's boundary into records.

At any moment, either the simulation's own code is running or outside code is. Each stretch of outside code is
a *span*: the time between two ticks, an external system's turn, or the loading of a column's entities. What a
span does to blocks and events is noted as it happens, and the rest is found by its watches as it ends.

So a span ends before any of the simulation's code runs, and begins again afterwards.

The game calls these methods in the middle of its own work, so none of them may raise. An error, which a mod's
object can cause just by being read, goes to `_give_up`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

import esper
import numpy as np
from numpy.typing import NDArray

from components import (
    Chunk,
    ColumnLoaded,
    ColumnUnloaded,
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
from game.replays.file import MEGABYTE
from game.replays.privacy import without_private_text
from game.replays.watches import (
    DataWatch,
    DeletionWatch,
    EntityWatch,
    IntentWatch,
    Options,
    RulesObserver,
    Watch,
    WorldWatch,
    everything,
    simulated_components,
)
from game.snapshots import SnapshotError, ValueCodec
from systems import InputSystem, Phase

Array = Sequence[NDArray[Any]]
"""The equal pieces of an array, none of which will change. They are joined only as they are compressed."""
_IMPLIED_EVENTS = (ColumnLoaded, ColumnUnloaded)
"""Playing `Loaded` and `Unloaded` emits these."""
_COSMETIC_EVENTS = (ColumnMeshed, Sound)
"""These are recorded only if a mod handles them."""
_NOTHING = nullcontext()
MAX_BATCH_BYTES = MEGABYTE // 2
"""Small, because the thread that packs a batch holds the GIL while it copies one."""
MAX_GAP_CHANGES = 20_000
"""Past either limit, the record of the time between two ticks is ended, and another is begun."""
Method = TypeVar("Method", bound=Callable[..., None])


@dataclass(slots=True)
class _Span:
    changes: list[Change]
    intents: IntentWatch | None = None
    makes_entities: bool = True
    """False if it can make none, and give out no stable id, but by loading or unloading a column."""
    watches: dict[object, Watch] = field(default_factory=dict)
    watches_everything: bool = False

    # These are as they were when the span began.
    next_entity: int = 0
    last_id: int = 0


@dataclass(slots=True)
class _External:
    name: str
    span: _Span
    """It is used for one turn after another, since making a new one would be much of the cost."""
    is_a_mods: bool


def contained(method: Method) -> Method:
    """Decorate a method of `Capture`, so that its error ends the recording and not the game."""

    @wraps(method)
    def containing(capture: "Capture", *arguments: Any) -> None:
        try:
            method(capture, *arguments)
        except Exception as error:
            capture._give_up(error)

    return cast(Method, containing)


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
        self._has_encoded = False
        """Whether the record holds an encoded value, which may be of any size."""
        self._turn: _External | None = None
        """The external system that is running, or that ran last."""
        self._events = self._world.events.reader(object)
        self._options = Options(simulation)
        self._rules = RulesObserver(self._world, self._rule_assigned)
        self._own_intent = IntentWatch(LocalControl)
        self._gap = _Span([], self._own_intent)
        self._input_is_first = False
        self._intent_is_pending = False
        """Whether what the mouse did between two ticks is yet to be noted. See `end_gap`."""
        self._external: dict[type, _External] = {}
        self._arranged: tuple[object, object] = None, None
        """The schedule's list of systems and its set of those that are off, as they were last noted."""

    # Spans

    def begin_gap(self) -> None:
        """Begin the span between two ticks."""
        if self._thorough:
            self._begin(_Span(self.record.before, None, True, everything(self.simulation), True))
            return
        self._intent_is_pending = False
        if self._gap.watches:
            self._gap = _Span([], self._own_intent)
        self._gap.changes = self.record.before
        self._begin(self._gap)

    def end_gap(self, before_tick: bool = False) -> None:
        """If a tick begins with the player's input, one comparison of their intent does for both."""
        schedule = self.simulation.schedule
        is_same = schedule.running is self._arranged[0] and schedule.switched_off is self._arranged[1]
        gap = self._gap
        if before_tick and is_same and self._input_is_first and self._span is gap and not gap.watches:
            gap.intents, self._intent_is_pending = None, True
            self._end()
            gap.intents = self._own_intent
        else:
            self._end()
        if not is_same:
            self.record.before.append(self.note_arrangement())

    def start_afresh(self) -> None:
        """Forget all that has been noted. A snapshot is about to stand for it."""
        self._span, self._intent_is_pending = None, False
        self._gap = _Span([], self._own_intent)
        self.record = Record([], {}, [], [])
        self.arrays, self.array_bytes = [], 0
        self._options.add_changes([], self._encode)
        self._rules.close()
        self._rules = RulesObserver(self._world, self._rule_assigned)

    def note_arrangement(self) -> change.Arranged:
        schedule = self.simulation.schedule
        first, last = self.simulation.first_and_last_systems
        self._codec = None  # It knows the systems, which may have changed.
        self._arranged = schedule.running, schedule.switched_off
        self.external_places = EXTERNAL_PLACES | {entry.place for entry in (*first, *last)}
        self._external = {}
        for entry in (each.entry for each in schedule.running if each.entry.place in self.external_places):
            is_network = entry.place not in EXTERNAL_PLACES
            intents = IntentWatch(Guest) if is_network else self._own_intent
            span = _Span([], intents if entry.phase is Phase.INPUT else None, makes_entities=is_network)
            self._external[entry.place] = _External(place_name(entry), span, bool(entry.mod))
        self._input_is_first = InputSystem not in schedule.switched_off and any(
            each.entry.system is InputSystem and not each.entry.mod for each in schedule.running[:1]
        )
        return arrangement_of(self.simulation)

    # These two are called several times in every tick, so they save the call that `contained` would add.

    def begin_external(self, place: type) -> None:
        try:
            self._turn = turn = self._external[place]
            if turn.is_a_mods:
                self._begin(_Span([], None, True, everything(self.simulation), True))
            elif self._intent_is_pending and place is InputSystem:
                self._events.queue.clear()
                self._span, self._intent_is_pending = turn.span, False
            else:
                self._begin(turn.span)
        except Exception as error:
            self._give_up(error)

    def end_external(self) -> None:
        try:
            if (span := self._end()) is None or (turn := self._turn) is None:
                return
            if span.changes:
                self.record.during[turn.name], span.changes = span.changes, []
            if span.watches:
                span.watches, span.watches_everything = {}, False
        except Exception as error:
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        """Stop recording, because of an error."""
        raise NotImplementedError

    def _end_record(self) -> None:
        """Take the record so far, and keep it."""
        raise NotImplementedError

    def _begin(self, span: _Span) -> None:
        if not self._is_running:
            return
        if span.intents:
            span.intents.reset()
        if span.makes_entities:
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
        if span.makes_entities:
            next_entity = arriving.entity if arriving else next_entity_id()
            if next_entity != span.next_entity or self._world.last_id != span.last_id:
                self._note(span, self._new_entities(span, next_entity))
        if span.intents:
            try:
                span.intents.add_changes(span.changes, self._encode)
            except SnapshotError as error:
                span.changes.append(change.Lost(str(error)))
        if span.changes is self.record.before:
            self._options.add_changes(span.changes, self._encode)
        if span.watches:
            for watch in span.watches.values():
                self._note(span, watch.changes(self._encode))
        return span

    def _split_if_large(self, span: _Span) -> None:
        """Between two ticks, there is no limit to what commands can write, or to the land that can arrive."""
        is_large = self.array_bytes > MAX_BATCH_BYTES or len(span.changes) > MAX_GAP_CHANGES
        if is_large and span.changes is self.record.before and self._is_running:
            self._end_record()
            span.changes = self.record.before

    @contextmanager
    def _containing(self, context: AbstractContextManager[None]) -> Iterator[None]:
        """As `contained`, for entering and leaving a `with` block. The block's own errors pass through."""
        entered = ExitStack()
        try:
            entered.enter_context(context)
        except Exception as error:
            self._give_up(error)
        try:
            yield
        finally:
            try:
                entered.close()
            except Exception as error:
                self._give_up(error)

    def _resume(self, span: _Span) -> None:
        self._split_if_large(span)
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
            if self._intent_is_pending and self._world.handlers.by_type:
                self._note_pending_intent()
            return _NOTHING
        if chore == "tidy" and self._span.changes is self.record.before:
            return self._containing(self._tidying())
        return self._containing(self._interrupted(change.Did(chore)))

    @contained
    def _note_pending_intent(self) -> None:
        """A mod's handler is about to run before the input does, and may look at the intent."""
        self._intent_is_pending = False
        self._own_intent.add_changes(self.record.before, self._encode)

    @contextmanager
    def _tidying(self) -> Iterator[None]:
        """Whatever asked for everything to be watched has returned by now, so the gap begins afresh."""
        self._end()
        self.record.before.append(change.Did("tidy"))
        try:
            yield
        finally:
            self.begin_gap()
            if self._span:
                self._split_if_large(self._span)

    def column_arriving(self, chunk: Chunk) -> AbstractContextManager[None]:
        return self._containing(self._arriving(chunk)) if self._is_running else _NOTHING

    def columns_leaving(self, chunks: Sequence[Chunk]) -> AbstractContextManager[None]:
        return self._containing(self._leaving(chunks)) if self._is_running else _NOTHING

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

    @contained
    def block_written(self, cell: Cell, block_id: int, by_script: bool) -> None:
        if span := self._span:
            self._events.queue.pop()  # Playing the change emits its event.
            self._add(span, change.Written(cell, block_id, by_script))

    @contained
    def box_painted(self, corner: Cell, ids: NDArray[Any]) -> None:
        if span := self._span:
            x, y, z = map(int, corner)
            array = np.ascontiguousarray(ids + 1, "<u2")
            self._add(span, change.Painted((x, y, z), ids.shape, self._add_array([array])))

    @contained
    def data_added(self, cell: Cell) -> None:
        if span := self._span:
            self._events.queue.pop()
            self._note_events(span)
            self._note(span, self._new_data(cell))
            span.watches[cell] = DataWatch(self._world, cell)

    @contained
    def column_lit(self, chunk: Chunk) -> None:
        if span := self._span:
            light = self._add_sections(chunk.light) if chunk.light else None
            self._add(span, change.Lit(chunk.key, light))

    @contained
    def watch_data(self, cell: Cell) -> None:
        if (span := self._span) and cell not in span.watches:
            span.watches[cell] = DataWatch(self._world, cell)

    @contained
    def watch_entity(self, entity: int, *kinds: type) -> None:
        if (span := self._span) is None or entity >= span.next_entity:
            return
        if isinstance(watch := span.watches.get(entity), EntityWatch):
            watch.include(kinds)
        else:
            span.watches[entity] = EntityWatch(entity, kinds)

    @contained
    def watch_world(self) -> None:
        if (span := self._span) and WorldWatch not in span.watches:
            span.watches[WorldWatch] = WorldWatch(self.simulation)

    @contained
    def watch_everything(self) -> None:
        if (span := self._span) and not span.watches_everything:
            with self.simulation.active():
                self._end()
                span.makes_entities = span.watches_everything = True
                self._renew_watches(span)
                self._begin(span)

    @contained
    def _rule_assigned(self) -> None:
        if span := self._span:
            self._note(span, self._rules.changes(self._encode))

    # Making changes into data

    def _add(self, span: _Span, new: Change) -> None:
        """Note a change, after the events that came before it."""
        if self._events.queue:
            self._note_events(span)
        span.changes.append(new)
        self._split_if_large(span)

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
                yield change.Emitted(self._encode(without_private_text(event)))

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
        self._has_encoded = True
        if self._codec is None:
            self._codec = ValueCodec(self.simulation)
        return self._codec.encode(value)

    def _add_sections(self, sections: Sections) -> int:
        return self._add_array(sections.snapshot()[: sections.top()])

    def _add_array(self, pieces: Array) -> int:
        self.arrays.append(pieces)
        self.array_bytes += len(pieces) * pieces[0].nbytes if pieces else 0
        return len(self.arrays) - 1


def _reason(error: Exception) -> str:
    """The message of any other error is left out, since it could hold a path."""
    return str(error) if isinstance(error, SnapshotError) else type(error).__name__
