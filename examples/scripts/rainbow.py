"""A rainbow of wool, north of the player."""

from math import cos, pi, sin

from mcpi import block
from mcpi.minecraft import Minecraft

COLORS = [14, 1, 4, 5, 3, 11, 10]  # Wool's data values, from red to purple.
RADIUS = 24


def build(mc):
    here = mc.player.getTilePos()
    for band, color in enumerate(COLORS):
        for step in range(400):
            angle, radius = pi * step / 399, RADIUS - band
            x, y = round(radius * cos(angle)), round(radius * sin(angle))
            mc.setBlock(here.x + x, here.y + y, here.z - 30, block.WOOL.id, color)
    mc.postToChat("Look north!")


if __name__ == "__main__":
    build(Minecraft.create())
