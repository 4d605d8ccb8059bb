"""What a player works by hand: levers and buttons, and the settings of repeaters and comparators."""

from components import BlockUsed
from components.content.states import BlockState
from components.voxels.grid import middle_of
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.circuits import switch_of


@run_if(has_events)
class SwitchSystem(System):
    """Reads `BlockUsed`. Presses a button, or gives the property that a part `cycles` its next value."""

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.uses = reader(BlockUsed, block="#circuit.cycles")

    def process(self, dt: float) -> None:
        world = self.world
        for use in self.uses:
            state = world.blocks.at(*use.cell)
            if state and (change := _change_by_hand(state)):
                world.blocks.change(use.cell, **change)
                world.play("switch_off" if "no" in change.values() else "switch_on", middle_of(use.cell))


def _change_by_hand(state: BlockState) -> dict[str, str]:
    """The property that using a block changes, with its new value."""
    circuit = state.definition.circuit
    if circuit is None or circuit.cycles not in state.definition.states:
        return {}
    values = state.definition.states[circuit.cycles]
    present = state.properties[circuit.cycles]
    if circuit.part == "button" and circuit.cycles == switch_of(state) and present == "yes":
        return {}  # It comes back out by itself.
    following = values.index(present) + 1 if present in values else 0
    return {circuit.cycles: values[following % len(values)]}
