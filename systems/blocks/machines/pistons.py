"""Pistons push blocks while they have power, and sticky ones pull them back when it goes.

A stroke changes the grid all at once, and the slide is only drawn. So every block is always in exactly one
cell, whatever is saved, unloaded, dug or blown up meanwhile.
"""

from components import BlockBroken, Position, PowerChanged
from components.events.machines import PistonMoved
from components.voxels.grid import FACINGS, Cell, moved
from systems.actions.building import break_block
from systems.actions.players import is_creative
from systems.blocks.machines.agenda import Agenda, next_circuit_tick
from systems.blocks.machines.loads import Load, find_load, is_adhesive
from systems.blocks.machines.lookup import DUE, PlacedMachine, machine_at, may_reach, stored_value
from systems.blocks.machines.piston_parts import head_of, held_cell, is_extended, is_whole
from systems.blocks.machines.shoving import apply_shove, plan_shoves
from systems.blocks.machines.sounds import MachineSounds
from systems.blocks.machines.strokes import Stroke, is_still_possible, uncontested, write_strokes
from systems.blocks.machines.wakeups import Wakeups
from systems.core.run_conditions import has_events, has_work_left, run_if
from systems.core.system import System
from systems.shared.blocks.slides import announce_stroke
from systems.shared.blocks.support_rules import other_half_of
from systems.shared.circuits import power_at

MAX_PISTONS_PER_TICK = 64
MAX_BLOCKS_PER_TICK = 192
"""That they move or break. Past either limit, the other pistons wait for the next tick."""


