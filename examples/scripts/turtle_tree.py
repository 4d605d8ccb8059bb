"""A tree that a turtle draws by calling itself, east of the player."""

from mcpi import block
from mcpi.minecraft import Minecraft
from minecraftstuff import MinecraftDrawing, MinecraftTurtle


def branch(turtle, drawing, length, bearing, slope):
    turtle.setheading(bearing)
    turtle.setverticalheading(slope)
    turtle.forward(length)
    fork = turtle.position.clone()
    if length < 4:
        drawing.drawSphere(round(fork.x), round(fork.y) + 1, round(fork.z), 3, block.LEAVES.id)
        return
    for turn in (0, 120, 240):
        turtle.setposition(fork.x, fork.y, fork.z)
        branch(turtle, drawing, length * 0.62, bearing + turn + 30, 45)


def build(mc):
    root = mc.player.getTilePos()
    root.x += 16
    turtle = MinecraftTurtle(mc, root)
    turtle.speed(0)
    turtle.showturtle = False
    turtle.penblock(block.WOOD.id)
    branch(turtle, MinecraftDrawing(mc), length=10, bearing=0, slope=90)


if __name__ == "__main__":
    build(Minecraft.create())
