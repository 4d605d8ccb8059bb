"""Players collect the items that they walk near."""

import esper
from pyglm import glm

from components import Body, DroppedItem, Inventory, ItemPickedUp, Player, Position
from components.checked import assign
from systems.actions.players import is_out_of_play
from systems.core.queries import dropped_items
from systems.core.system import System

SIDE_REACH, VERTICAL_REACH = 1.1, 0.6
"""How far beyond a body its pockets reach."""


class PickupSystem(System):
    """Moves each `DroppedItem` near a living `Player` into their `Inventory`. Emits `ItemPickedUp`."""

    def process(self, dt: float) -> None:
        items = dropped_items()
        for player, (_, feet, body, inventory) in sorted(
            esper.get_components(Player, Position, Body, Inventory)
        ):
            if is_out_of_play(player):
                continue
            middle, far, distance = feet.value, body.height + body.width + 2 * SIDE_REACH, glm.distance
            near = [entry for entry in items if distance(entry[1][1].value, middle) < far]
            for entity, (item, position, _) in sorted(near):
                offset = position.value - middle
                beside = max(abs(offset.x), abs(offset.z)) < body.width / 2 + SIDE_REACH
                level = -VERTICAL_REACH - 0.5 < offset.y < body.height + VERTICAL_REACH
                if beside and level and item.pickup_delay <= 0 and esper.entity_exists(entity):
                    self._collect(player, inventory, entity, item)
        for _, (item, _, _) in items:
            if item.pickup_delay > 0:
                assign(item, "pickup_delay", item.pickup_delay - dt)

    def _collect(self, player: int, inventory: Inventory, entity: int, item: DroppedItem) -> None:
        left = inventory.add(item.stack, self.world.content.stack_limit(item.stack.item))
        if taken := item.stack.less(left.count if left else 0):
            self.world.events.emit(ItemPickedUp(player, taken))
        if left is None:
            esper.delete_entity(entity)
        else:
            item.stack = left