@run_if(
    has_events,
    has_work_left(lambda self: self.lagging or self.retries or self.wakeups.woken or self.agenda.waiting),
)
class PistonSystem(System):
    """Reads `PowerChanged` and `BlockBroken`. Writes blocks and bodies. Runs `Reaching`. Emits `PistonMoved`.

    A change of power is noted in the piston's block data, so that even the briefest pulse is obeyed.
    """

    def __init__(self) -> None:
        self.power_changes = self.world.events.reader(PowerChanged, block="#field:machine")
        self.breakages = self.world.events.reader(BlockBroken, block="#field:machine")
        self.wakeups = Wakeups(self.world, "piston", "piston_head")
        self.sounds = MachineSounds(self.world)
        self.agenda = Agenda(self.world.blocks, MAX_PISTONS_PER_TICK)
        self.retries: list[Cell] = []
        """The pistons to look at again on the next tick."""
        self.lagging: list[Position] = []
        """The positions of the bodies that are still drawn sliding."""

    def process(self, dt: float) -> None:
        now = self.world.clock.ticks
        if self.lagging:
            self._shorten_lags()
        for broken in self.breakages:
            self._break_base_of(broken)
        self._note_pulses(now)
        woken, self.retries = self.retries + self.wakeups.take(), []
        for cell in woken:
            self._inspect(cell)
        if self.agenda.advance(now):
            self._make_strokes()

    def store_pending(self) -> None:
        self._note_pulses(self.world.clock.ticks + 1)

    def _shorten_lags(self) -> None:
        for position in self.lagging:
            per_tick, ticks = position.lag or (None, 0)
            position.lag = (per_tick, ticks - 1) if per_tick is not None and ticks > 1 else None
        self.lagging = [position for position in self.lagging if position.lag]

    # Deciding which pistons owe a stroke

    def _note_pulses(self, now: int) -> None:
        for change in self.power_changes:
            if (piston := machine_at(self.world, change.cell, "piston")) is None:
                continue
            self.wakeups.wake_watchers_of(change.cell)  # Its power decides whether slime sticks to it.
            has_power = bool(change.power)
            if has_power != bool(change.was) and has_power != is_extended(piston.state):
                self.world.blocks.data(*change.cell).values[DUE] = True
                self.agenda.add(change.cell, next_circuit_tick(now))

    def _owes_stroke(self, piston: PlacedMachine) -> bool:
        had_pulse = bool(stored_value(self.world, piston.cell, DUE))
        return had_pulse or bool(power_at(self.world, piston.cell)) != is_extended(piston.state)

    def _inspect(self, cell: Cell) -> None:
        """Mend a piston that has lost a half, and see whether it is where its power says it should be."""
        world = self.world
        if head := machine_at(world, cell, "piston_head"):
            base = moved(cell, head.step, -1)
            self.wakeups.watch(cell, [base])
            if world.blocks.at(*base) and not is_whole(world, base, cell):
                world.blocks[cell] = "air"
        if (piston := machine_at(world, cell, "piston")) is None:
            return
        if is_extended(piston.state):
            self.wakeups.watch(cell, [piston.front])
            if world.blocks.at(*piston.front) and not is_whole(world, cell, piston.front):
                world.blocks.change(cell, extended="no")
                return
        if self._owes_stroke(piston):
            self.agenda.add(cell, next_circuit_tick(world.clock.ticks))

    def _break_base_of(self, broken: BlockBroken) -> None:
        """A head drops nothing itself. Breaking it breaks its base, which drops the one piston."""
        for step in FACINGS.values():
            piston = machine_at(self.world, moved(broken.cell, step), "piston")
            is_base = piston and is_extended(piston.state) and piston.front == broken.cell
            if piston and is_base and head_of(self.world, piston).name == broken.block:
                in_creative = broken.cause == "dug" and broken.actor is not None and is_creative(broken.actor)
                break_block(self.world, piston.cell, broken.actor, broken.cause, drops=not in_creative)

    # Making the strokes

    def _make_strokes(self) -> None:
        world = self.world
        pushes, retracting = self._take_due_pistons()
        for piston in retracting:
            world.blocks[piston.front] = "air"
            world.blocks[piston.cell] = piston.state.but(extended="no")
        # Heads are out of the way first, so that two pistons can pull one slab of slime.
        just_moved = {piston.cell for piston in retracting}
        pulls = [stroke for piston in retracting if (stroke := self._plan_pull(piston, just_moved))]

        allowed = [stroke for stroke in pulls + pushes if self._is_allowed(stroke)]
        winners = uncontested(allowed)
        for cell in sorted({cell for stroke in winners for cell in stroke.load.crushed}):
            break_block(world, cell, cause="crushed")
        strokes, shoves = plan_shoves(world, [each for each in winners if is_still_possible(world, each)])
        write_strokes(world, strokes)
        shoved = [position for shove in shoves for position in apply_shove(world, shove)]
        self.lagging = list({id(position): position for position in self.lagging + shoved}.values())

        # A push that came to nothing is tried again. A pull that came to nothing has let go.
        self.retries += [stroke.piston.cell for stroke in pushes if stroke not in strokes]
        loads = {stroke.piston.cell: stroke.load for stroke in strokes}
        for piston in retracting:
            self._announce(piston, loads.get(piston.cell) or Load(_opposite(piston.step)))
        for stroke in strokes:
            if stroke.head:
                self._announce(stroke.piston, stroke.load)

    def _take_due_pistons(self) -> tuple[list[Stroke], list[PlacedMachine]]:
        """As many as the budget allows: the pushes that are not blocked, and the pistons that come back."""
        world = self.world
        pushes, retracting = [], []
        work = 0
        for cell in self.agenda.take():
            piston = machine_at(world, cell, "piston")
            if not (piston and self._owes_stroke(piston)):
                continue
            if not is_extended(piston.state):
                load = self._find_push(piston)
                work += len(load.blocks) + len(load.crushed)
                if not load.is_blocked:
                    pushes.append(Stroke(piston, load, head_of(self.world, piston)))
            elif self._can_retract(piston):
                retracting.append(piston)
                work += self._most_pulled_by(piston)
            if work >= MAX_BLOCKS_PER_TICK:
                break
        return pushes, retracting

    def _find_push(self, piston: PlacedMachine) -> Load:
        """A piston that is blocked sleeps until one of the cells that block it changes."""
        self._use_pulse(piston)
        load = find_load(self.world, piston.front, piston.step, True, piston.definition.load, {piston.cell})
        if load.is_blocked:
            self.wakeups.watch(piston.cell, load.examined)
        return load

    def _can_retract(self, piston: PlacedMachine) -> bool:
        world = self.world
        if power_at(world, piston.cell) is None:
            self.retries.append(piston.cell)  # It has just been written, and circuits have yet to see it.
            return False
        needed = [piston.front, held_cell(piston)] if piston.definition.pulls else [piston.front]
        if not all(world.blocks.at(*cell) for cell in needed):
            self.wakeups.watch(piston.cell, needed)  # It waits for that land to load.
            return False
        self._use_pulse(piston)
        return is_whole(world, piston.cell, piston.front)

    def _use_pulse(self, piston: PlacedMachine) -> None:
        if stored_value(self.world, piston.cell, DUE):
            del self.world.blocks.data(*piston.cell).values[DUE]

    def _most_pulled_by(self, piston: PlacedMachine) -> int:
        held = self.world.blocks.at(*held_cell(piston))
        if not (piston.definition.pulls and held):
            return 0
        return piston.definition.load if is_adhesive(held) else 1

    def _plan_pull(self, piston: PlacedMachine, fixed: set[Cell]) -> Stroke | None:
        if not piston.definition.pulls:
            return None
        first = held_cell(piston)
        load = find_load(self.world, first, _opposite(piston.step), False, piston.definition.load, fixed)
        return Stroke(piston, load, None) if load.blocks and not load.is_blocked else None

    def _is_allowed(self, stroke: Stroke) -> bool:
        cells = stroke.cells
        for cell in stroke.load.crushed:
            if (state := self.world.blocks.at(*cell)) and (other_half := other_half_of(cell, state)):
                cells.add(other_half[0])  # A bed or a door breaks as a whole.
        return may_reach(self.world, stroke.piston, cells, "pushed" if stroke.head else "pulled")

    def _announce(self, piston: PlacedMachine, load: Load) -> None:
        self.sounds.play(piston, "extend" if load.step == piston.step else "retract")
        arrived = tuple(sorted(load.arrivals))
        now = self.world.clock.ticks
        announce_stroke(self.world, PistonMoved(piston.cell, piston.state.name, load.step, arrived, now))


def _opposite(step: Cell) -> Cell:
    return moved((0, 0, 0), step, -1)
