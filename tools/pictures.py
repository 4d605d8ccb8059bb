"""`python -m tools.pictures` retakes the pictures in docs/ from the real game. It needs no display."""

from pathlib import Path

import numpy as np
from PIL import Image

from components import Equipment, ItemStack
from components.entities.fight import Fight, Stage
from components.voxels.grid import cell_at
from game.agents.observations.image import ImageSensor
from game.testing import Sandbox
from systems import GravitySystem, teleport
from tools.citadel.tower import WELL_DEPTH

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
ARMOUR = ("helmet", "chestplate", "leggings", "boots")
BLOCKS_TO_ALTAR = 65
"""Northwards, from a citadel's spire."""
HUT = (
    "......... .LcccccL. .c.....c. .c.....c. .LccdccL. ......... ww......C",
    "......... .LpggppL. .g.....g. .p.....p. .LgpDpgL. ...t.t... .........",
    "......... .LpppppL. .p.....p. .p.....p. .LpppppL. ......... .........",
    "nnnnnnnnn .ppppppp. .p.....p. .p.....p. .ppppppp. sssssssss .........",
    "......... nnnnnnnnn .p.....p. .p.....p. sssssssss ......... .........",
    "......... ......... nnnnnnnnn sssssssss ......... ......... .........",
)
HUT_KEY = {
    "L": "oak_log",
    "c": "cobblestone",
    "p": "birch_planks",
    "g": "glass",
    "C": "crafting_table",
    "d": "oak_door[facing=north]",
    "D": "oak_door[facing=north,part=upper]",
    "w": "melon",
    "n": "oak_stairs[facing=south]",
    "s": "oak_stairs[facing=north]",
    "t": "wall_torch[facing=north]",
}
VISITORS = (
    ("woolback", -1.5, 3, 140),
    ("snuffler", 2.2, 3, 220),
    ("tuftling", 1, 4.2, 160),
    ("gloam", 6, -1, 200),
    ("thornspitter", -5, 2, 130),
)
ROOM = {
    (-4, 64, -3): "blue_bed[part=head]",
    (-4, 64, -2): "blue_bed",
    (-3, 64, -3): "barrel[facing=down]",
    (-3, 65, -3): "red_candle[candles=3,lit=yes]",
    (-2, 64, -3): "chest[type=right]",
    (-1, 64, -3): "chest[type=left]",
    (0, 64, -3): "cartography_table",
    (1, 64, -3): "flower_pot",
    (2, 64, -3): "decorated_pot",
    (3, 64, -2): "campfire",
    (4, 64, -3): "smoker[lit=yes]",
    (2, 66, -3): "item_frame",
    (2, 65, -3): "dark_oak_wall_sign",
    (-4, 66, -2): "green_wall_banner[facing=west]",
    (4, 66, -2): "green_wall_banner[facing=east]",
    (-4, 67, -3): "lantern[hanging=yes]",
    (3, 67, -3): "chain",
    (3, 66, -3): "lantern[hanging=yes]",
}
ON_SHOW = {(1, 64, -3): "poppy", (2, 66, -3): "diamond_sword", (3, 64, -2): "raw_fowl"}
CIRCUIT = (
    "L++>++#t++O ..+........ ..+++C++#+O .....+..... l+R++S++N.. ........... B+o+P..D+O.",
    "........... ........... ........+..",
)
CIRCUIT_KEY = {
    "#": "polished_andesite",
    "+": "redstone_wire",
    ">": "repeater[facing=east]",
    "R": "repeater[facing=east,delay=4]",
    "C": "comparator[facing=east]",
    "S": "comparator[facing=east,mode=subtract]",
    "t": "redstone_wall_torch[facing=west]",
    "L": "lever[facing=down,powered=yes]",
    "l": "lever[facing=down]",
    "B": "redstone_block",
    "O": "redstone_lamp",
    "N": "note_block",
    "D": "daylight_detector",
    "o": "observer[facing=west]",
    "P": "sticky_piston[facing=west]",
}


def main() -> None:
    with Sandbox([], seed=1) as box:
        box.world.clock.hour = 6.6
        box.screenshot(
            FOLDER / "landscape.jpg",
            at=(1268, 122, 690),
            look=(97, -11),
            size=(1600, 700),
            distance=14,
            quality="high",
        )
    with Sandbox(seed=1) as box:
        _homestead(box)
    with Sandbox([], generator="flat") as box:
        _room(box)
    with Sandbox(generator="flat") as box:
        _circuit(box)
    with Sandbox(seed=1) as box:
        _lodeheart(box)
    with Sandbox(seed=1) as box:
        _inspector(box)
    with Sandbox(seed=1) as box:
        _observations(box)


def _room(box: Sandbox) -> None:
    box.blocks.fill((-5, 63, -4), (5, 68, 0), "spruce_planks")
    box.blocks.fill((-5, 64, -4), (5, 67, 0), "stone_bricks")
    box.blocks.fill((-4, 64, -3), (4, 67, 0), "air")
    box.blocks.fill((-4, 63, -3), (4, 63, 3), "oak_planks")
    box.blocks.fill((-2, 64, -1), (1, 64, 0), "red_carpet")
    for cell, block in ROOM.items():
        box.blocks[cell] = block
    for cell, item in ON_SHOW.items():
        box.inventory(cell).slots[0] = ItemStack(item)
    box.blocks.data(2, 65, -3).values["text"] = "Do not\ntouch"
    for x, column in enumerate(("far_left", "left", "right", "far_right"), start=-2):
        for y, row in ((66, "bottom"), (67, "top")):
            box.blocks[x, y, -3] = f"harvest_painting[column={column},row={row}]"
    box.screenshot(
        FOLDER / "furnishing.jpg",
        at=(0.2, 66, 1.9),
        look=(0, -4),
        size=(1280, 640),
        distance=4,
        quality="high",
    )


