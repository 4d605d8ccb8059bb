"""What a player knows of themselves: what they carry, their vital signs, and which way they look."""

import numpy as np

from components import Body, Hand, Health, Intent, Inventory
from components.ecs import components_by_type, switched_to
from components.players.inventory import HOTBAR_SLOTS, PACK_SLOTS, STACK_LIMIT
from components.players.survival import BREATH_SECONDS, FULL_BAR_POINTS, Breath, Hunger
from game.agents.observations.names import ID_TYPE, MAX_ID, Ids
from game.agents.observations.sensor import Field, Observation
from systems.core.world import World

VITALS = ("health", "food", "breath", "on_ground", "submerged", "digging", "time_of_day")
"""What each number of `vitals` is. All run from 0 to 1."""


class StatusSensor:
    """Reads the inventory, whose first nine slots are the hotbar, and the vital signs."""

    def __init__(self) -> None:
        self.fields = {
            "items": Field(0, MAX_ID, (PACK_SLOTS,), ID_TYPE),
            "counts": Field(0, STACK_LIMIT, (PACK_SLOTS,), np.uint8),
            "slot": Field(0, HOTBAR_SLOTS - 1, (1,), np.uint8),
            "vitals": Field(0, 1, (len(VITALS),), np.float32),
            "look": Field(-180, 180, (2,), np.float32),
        }
        self._ids = Ids()

    def observe(self, world: World, player: int) -> Observation:
        with switched_to(world.esper_world):
            parts = components_by_type(player)
        self._ids.follow(world.content)
        items = np.zeros(PACK_SLOTS, ID_TYPE)
        counts = np.zeros(PACK_SLOTS, np.uint8)
        for slot, stack in enumerate(parts[Inventory].slots[:PACK_SLOTS]):
            if stack:
                items[slot] = self._ids.of(stack.item)
                counts[slot] = min(stack.count, STACK_LIMIT)

        health, body, intent = parts[Health], parts[Body], parts[Intent]
        hunger, breath = parts.get(Hunger), parts.get(Breath)
        vitals = (
            health.points / health.maximum,
            hunger.points / FULL_BAR_POINTS if hunger else 1,
            breath.seconds / BREATH_SECONDS if breath else 1,
            body.on_ground,
            body.submerged,
            parts[Hand].progress,
            world.clock.hour / 24,
        )
        yaw = (intent.yaw + 180) % 360 - 180
        return {
            "items": items,
            "counts": counts,
            "slot": np.array([intent.slot], np.uint8),
            "vitals": np.array(
                [0 if share < 0 else 1 if share > 1 else share for share in vitals], np.float32
            ),
            "look": np.array([yaw, min(max(intent.pitch, -90), 90)], np.float32),
        }
