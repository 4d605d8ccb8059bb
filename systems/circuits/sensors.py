"""Sensors give power for what is round them: a plate for bodies, and a daylight sensor for the sun."""

from math import ceil, floor, pi, sin

import esper

from components import BlockChanged, BlockTick, Body, Health, Position
from components.chunk import MAX_LIGHT
from components.content.circuits import MAX_POWER_LEVEL, Circuit
from components.content.states import BlockState
from components.voxels.grid import Box, Cell, middle_of
from systems.core.queries import awake_bodies, bodies
from systems.core.run_conditions import has_events, once_in, run_if
from systems.core.system import System
from systems.shared.circuits import TICKS_PER_CIRCUIT_TICK, switch_of
from systems.shared.physics.aabb import body_box, overlap, shifted
from systems.shared.physics.swept_aabb import is_on_open_floor

SCAN_TICKS = 3
"""How often moving bodies are checked for a plate under them. A sprinter goes a third of a block."""
PLATE_HEIGHT = 0.25
PLATE_BOX: Box = (1 / 16, 0, 1 / 16, 15 / 16, PLATE_HEIGHT, 15 / 16)
"""A body in this part of a plate's cell presses it."""
HELD_UNTIL = "held_until"
"""The value in a pressed plate's data: the tick on which it next looks for bodies."""
TWILIGHT = 0.1
"""The sun's height, as a sine, that a daylight sensor adds for the glow of the sky."""


@run_if(has_events, once_in(SCAN_TICKS))
class SensorSystem(System):
    """Reads bodies, `BlockTick`, `BlockChanged`, light and the clock. Writes `powered` or `power`."""

    def __init__(self) -> None:
        self.ticks = self.world.events.reader(BlockTick, block="#circuit.senses")
        self.changes = self.world.events.reader(BlockChanged, block="#circuit.senses")

    def process(self, dt: float) -> None:
        world = self.world
        for tick in self.ticks:
            state = world.blocks.at(*tick.cell)
            if state is None or (circuit := state.definition.circuit) is None:
                continue
            if circuit.senses == "daylight":
                self._set_level(tick.cell, state, self._daylight(tick.cell, state))
            elif not self._is_held(tick.cell, circuit):
                self._weigh(tick.cell, state, circuit)
        # A plate that has just been placed may be under a body that is at rest.
        cells = {change.cell for change in self.changes}
        if world.clock.ticks % SCAN_TICKS == 0:
            cells |= self._cells_underfoot()
        for cell in sorted(cells):
            state = world.blocks.at(*cell)
            circuit = state.definition.circuit if state else None
            if state and circuit and circuit.senses in ("anything", "living") and not _is_on(state):
                self._weigh(cell, state, circuit)

    def _is_held(self, cell: Cell, circuit: Circuit) -> bool:
        """Whether a plate is still within its delay. One that was pasted may have another world's time."""
        ticks_left = self.world.blocks.data(*cell).values.get(HELD_UNTIL, 0) - self.world.clock.ticks
        return bool(0 < ticks_left <= circuit.delay * TICKS_PER_CIRCUIT_TICK)

    def _cells_underfoot(self) -> set[Cell]:
        """The cells in whose floors moving bodies stand, unless they are known to have no plate."""
        cells = set[Cell]()
        for _, (position, _, body) in awake_bodies():
            if body.asleep or is_on_open_floor(position.value, body):
                continue
            x, y, z = position.value
            if y % 1 < PLATE_HEIGHT:
                half = body.width / 2
                for cell_x in range(floor(x - half), floor(x + half) + 1):
                    for cell_z in range(floor(z - half), floor(z + half) + 1):
                        cells.add((cell_x, floor(y), cell_z))
        return cells

    def _weigh(self, cell: Cell, state: BlockState, circuit: Circuit) -> None:
        """Set a plate by the bodies on it. A pressed one stays as it is for its `delay`."""
        world = self.world
        count = sum(
            _presses(cell, circuit, entity, position, body) for entity, (position, _, body) in bodies()
        )
        if count:
            ticks = circuit.delay * TICKS_PER_CIRCUIT_TICK
            world.blocks.data(*cell).values[HELD_UNTIL] = world.clock.ticks + ticks
        if bool(count) != _is_on(state):
            world.play("switch_on" if count else "switch_off", middle_of(cell, 0), volume=0.7)
        self._set_level(cell, state, ceil(count / circuit.bodies_per_level))

    def _daylight(self, cell: Cell, state: BlockState) -> int | None:
        """The level for a daylight sensor, or None if its column has no light yet."""
        if (light := self.world.blocks.light(*cell)) is None:
            return None
        sky = min(light[0] + 1, MAX_LIGHT) if light[0] else 0  # The sensor's own cell takes one level.
        sun_height = sin((self.world.clock.hour - 6) / 12 * pi)
        brightness = min(max(sun_height + TWILIGHT, 0), 1)
        level = round(MAX_POWER_LEVEL * brightness * sky / MAX_LIGHT)
        return MAX_POWER_LEVEL - level if state.properties.get("inverted") == "yes" else level

    def _set_level(self, cell: Cell, state: BlockState, level: int | None) -> None:
        if level is None:
            return
        if levels := state.definition.states.get("power"):
            self.world.blocks.change(cell, power=levels[min(level, len(levels) - 1)])
        elif switch := switch_of(state):
            self.world.blocks.change(cell, **{switch: "yes" if level else "no"})


def _is_on(state: BlockState) -> bool:
    return state.properties.get(switch_of(state) or "") == "yes" or state.properties.get("power", "0") != "0"


def _presses(cell: Cell, circuit: Circuit, entity: int, position: Position, body: Body) -> bool:
    if abs(position.value.x - cell[0] - 0.5) > body.width + 1:  # This rules out most bodies cheaply.
        return False
    is_heavy_enough = circuit.senses == "anything" or esper.has_component(entity, Health)
    return is_heavy_enough and overlap(body_box(position.value, body), shifted(PLATE_BOX, *cell))
