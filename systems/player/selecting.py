"""A builder's selection."""

from itertools import product

import esper
from pyglm import glm

from components import Intent, Player
from components.entities.intent import MarkCorner
from components.players.player import Selection
from systems.actions.pointing import mark_corner
from systems.core.system import System

COLOR, WIDTH = "#ffd05c", 0.06


class SelectingSystem(System):
    """Takes `MarkCorner`. Writes `Selection`, and shows its edges."""

    def process(self, dt: float) -> None:
        for player, (_, intent) in esper.get_components(Player, Intent):
            for mark in intent.take(MarkCorner):
                mark_corner(self.world, player, mark)
        for player, selection in esper.get_component(Selection):
            spans = [
                (min(pair), max(pair) + 1) for pair in zip(selection.first, selection.second, strict=True)
            ]
            for corner, axis in product(product(*spans), range(3)):
                if corner[axis] == spans[axis][0]:
                    end = glm.dvec3(*corner)
                    end[axis] = spans[axis][1]
                    self.world.show.line(corner, end, COLOR, WIDTH, to=player)
