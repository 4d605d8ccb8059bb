"""Noting what a guest sees as they click, for the host to check before it acts."""

import esper

from components import Hand, Intent
from components.entities.identity import Identity
from components.entities.intent import Sighting
from systems import World
from systems.actions.items import held
from systems.actions.pointing import aim, source_pointed_at
from systems.shared.items.containers import OpenContainers


def sighting_of(world: World, player: int, action: object | None) -> Sighting:
    hand = Hand()
    intent = esper.component_for_entity(player, Intent)
    aim(world, player, hand, intent)
    source = source_pointed_at(world, player, intent) if intent.use else None
    identity = None if hand.entity is None else esper.try_component(hand.entity, Identity)
    stack = held(player)
    slot = getattr(action, "slot", None)
    return Sighting(
        target=hand.target,
        block=world.blocks[hand.target.cell] if hand.target else None,
        entity=identity.id if identity else None,
        held=stack.item if stack else None,
        slot=slot,
        in_slot=OpenContainers(world, player).item_in(slot) if slot else None,
        fluid=world.blocks[source.cell] if source else None,
    )
