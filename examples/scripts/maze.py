"""A hedge maze. It starts where the player stands, and has a block of gold in its far corner."""

import random

from mcpi import block
from mcpi.minecraft import Minecraft

ROOMS = 8  # Along each side. Rooms are at odd places, with hedges between them.


def build(mc):
    here = mc.player.getTilePos()
    x, y, z, side = here.x - 1, here.y, here.z - 1, 2 * ROOMS
    mc.setBlocks(x, y - 1, z, x + side, y - 1, z + side, block.SANDSTONE)
    mc.setBlocks(x, y, z, x + side, y + 8, z + side, block.AIR)

    # Walk at random through unvisited rooms, and step back along the trail at each dead end.
    paths, trail = {(1, 1)}, [(1, 1)]
    while trail:
        east, south = trail[-1]
        beside = [(east + 2, south), (east - 2, south), (east, south + 2), (east, south - 2)]
        unvisited = [room for room in beside if room not in paths and min(room) > 0 and max(room) < side]
        if unvisited:
            room = random.choice(unvisited)
            paths |= {room, ((east + room[0]) // 2, (south + room[1]) // 2)}
            trail.append(room)
        else:
            trail.pop()

    for east in range(side + 1):
        for south in range(side + 1):
            if (east, south) not in paths:
                mc.setBlocks(x + east, y, z + south, x + east, y + 1, z + south, block.LEAVES)
    mc.setBlock(x + side - 1, y - 1, z + side - 1, block.GOLD_BLOCK)
    mc.postToChat("Find the gold!")


if __name__ == "__main__":
    build(Minecraft.create())
