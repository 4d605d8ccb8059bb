"""Players collect the items that they walk near."""

import esper
from pyglm import glm

from components import Body, DroppedItem, Inventory, ItemPickedUp, Player, Position, Slot, Transferring
from components.checked import set_unchecked
from systems.actions.players import is_out_of_play
from systems.core.queries import dropped_items
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System

SIDE_REACH_BLOCKS = 1.1
UPWARD_REACH_BLOCKS = 0.6
DOWNWARD_REACH_BLOCKS = 1.1
"""How far outside a player's bounding box an item can be picked up."""


@run_if(any_with(DroppedItem))
class PickupSystem(System):
    """Moves each `DroppedItem` near a living `Player` into their `Inventory`. Emits `ItemPickedUp`."""

    def process(self, dt: float) -> None:
        items = dropped_items()
        distance = glm.distance
        players = esper.get_components(Player, Position, Body, Inventory)
        for player, (_, player_position, body, inventory) in sorted(players):
            if is_out_of_play(player):
                continue
            # Broad phase: one cheap distance test rules out nearly all of the items.
            feet = player_position.value
            radius = body.height + body.width + 2 * SIDE_REACH_BLOCKS
            near = [
                (entity, item, position)
                for entity, (item, position, _) in items
                if distance(position.value, feet) < radius
            ]
            # Narrow phase: the item must be inside the player's box, grown by the reach.
            for entity, item, position in sorted(near):
                offset = position.value - feet
                beside = max(abs(offset.x), abs(offset.z)) < body.width / 2 + SIDE_REACH_BLOCKS
                level = -DOWNWARD_REACH_BLOCKS < offset.y < body.height + UPWARD_REACH_BLOCKS
                if beside and level and item.pickup_delay <= 0 and esper.entity_exists(entity):
                    self._collect(player, inventory, entity, item)
        for _, (item, _, _) in items:
            if item.pickup_delay > 0:
                set_unchecked(item, "pickup_delay", item.pickup_delay - dt)

    def _collect(self, player: int, inventory: Inventory, entity: int, item: DroppedItem) -> None:
        """Add as much of a dropped stack as fits to an inventory, and leave the rest on the ground."""
        limit = self.world.content.stack_limit(item.stack.item)
        if Transferring in self.world.handlers.by_type and not self._may_collect(
            player, inventory, item, limit
        ):
            return
        if not esper.entity_exists(entity):  # The hook may have removed it.
            return
        left = inventory.add(item.stack, limit)
        if taken := item.stack.less(left.count if left else 0):
            self.world.events.emit(ItemPickedUp(player, taken))
        if left is None:
            esper.delete_entity(entity)
        else:
            item.stack = left

    def _may_collect(self, player: int, inventory: Inventory, item: DroppedItem, limit: int) -> bool:
        """Ask the mods about as much of a stack as would fit. With no room at all, they are not asked."""
        surplus = Inventory(list(inventory.slots)).add(item.stack, limit)  # A trial, on a copy.
        if (fitting := item.stack.less(surplus.count if surplus else 0)) is None:
            return False
        return self.world.allows(Transferring(fitting, None, Slot("pack"), actor=player, cause="collected"))
