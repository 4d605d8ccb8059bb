"""Noting what a guest sees as they click, for the host to check before it acts."""

import esper

from components import Hand, Intent
from components.entities.identity import Identity
from components.entities.intent import Sighting
from systems import World
from systems.actions.items import held
from systems.actions.pointing import aim
from systems.shared.items.containers import OpenContainers


def sighting_of(world: World, player: int, action: object | None) -> Sighting:
    hand = Hand()
    aim(world, player, hand, esper.component_for_entity(player, Intent))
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
    )
