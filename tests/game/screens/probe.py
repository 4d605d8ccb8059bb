"""A mod that reports the running game to the tests, through the file that PROBE names, and stages scenes."""

import json
import os
from itertools import product
from pathlib import Path

import esper

import components
import systems
from components import (
    BlockBroken,
    BlockPlaced,
    Body,
    Camera,
    DroppedItem,
    Intent,
    Inventory,
    Position,
    Viewer,
    Workspace,
)
from systems import System


class Report(System):
    def __init__(self):
        self.broken, self.placed = (
            self.world.events.reader(BlockBroken),
            self.world.events.reader(BlockPlaced),
        )
        self.chat = self.world.events.reader(components.Chatted)
        self.frames = 0

    def process(self, dt):
        self.frames += 1
        if (script := Path(os.environ["PROBE"]).with_suffix(".py")).exists():
            exec(
                script.read_text(encoding="utf-8"),
                {
                    **vars(components),
                    **vars(systems),
                    "esper": esper,
                    "world": self.world,
                    "player": esper.get_component(Camera)[0][0],
                },
            )
            script.unlink()
        for player, (_, position, intent, inventory, body) in esper.get_components(
            Camera, Position, Intent, Inventory, Body
        ):
            near = product(*(range(int(part) - 4, int(part) + 4) for part in position.value))
            state = {
                "frames": self.frames,
                "torches": [cell for cell in near if self.world.blocks[cell] == "torch"],
                "ticks": self.world.clock.ticks,
                "hour": self.world.clock.hour,
                "position": list(position.value),
                "still": position.value == position.previous and body.on_ground,
                "hotbar": [stack and [stack.item, stack.count] for stack in inventory.slots[:9]],
                "pack": {
                    index: [stack.item, stack.count] for index, stack in enumerate(inventory.slots) if stack
                },
                "screen": esper.component_for_entity(player, Workspace).screen,
                "view": esper.component_for_entity(player, Camera).view,
                "aim": intent.aim and intent.aim.cell,
                "ceiling": esper.component_for_entity(player, Camera).ceiling,
                "camera": [
                    esper.component_for_entity(player, Camera).yaw,
                    esper.component_for_entity(player, Camera).zoom,
                ],
                "chat": [event.text for event in self.chat.queue],
                "lying": [item.stack.item for _, item in esper.get_component(DroppedItem)],
                "broken": [[*event.cell, event.block] for event in self.broken.queue],
                "placed": [[*event.cell, event.block] for event in self.placed.queue],
                "field_of_view": esper.component_for_entity(player, Camera).field_of_view,
                "distance": esper.component_for_entity(player, Viewer).distance,
                **{
                    name: getattr(intent, name)
                    for name in ("forward", "strafe", "yaw", "pitch", "slot", "sneak", "jump")
                },
            }
            report = Path(os.environ["PROBE"])
            report.with_suffix(".new").write_text(json.dumps(state))
            report.with_suffix(".new").replace(report)


def setup(mod):
    mod.add_content("probe.toml")
    mod.add_system(Report, phase="present")
