"""Drawing a bow and letting go, and the creatures that shoot."""

import esper
from pyglm import glm

from components import Creature, Hand, Intent, Inventory, ItemReleased, ItemUsed, Kind, Projectile, Swung
from components.players.player import FULL_DRAW
from systems.actions.items import use_up, wear
from systems.actions.launching import shoot
from systems.actions.players import is_creative
from systems.core.system import System
from systems.shared.physics.raycast import eye_of

WEAKEST = 0.2
"""A bow that is let go at less of a draw than this does not shoot."""
WIND_UP = 2.0
"""Seconds for a creature."""
SCATTER = 0.035


class ArcherySystem(System):
    """Reads `ItemReleased`, and the `Intent.attack` of a creature that `shoots`. Makes a `Projectile`."""

    def __init__(self) -> None:
        self.draws = self.world.events.reader(ItemUsed, item="#shoots")
        self.releases = self.world.events.reader(ItemReleased, item="#shoots")

    def process(self, dt: float) -> None:
        world = self.world
        for draw in self.draws:
            world.play("bow_draw", eye_of(draw.actor))
        for release in self.releases:
            self._loose(release)
        for entity, (_, kind, hand, intent) in esper.get_components(Creature, Kind, Hand, Intent):
            species = world.content.creatures.get(kind.name) if intent.attack else None
            hand.engaged_for = hand.engaged_for + dt if species and species.shoots else 0.0
            if species and species.shoots and hand.engaged_for >= WIND_UP:
                hand.engaged_for = 0.0
                error = glm.dvec3(*(world.random.gauss(0, SCATTER) for _ in range(3)))
                shoot(world, species.shoots, eye_of(entity), intent.looking + error, entity)
                world.events.emit(Swung(entity))

    def _loose(self, release: ItemReleased) -> None:
        world, player = self.world, release.actor
        kind, strength = world.content.item_fields(release.item).shoots, min(release.seconds / FULL_DRAW, 1)
        if kind is None or strength < WEAKEST:
            return
        ammunition = None if is_creative(player) else world.content.projectiles[kind].item
        if ammunition:
            stacks = enumerate(esper.component_for_entity(player, Inventory).slots)
            if (
                quiver := next((i for i, stack in stacks if stack and stack.item == ammunition), None)
            ) is None:
                world.say(f"You have no {world.content.title(ammunition).lower()} to shoot.", player)
                return
            use_up(world, player, quiver)
        looking = esper.component_for_entity(player, Intent).looking
        shot = shoot(world, kind, eye_of(player) - glm.dvec3(0, 0.1, 0), looking, player, strength)
        esper.component_for_entity(shot, Projectile).recoverable = bool(ammunition)
        wear(world, player, release.slot)
