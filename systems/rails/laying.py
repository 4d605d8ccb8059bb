"""Rails join their neighbours as they are laid, and a slope needs a block to lean on.

Only a rail that is placed, as a player places one, changes any shape. One that is written, pasted or
imported keeps the shape that it was given.
"""

from itertools import combinations
from typing import NamedTuple

import esper

from components import BlockPlaced, Blocks, Intent, NeighborChanged
from components.content.rails import SLOPES
from components.voxels.grid import COMPASS, HEADINGS, Cell, compass_point, moved
from systems.actions.building import break_block
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.rails.track import (
    LINE_BETWEEN,
    OPPOSITE,
    End,
    Line,
    joined_rail,
    junction_line,
    line_of,
    straight_from,
)

HEIGHTS = (0, 1, -1)
"""Where a neighbour may be, the likeliest first: level, a block up, a block down."""


class Offer(NamedTuple):
    """A neighbour that a new rail could join."""

    end: End
    """The new rail's end that would meet it."""
    cell: Cell
    line: Line
    """What the neighbour would become."""
    is_ready: bool
    """It has that line already."""


@run_if(has_events)
class RailLayingSystem(System):
    """Reads `BlockPlaced` and `NeighborChanged`. Writes rails' `shape`, and breaks a slope with no prop."""

    def __init__(self) -> None:
        self.placings = self.world.events.reader(BlockPlaced, block="#field:rail")
        self.updates = self.world.events.reader(NeighborChanged, block="#field:rail")

    def process(self, dt: float) -> None:
        blocks = self.world.blocks
        for placed in self.placings:
            intent = None if placed.actor is None else esper.try_component(placed.actor, Intent)
            _lay(blocks, placed.cell, compass_point(intent.yaw) if intent else None)
        for update in self.updates:
            if not (update.by_script or _is_propped(blocks, update.cell)):
                break_block(self.world, update.cell, cause="unsupported")


def _is_propped(blocks: Blocks, cell: Cell) -> bool:
    """False only for a slope with nothing under its high end: no solid block, and no other slope."""
    line = line_of(blocks.at(*cell))
    if line is None or line.shape not in SLOPES:
        return True
    top = line.ends[1]
    prop = blocks.at(*moved(cell, HEADINGS[top.side]))
    return prop is None or bool(prop.solids) or joined_rail(blocks, cell, top) is not None


def _lay(blocks: Blocks, cell: Cell, looking: str | None) -> None:
    """Shape a new rail, and turn towards it the neighbours that it joins.

    With nothing to join, it lies the way that its placer is `looking`.
    """
    if (as_placed := line_of(blocks.at(*cell))) is None:
        return
    ahead = looking or as_placed.ends[0].side
    # Ahead of the placer first and then clockwise, so that ties go the same way however a track is turned.
    sides = [COMPASS[(COMPASS.index(ahead) + turns) % 4] for turns in range(4)]
    offers = [offer for side in sides if (offer := _offer(blocks, cell, side))]
    if offers:
        line, joined = _choose(offers, _shapes_of(blocks, cell))
    else:
        line, joined = straight_from(End(looking)) if looking else as_placed, []
    blocks.change(cell, shape=line.shape)
    for offer in joined:
        blocks.change(offer.cell, shape=offer.line.shape)


def _choose(offers: list[Offer], shapes: tuple[str, ...]) -> tuple[Line, list[Offer]]:
    """The line for a new rail, and the offers that it takes up."""
    junction = junction_line([offer.end for offer in offers], to_the_right=True)
    if junction and junction.shape in shapes:
        return junction, offers
    pairs = [pair for pair in combinations(offers, 2) if _line_between(pair[0].end, pair[1].end, shapes)]
    if pairs:
        first, second = max(pairs, key=_merit)
        return LINE_BETWEEN[frozenset((first.end, second.end))], [first, second]
    offer = max(offers, key=lambda offer: offer.is_ready)
    return straight_from(offer.end), [offer]


def _merit(pair: tuple[Offer, Offer]) -> tuple[int, bool]:
    """Neighbours that already point at the new rail come first, and then a straight comes before a curve."""
    first, second = pair
    return first.is_ready + second.is_ready, first.end.side == OPPOSITE[second.end.side]


def _offer(blocks: Blocks, cell: Cell, side: str) -> Offer | None:
    """The rail on one side of a cell, if it could join a rail there and keep the joins that it has."""
    x, y, z = moved(cell, HEADINGS[side])
    for height in HEIGHTS:
        other = x, y + height, z
        if (line := line_of(blocks.at(*other))) is None:
            continue
        own_end = End(side, rise=int(height > 0))
        meeting = End(OPPOSITE[side], rise=int(height < 0))
        if meeting in line.ends:
            return Offer(own_end, other, line, is_ready=True)
        # The new rail's shape is yet to be chosen, so a join with it is not one to keep.
        joins = ((end, joined_rail(blocks, other, end)) for end in line.ends)
        kept = [end for end, entry in joins if entry and entry.cell != cell]
        if not kept:
            return Offer(own_end, other, straight_from(meeting), is_ready=False)
        if len(kept) == 1 and (bent := _line_between(kept[0], meeting, _shapes_of(blocks, other))):
            return Offer(own_end, other, bent, is_ready=False)
    return None


def _line_between(first: End, second: End, shapes: tuple[str, ...]) -> Line | None:
    line = LINE_BETWEEN.get(frozenset((first, second)))
    return line if line and line.shape in shapes else None


def _shapes_of(blocks: Blocks, cell: Cell) -> tuple[str, ...]:
    state = blocks.at(*cell)
    return state.definition.rail.shapes if state and state.definition.rail else ()
