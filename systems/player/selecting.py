"""The selection box that commands such as `/fill` and `/copy` work on: marking and outlining it."""

from itertools import product

import esper
from pyglm import glm

from components import Intent, Player
from components.entities.intent import MarkCorner
from components.players.player import Selection
from systems.actions.pointing import mark_corner
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System
from systems.shared.player_conditions import is_any_action_queued

OUTLINE_COLOR = "#ffd05c"
OUTLINE_WIDTH_BLOCKS = 0.06


@run_if(any_with(Selection), is_any_action_queued)
class SelectingSystem(System):
    """Reads the `MarkCorner` action. Writes `Selection`, and shows its outline to its player."""

    def process(self, dt: float) -> None:
        for player, (_, intent) in esper.get_components(Player, Intent):
            for mark in intent.take(MarkCorner):
                mark_corner(self.world, player, mark)
        for player, selection in esper.get_component(Selection):
            spans = [
                (min(pair), max(pair) + 1) for pair in zip(selection.first, selection.second, strict=True)
            ]
            # Each of the twelve edges runs from a corner at the low end of an axis to the high end.
            for corner in product(*spans):
                for axis, (low, high) in enumerate(spans):
                    if corner[axis] == low:
                        end = glm.dvec3(*corner)
                        end[axis] = high
                        self.world.show.line(corner, end, OUTLINE_COLOR, OUTLINE_WIDTH_BLOCKS, to=player)
