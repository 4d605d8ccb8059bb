"""What power does to rails: it runs along those that carry it, and it switches junctions.

A rail that `carries` power is on if a circuit powers it, or powers a joined rail of its kind that is near
enough. When anything changes, a breadth-first search works out again only the rails within that distance.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial

from components import BlockChanged, Blocks, NeighborChanged, PowerChanged, UpdateWanted
from components.content.rails import CURVES
from components.voxels.grid import COMPASS, HEADINGS, Cell, middle_of, moved
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.circuits import power_at
from systems.shared.rails.track import End, joined_rail, junction_line, line_of

RETRY_SECONDS = 0.5
"""How soon a rail whose power is not yet known looks again."""
NEIGHBOURS = [(x, y, z) for x, _, z in HEADINGS.values() for y in (-1, 0, 1)]
"""The steps to every cell whose rail can be joined to a cell's own."""


@run_if(has_events)
class RailPowerSystem(System):
    """Reads `PowerChanged`, and rails that come and go. Writes rails' `powered`, and junctions' `shape`."""

    def __init__(self) -> None:
        events = self.world.events
        self.power_changes = events.reader(PowerChanged, block="#field:rail")
        self.changes = events.reader(BlockChanged)
        self.updates = events.reader(NeighborChanged, block="#rail.carries")

    def process(self, dt: float) -> None:
        stale = [update.cell for update in self.updates]
        for change in self.power_changes:
            if bool(change.power) != bool(change.was):
                stale.append(change.cell)
                # A junction that is pasted beside a lever that is on stays as it was set.
                if not change.is_first:
                    self._switch_junction(change.cell, bool(change.power))
        for write in self.changes:
            if write.block != write.was and self._is_about_a_rail(write):
                stale += [write.cell, *(moved(write.cell, step) for step in NEIGHBOURS)]
        by_reach = defaultdict(set)
        for cell in stale:
            state = self.world.blocks.at(*cell)
            if state and (rail := state.definition.rail) and rail.carries:
                by_reach[rail.carries].add(cell)
        for reach, cells in by_reach.items():
            self._spread_power(cells, reach)

    def store_pending(self) -> None:
        self.process(0)

    def _is_about_a_rail(self, write: BlockChanged) -> bool:
        rails = self.world.content.named("#field:rail")
        return write.block in rails or write.was in rails

    def _switch_junction(self, cell: Cell, powered: bool) -> None:
        """Where three rails point at one that can curve, set it for the other branch of the T."""
        blocks = self.world.blocks
        state = blocks.at(*cell)
        if not (state and state.definition.rail and state.definition.rail.curves):
            return
        ends = [End(side) for side in COMPASS if joined_rail(blocks, cell, End(side))]
        right, left = junction_line(ends, to_the_right=True), junction_line(ends, to_the_right=False)
        if not (right and left):
            return
        shape = state.properties["shape"]
        turns_left = shape == right.shape if shape in CURVES else powered
        blocks.change(cell, shape=(left if turns_left else right).shape)
        self.world.play("rail_switch", middle_of(cell, 0))

    def _spread_power(self, stale: set[Cell], reach: int) -> None:
        """Switch each rail that could be powered through one of the `stale` ones."""
        world = self.world
        links = cache(partial(_joined_of_its_kind, world.blocks))
        affected = _within(stale, reach, links)
        levels = {cell: power_at(world, cell) for cell in _within(affected, reach, links)}
        powered = _within((cell for cell, level in levels.items() if level), reach, links)
        # A rail stays as it is while its power may come from unloaded land, or from a rail that is too new.
        unknown = [cell for cell, level in levels.items() if level is None or _is_at_edge(world.blocks, cell)]
        in_doubt = _within(unknown, reach, links) - powered
        for cell in sorted(affected - in_doubt):
            world.blocks.change(cell, powered="yes" if cell in powered else "no")
        for cell in sorted(affected & in_doubt):
            world.events.emit(UpdateWanted(cell, RETRY_SECONDS))


def _within(starts: Iterable[Cell], reach: int, links: Callable[[Cell], list[Cell]]) -> set[Cell]:
    """The cells that are at most `reach` links from any of `starts`."""
    found = set(starts)
    frontier = set(found)
    for _ in range(reach):
        frontier = {linked for cell in frontier for linked in links(cell)} - found
        found |= frontier
    return found


def _joined_of_its_kind(blocks: Blocks, cell: Cell) -> list[Cell]:
    line = line_of(blocks.at(*cell))
    entries = (joined_rail(blocks, cell, end) for end in line.ends) if line else ()
    return [entry.cell for entry in entries if entry and blocks[entry.cell] == blocks[cell]]


def _is_at_edge(blocks: Blocks, cell: Cell) -> bool:
    """Whether a rail points into land that is not loaded."""
    line = line_of(blocks.at(*cell))
    return line is not None and any(blocks.at(*end.beyond(cell)) is None for end in line.ends)
