"""Animals come to a player who holds their food."""

import esper

from components import Creature, Player, Position
from components.entities.kept import Kept
from components.voxels.grid import cell_at
from systems.actions.animals import eats, is_free, lead
from systems.actions.creatures import species_of
from systems.actions.items import held
from systems.actions.players import is_out_of_play
from systems.core.system import System
from systems.shared.physics.raycast import eye_of

LURE_BLOCKS = 12.0
GAP_BLOCKS = 2.2
"""A lured animal stops this far from the player."""
LURED_PACE = 0.9


class LuringSystem(System):
    """Reads what each player holds. Writes the `Mind` and `Kept.home` of nearby animals that eat it."""

    def process(self, dt: float) -> None:
        world = self.world
        lured = set()
        for player, (_, position) in esper.get_components(Player, Position):
            stack = held(player)
            if not stack or is_out_of_play(player):
                continue
            keepings = [species.keeping for species in world.content.creatures.values() if species.keeping]
            if not (tempted := [keeping for keeping in keepings if eats(world, keeping, stack.item)]):
                continue
            for animal in world.nearby(position.value, LURE_BLOCKS, Creature):
                species = species_of(world, animal)
                if species and species.keeping in tempted and animal not in lured and is_free(animal):
                    lured.add(animal)
                    goal = eye_of(player) if species.moves == "flies" else position.value
                    lead(world, animal, species, goal, LURED_PACE, GAP_BLOCKS)
                    if kept := esper.try_component(animal, Kept):
                        kept.home = cell_at(goal)