def _homestead(box: Sandbox) -> None:
    x, y, z = cell_at(box.world.spawn_point)
    box.world.clock.hour, box.world.rules.spawning = 17.4, False
    box.blocks.fill((x - 9, y, z - 9), (x + 9, y + 14, z + 10), "air")
    box.blocks.fill((x - 9, y - 3, z - 9), (x + 9, y - 2, z + 10), "dirt")
    box.blocks.fill((x - 9, y - 1, z - 9), (x + 9, y - 1, z + 10), "grass_block")
    box.build(*(layer.replace(" ", "\n") for layer in HUT), key=HUT_KEY, at=(x - 5, y, z - 6))
    for kind, east, south, yaw in VISITORS:
        box.act(box.spawn(kind, at=(x + east, y, z + south)), yaw=yaw)
    eye = (x + 3.5, y + 2.2, z + 7.5)
    box.screenshot(
        FOLDER / "survival.jpg", at=eye, look=(-20, -5), size=(1280, 560), distance=8, quality="high"
    )
    box.world.clock.hour = 10
    box.screenshot(
        FOLDER / "isometric.jpg",
        at=(x, y + 1, z - 2),
        size=(1280, 560),
        distance=8,
        view="isometric",
        quality="high",
    )


def _circuit(box: Sandbox) -> None:
    box.world.clock.hour = 16.6
    box.blocks.fill((-4, 63, -4), (14, 63, 9), "polished_deepslate")
    box.build(*(layer.replace(" ", "\n") for layer in CIRCUIT), key=CIRCUIT_KEY, at=(0, 64, 0))
    box.add_player(at=(-8, 64, 20))
    box.run(seconds=2)
    box.screenshot(
        FOLDER / "circuits.jpg", at=(5.5, 68.6, 8.8), look=(0, -46), size=(1280, 560), quality="high"
    )


def _lodeheart(box: Sandbox) -> None:
    x, y, z = box.world.locate("citadel", (0, 64, 0)) or (0, 0, 0)
    y, z = y - WELL_DEPTH, z - BLOCKS_TO_ALTAR
    player = box.add_player(at=(x + 2.5, y, z + 4))
    box.get(player, Equipment).worn.slots = [ItemStack(f"diamond_{piece}") for piece in ARMOUR]
    box.give(player, "diamond_sword")
    box.settle()
    box.run(seconds=0.5)
    [boss] = box.world.nearby((x, y, z), 3, Fight)
    box.look_at(player, boss)
    fight = box.get(boss, Fight)
    fight.phase, fight.attack, fight.last_faced = 2, "slam", box.world.clock.ticks
    fight.enter(Stage.STALKING)
    box.run(seconds=1.4)
    eye = (x - 0.5, y + 3, z + 9)
    box.screenshot(
        FOLDER / "lodeheart.jpg", at=eye, look=(12, 0), size=(1280, 560), distance=4, quality="high"
    )


def _inspector(box: Sandbox) -> None:
    box.world.clock.hour, box.world.rules.spawning = 10, False
    feet = box.world.spawn_point
    player = box.add_player()
    woolback = box.spawn("woolback", at=(feet.x - 0.6, feet.y + 1.2, feet.z - 3.4))
    box.act(woolback, yaw=140)
    box.act(player, pitch=-4)
    box.step(4)
    box.switch(GravitySystem, on=False)
    box.screenshot(FOLDER / "inspector.jpg", size=(1280, 720), distance=6, quality="high", inspect=woolback)


def _observations(box: Sandbox) -> None:
    """What an agent sees in five places, side by side."""
    x, y, z = cell_at(box.world.spawn_point)
    player, sensor, images = box.add_player(), ImageSensor(), []

    def look(hour: float, down: int, yaw: float, pitch: float) -> None:
        box.world.clock.hour = hour
        teleport(player, (x + 0.5, y - down, z + 0.5))
        box.act(player, yaw=yaw, pitch=pitch)
        box.settle()
        images.append(sensor.observe(box.world, player)["image"])

    box.act(box.spawn("woolback", at=(x - 0.8, y, z - 3)), yaw=140)
    box.drop("apple", at=(x + 1.1, y, z - 1.6))
    look(hour=11, down=0, yaw=0, pitch=-10)
    look(hour=17.8, down=0, yaw=270, pitch=6)
    box.act(box.spawn("gloam", at=(x + 4, y, z + 0.2)), yaw=250)
    look(hour=0, down=0, yaw=90, pitch=-4)
    box.blocks.fill((x - 2, y - 22, z - 12), (x + 2, y - 19, z + 1), "air")
    box.blocks[x - 1, y - 22, z - 3] = "torch"
    box.blocks[x + 1, y - 22, z - 3] = "diamond_ore"
    look(hour=12, down=22, yaw=0, pitch=-12)
    box.blocks.fill((x - 5, y - 6, z - 1), (x + 5, y - 1, z + 12), "water")
    box.blocks.fill((x - 5, y - 7, z - 1), (x + 5, y - 7, z + 12), "sand")
    box.act(box.spawn("glimmerfin", at=(x + 0.2, y - 4.2, z + 2.2)), yaw=80)
    look(hour=12, down=6, yaw=180, pitch=4)
    strip = np.hstack(images).repeat(3, axis=0).repeat(3, axis=1)
    Image.fromarray(strip).save(FOLDER / "observations.png", optimize=True)


if __name__ == "__main__":
    main()
