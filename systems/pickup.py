"""Players collect the items that they walk near."""

import esper

from components import Body, DroppedItem, Inventory, ItemPickedUp, Player, Position
from systems.core.system import System

SIDE_REACH, VERTICAL_REACH = 1.1, 0.6
"""How far beyond a body its pockets reach."""


class PickupSystem(System):
    """Moves each `DroppedItem` near a `Player` into their `Inventory`. Emits `ItemPickedUp`."""

    def process(self, dt: float) -> None:
        players = sorted(esper.get_components(Player, Position, Body, Inventory))
        for entity, (item, position) in sorted(esper.get_components(DroppedItem, Position)):
            if item.pickup_delay > 0:
                item.pickup_delay -= dt
                continue
            for player, (_, feet, body, inventory) in players:
                offset = position.value - feet.value
                beside = max(abs(offset.x), abs(offset.z)) < body.width / 2 + SIDE_REACH
                if not (beside and -VERTICAL_REACH - 0.5 < offset.y < body.height + VERTICAL_REACH):
                    continue
                left = inventory.add(item.stack)
                if taken := item.stack.less(left.count if left else 0):
                    self.world.events.emit(ItemPickedUp(player, taken))
                if left is None:
                    esper.delete_entity(entity)
                    break
                item.stack = left
