"""What each block state is to a circuit, as arrays, since a kernel cannot read Python objects."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from components import Content
from components.content.circuits import MAX_POWER_LEVEL, Circuit, Part, Side
from components.content.states import FULL_CUBE, BlockState, LightFilter
from components.signals import TIMER_MASK
from components.transient import transient
from components.voxels.grid import ALL_SIDES, DOWN, EAST, NORTH, SOUTH, WEST
from systems.shared.circuits import TICKS_PER_CIRCUIT_TICK, circuit_of, direction_of, switch_of

# The values of the column PART, in the order of `Part`.
NO_PART, SOURCE, RECEIVER, LAMP, GATE, BUTTON, WIRE, TORCH, REPEATER, COMPARATOR, OBSERVER = range(11)

# The columns of `CircuitTables.parts`. A set of directions has a bit for each.
PART = 0
CONDUCTS = 1  # It is a solid block that passes power on.
IS_CUBE = 2  # Wire that climbs it is drawn up its side.
KIND = 3  # A number that all the states of one block share.
LEVEL = 4  # The power that it gives.
INPUTS, OUTPUTS, STRONG = 5, 6, 7
JOINS = 8  # The directions from which wire turns towards it.
AHEAD = 9  # The direction that it faces.
DELAY = 10  # In ticks.
IS_ON = 11
ID_WHEN = 12  # Two columns: the id of this state when it is off, and when it is on.
ID_WHEN_LOCKED = 14  # Two columns, for a repeater: unlocked and locked.
SUBTRACTS = 16
WIRE_ROW = 17  # Its row of `CircuitTables.wires`.
RESHAPES = 18  # Switching it changes more than its look.
COLUMNS = 19

WIRE_DIRECTIONS = (WEST, EAST, NORTH, SOUTH)
WIRE_PROPERTIES = ("west", "east", "north", "south")
WIRE_ARMS = ("none", "side", "up")
NO_ARM, LEVEL_ARM, RISING_ARM = range(3)


@transient()
class CircuitTables:
    """The tables for one set of block states. Most worlds need none, so each is built when first used."""

    def __init__(self, states: Sequence[BlockState], is_part: bytes) -> None:
        self.states = states
        self.is_part = np.frombuffer(is_part, np.bool_).copy()
        """[block id]."""

    @cached_property
    def parts(self) -> NDArray[np.int32]:
        """[block id, column]."""
        table = np.zeros((len(self.states), COLUMNS), np.int32)
        table[:, CONDUCTS] = [conducts(state) for state in self.states]
        table[:, IS_CUBE] = [state.boxes == (FULL_CUBE,) for state in self.states]
        first_ids: dict[str, int] = {}
        table[:, KIND] = [first_ids.setdefault(state.name, state.id) for state in self.states]
        for state in self._by_key.values():
            if circuit := circuit_of(state.definition):
                self._describe(table[state.id], state, circuit)
        return table

    @cached_property
    def wires(self) -> NDArray[np.uint16]:
        """The id of each state of each kind of wire: [row, arms, power]. `arms` has four digits in base 3."""
        table = np.zeros((len(self._wire_names), len(WIRE_ARMS) ** 4, MAX_POWER_LEVEL + 1), np.uint16)
        for row, name in enumerate(self._wire_names):
            wire = next(state for state in self._by_key.values() if state.name == name)
            for number, arms in enumerate(product(WIRE_ARMS, repeat=4)):
                shaped = self._changed(wire, **dict(zip(WIRE_PROPERTIES, arms, strict=True)))
                table[row, number] = [
                    self._changed(shaped, power=str(level)).id for level in range(MAX_POWER_LEVEL + 1)
                ]
        return table

    @cached_property
    def _by_key(self) -> dict[str, BlockState]:
        """The states that are parts."""
        states = (self.states[number] for number in np.flatnonzero(self.is_part).tolist())
        return {state.key: state for state in states}

    @cached_property
    def _wire_names(self) -> list[str]:
        circuits = {state.name: circuit_of(state.definition) for state in self._by_key.values()}
        return [name for name, circuit in circuits.items() if circuit and circuit.part == "wire"]

    def _describe(self, row: NDArray[np.int32], state: BlockState, circuit: Circuit) -> None:
        """Fill in the row of a state that is a part."""
        row[PART] = part = get_args(Part).index(circuit.part) + 1
        switch = switch_of(state) if circuit.switches else None
        is_on = switch is not None and state.properties[switch] == "yes"
        always_on = switch is None and part == SOURCE
        full_level = MAX_POWER_LEVEL if is_on or always_on else 0
        row[LEVEL] = min(_number(state, "power", full_level), MAX_POWER_LEVEL)
        if part == WIRE:
            arms = zip(WIRE_DIRECTIONS, WIRE_PROPERTIES, strict=True)
            points_at = [direction for direction, name in arms if state.properties.get(name) != "none"]
            row[OUTPUTS] = _bits([DOWN, *points_at])
            row[JOINS] = ALL_SIDES
            row[WIRE_ROW] = self._wire_names.index(state.name)
            return

        row[IS_ON] = is_on
        row[AHEAD] = direction_of(state, "ahead")
        row[INPUTS] = _directions(state, circuit.inputs)
        if part not in (RECEIVER, LAMP):
            row[OUTPUTS] = _directions(state, circuit.outputs)
            row[STRONG] = _directions(state, circuit.strong) & row[OUTPUTS]
            row[JOINS] = row[OUTPUTS] | (row[INPUTS] if part in (REPEATER, GATE) else 0)
        if part in (TORCH, COMPARATOR):
            row[JOINS] = ALL_SIDES
        ticks = _number(state, "delay", circuit.delay) * TICKS_PER_CIRCUIT_TICK
        row[DELAY] = min(max(ticks, TICKS_PER_CIRCUIT_TICK), TIMER_MASK - 1)
        off, on = (self._changed(state, **{switch or "": value}) for value in ("no", "yes"))
        row[ID_WHEN : ID_WHEN + 2] = off.id, on.id
        row[ID_WHEN_LOCKED] = self._changed(state, locked="no").id
        row[ID_WHEN_LOCKED + 1] = self._changed(state, locked="yes").id
        row[SUBTRACTS] = state.properties.get("mode") == "subtract"
        row[RESHAPES] = (off.solids, off.filter) != (on.solids, on.filter)

    def _changed(self, state: BlockState, **properties: str) -> BlockState:
        """A state with other properties. Any that its block does not have are ignored."""
        known = {name: value for name, value in properties.items() if name in state.properties}
        return self._by_key.get(state.but(**known), state) if known else state


def tables_of(content: Content) -> CircuitTables:
    """The tables for a world's blocks. Worlds with the same blocks share them."""
    return _cached_tables(tuple(content.states), content.by_id(_is_part, np.bool_).tobytes())


def _is_part(state: BlockState) -> bool:
    return circuit_of(state.definition) is not None


_cached_tables = lru_cache(maxsize=2)(CircuitTables)


def conducts(state: BlockState) -> bool:
    """Whether power goes through a block. It does through opaque cubes that give no power or light."""
    block = state.definition
    if "conductor" in block.tags or "insulator" in block.tags:
        return "conductor" in block.tags
    if state.filter is not LightFilter.OPAQUE:
        return False
    if block.circuit:
        return block.circuit.part in ("receiver", "lamp")
    return not block.light or bool(block.slots)  # A furnace conducts, lit or not.


def _number(state: BlockState, name: str, default: int) -> int:
    value = state.properties.get(name, "")
    return int(value) if value.isdecimal() else default


def _directions(state: BlockState, sides: Iterable[Side]) -> int:
    return _bits(direction_of(state, side) for side in sides)


def _bits(directions: Iterable[int]) -> int:
    return sum(1 << direction for direction in set(directions))
