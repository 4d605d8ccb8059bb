"""Diagrams of entities, ticks and movement."""

import esper
from pyglm import glm

from components import Body, Chunk, DroppedItem, Intent, Inventory, Mind, Position, Velocity
from components.rules import TICK
from game.testing import Sandbox
from systems import CollisionSystem, GravitySystem
from tools.diagrams.drawing import BLUE, FAINT, GOLD, GREEN, PALE_GREEN, RED, STONE, Drawing, Point


def entities() -> Drawing:
    """A table of four entities and the components that each has."""
    drawing = Drawing(760, 230)
    columns = (Position, Velocity, Body, Intent, Inventory, Mind, DroppedItem, Chunk)
    left, top, width, height = 130, 40, 77, 34
    drawing.box((left, top), 3 * width, 3 * height, PALE_GREEN)
    drawing.text((left, 205), "GravitySystem runs over every entity that has these three.", "start")
    drawing.line((left + 20, top + 3 * height), (left + 20, 194), color=GREEN)
    with Sandbox([]) as box:
        box.blocks[0, 0, 0] = "stone"
        rows = {
            "a player": box.add_player(),
            "a woolback": box.spawn("woolback"),
            "a dropped log": box.drop("oak_log"),
            "a chunk": esper.get_component(Chunk)[0][0],
        }
        for column, component in enumerate(columns):
            x = left + (column + 0.5) * width
            drawing.text((x, top - 16), component.__name__, size=12)
            for row, entity in enumerate(rows.values()):
                if esper.has_component(entity, component):
                    drawing.dot((x, top + (row + 0.5) * height))
    for row, name in enumerate(rows):
        drawing.text((left - 14, top + (row + 0.5) * height), name, "end")
        drawing.line((10, top + row * height), (750, top + row * height), color=FAINT, width=1)
    return drawing


def fixed_timestep() -> Drawing:
    """Frames of uneven length, and the ticks that each one runs."""
    drawing = Drawing(760, 200)
    left, pixels_a_ms = 110, 4.4
    for y, title in ((45, "Frames"), (95, "Ticks run"), (150, "Accumulator")):
        drawing.text((left - 12, y), title, "end")
    with Sandbox([]) as box:
        clock, began = box.world.clock, 0
        for milliseconds in (11, 11, 12, 45, 14, 11, 26, 12):
            ticks_before = clock.ticks
            box.simulation.advance(milliseconds / 1000)
            x, width = left + began * pixels_a_ms, milliseconds * pixels_a_ms
            drawing.box((x, 28), width, 34, PALE_GREEN, STONE)
            drawing.text((x + width / 2, 45), f"{milliseconds} ms")
            drawing.text((x + width / 2, 95), str(clock.ticks - ticks_before), size=18)
            bar = 50 * clock.fraction
            drawing.box((x + width / 2 - 8, 125), 16, 50, outline=FAINT)
            drawing.box((x + width / 2 - 8, 175 - bar), 16, bar, GOLD)
            began += milliseconds
    drawing.text((735, 189), f"A full bar is one tick: {TICK * 1000:.1f} ms", "end", size=11)
    return drawing


def swept_aabb() -> Drawing:
    """From the side: a thrown box meets a wall, slides down it, and lands."""
    drawing, side = Drawing(760, 300), 46

    def on_paper(x: float, y: float) -> Point:
        return 20 + x * side, 240 - y * side

    solids = [(x, -1) for x in range(10)] + [(7, y) for y in range(5)]
    with Sandbox([GravitySystem, CollisionSystem]) as box:
        for x, y in solids:
            box.blocks[x, 10 + y, 0] = "stone"
            drawing.box(on_paper(x, y + 1), side, side, STONE, FAINT)
        thrown = box.add(
            Position(glm.dvec3(0.6, 11.5, 0.5)), Velocity(glm.dvec3(24, 13, 0)), Body(width=0.6, height=0.6)
        )
        body = box.get(thrown, Body)
        color = BLUE
        while not body.on_ground:
            box.step(3)
            feet = box.position(thrown)
            if body.on_ground:
                color = GREEN
            elif not box.get(thrown, Velocity).value.x:
                color = RED
            corner = on_paper(feet.x - body.width / 2, feet.y - 10 + body.height)
            drawing.box(corner, body.width * side, body.height * side, color + "55", color)
    drawing.key(
        (500, 60),
        {
            BLUE: "Free: both axes move in full",
            RED: "The wall stops x, and y goes on",
            GREEN: "The floor stops y",
        },
    )
    drawing.text((500, 160), "One box for every third tick", "start")
    return drawing


def prediction() -> Drawing:
    """A guest's inputs on their way to the host, and the host's answer on its way back."""
    drawing = Drawing(760, 250)
    guest, host, delay = 70, 190, 2

    def at(tick: int) -> float:
        return 40 + tick * 80

    for y, name in ((guest, "Guest"), (host, "Host")):
        drawing.text((60, y), name, "end")
        drawing.line((70, y), (745, y), color=STONE)
    drawing.box((at(3) - 18, guest - 36), at(6) - at(3) + 36, 48, PALE_GREEN)
    for tick in range(1, 7):
        drawing.line((at(tick), guest), (at(tick + delay), host), color=FAINT)
        drawing.dot((at(tick), guest), BLUE)
        drawing.text((at(tick), guest - 20), f"input {tick}", size=11)
        drawing.dot((at(tick + delay), host), GOLD)
        drawing.text((at(tick + delay), host + 20), f"input {tick}", size=11)
    drawing.line((at(2 + delay), host), (at(6) + 30, guest), color=RED, width=2.5)
    drawing.dot((at(6) + 30, guest), RED)
    drawing.text((at(6) + 44, guest - 38), "Go back to there, and", "start")
    drawing.text((at(6) + 44, guest - 20), "play 3 to 6 again.", "start")
    drawing.text((at(1) - 20, 18), "The guest moves at once.", "start")
    drawing.text((at(2 + delay), host + 42), '"After input 2 you were exactly here."', color=RED)
    return drawing
