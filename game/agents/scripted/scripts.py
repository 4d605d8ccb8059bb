"""The script for each built-in task."""

from collections.abc import Callable
from itertools import repeat
from typing import Any

import esper
from pyglm import glm

from components import Creature
from components.voxels.grid import DOWN, HEADINGS, STEPS, UP, Cell, cell_at, middle_of, moved
from game.agents import tasks
from game.agents.places import blocks_near
from game.agents.scripted.motor import Script
from game.agents.scripted.routes import is_floor
from game.agents.scripted.skills import Skills
from game.agents.task import Task
from game.agents.tasks.build_plan import MATERIAL, PLOT_SIDE
from systems.shared.physics.pathfinding import standing_cell

IRON_ORES = ["iron_ore", "deepslate_iron_ore"]
DIAMOND_ORES = ["diamond_ore", "deepslate_diamond_ore"]
CHASING_BLOCKS = 5.0
"""An animal that is further off than this needs a route, and not a straight line."""
MEAL_STEPS = 40
SHELTER_DEPTH = 3


def reach_goal(me: Skills, task: tasks.ReachGoal) -> Script:
    yield from me.go(cell_at(task.goal), lambda cell: glm.distance(middle_of(cell, 0), task.goal) < 1.5)
    while True:
        yield me.step_towards(task.goal)


def chop_tree(me: Skills, task: Task) -> Script:
    yield from me.mine(["#log"], "#log", 1)


def find_food(me: Skills, task: Task) -> Script:
    while not me.count("#food") and (animals := me.box.world.nearby(me.feet, 64, Creature)):
        animal = animals[0]
        for _ in range(200):
            if not esper.entity_exists(animal):
                break
            at = me.box.position(animal)
            if glm.distance(at, me.feet) > CHASING_BLOCKS:
                yield from me.go(cell_at(at), _is_within(at, CHASING_BLOCKS - 2))
                break
            yield me.strike_at(animal)
        if not esper.entity_exists(animal):
            yield from me.collect("#food")
    yield "hold #food"
    while action := me.turn_towards(0, 45):  # With anything under the crosshair, that might be used instead.
        yield action
    yield from repeat("use", MEAL_STEPS)


def craft_pickaxe(me: Skills, task: Task, logs: int = 3) -> Script:
    yield from me.mine(["#log"], "#log", logs)
    yield from repeat("craft #planks", logs)
    yield from ("craft stick", "craft crafting_table")
    yield from me.put_down("crafting_table")
    yield from me.look_at("crafting_table")
    yield "craft wooden_pickaxe"


def smelt_iron(me: Skills, task: Task, ingots: int = 1) -> Script:
    yield from craft_pickaxe(me, task, logs=5)
    yield "craft stick"
    yield from me.mine(["crafting_table"], "crafting_table", 1)
    yield "hold wooden_pickaxe"
    yield from me.mine(["stone"], "#rough_stone", 14)
    yield from _craft_at_table(me, "stone_pickaxe", "stone_pickaxe", "furnace")
    yield "hold stone_pickaxe"
    yield from me.mine(IRON_ORES, "iron_ore", ingots)
    yield from me.put_down("furnace")
    while me.count("iron_ingot") < ingots:
        yield from me.look_at("furnace")
        yield "smelt iron_ore"
        yield from repeat("wait", 40)


def find_diamond(me: Skills, task: Task) -> Script:
    yield from smelt_iron(me, task, ingots=3)
    yield "hold stone_pickaxe"
    yield from _craft_at_table(me, "iron_pickaxe")
    yield "hold iron_pickaxe"
    yield from me.mine(DIAMOND_ORES, "diamond", 1)


def build_plan(me: Skills, task: tasks.BuildPlan) -> Script:
    """Place each block from the nearest side of the plot from which its place can be seen."""
    reach = PLOT_SIDE // 2 + 1
    ring = [
        moved(task.middle, (x, 0, z))
        for x in range(-reach, reach + 1)
        for z in range(-reach, reach + 1)
        if reach in (abs(x), abs(z))
    ]
    # The middle goes first, before the others can hide it.
    for cell in sorted(task.wanted, key=lambda cell: cell[::2] != task.middle[::2]):
        stands = sorted(ring, key=lambda stand: glm.distance(middle_of(stand), middle_of(cell)))
        while task.wanted[cell] and me.blocks[cell] != MATERIAL and stands:
            yield from _walk_round(me, ring, stands.pop(0))
            yield from me.centre()
            yield from me.place(cell)


def survive_night(me: Skills, task: Task) -> Script:
    """Dig a pit in solid ground, and close it overhead with what came out."""
    tops = blocks_near(me.box.world, "#turf", me.cell, 12, 4)
    lid = next((top for top in tops if _can_shelter(me, top)), moved(me.cell, STEPS[DOWN]))
    yield from me.go(moved(lid, STEPS[UP]))
    for depth in range(SHELTER_DEPTH):
        yield from me.centre()
        yield from me.dig(moved(lid, STEPS[DOWN], depth))
    yield from me.collect("dirt")
    yield "hold dirt" if me.count("dirt") else "hold sand"
    for step in HEADINGS.values():
        if (yield from me.place(lid, against=moved(lid, step))):
            break


def cover_pads(me: Skills, task: tasks.CoverPads) -> Script:
    yield from me.go(standing_cell(task.pads[task.players.index(me.player)]))
    yield from me.centre()


def _craft_at_table(me: Skills, *items: str) -> Script:
    """Put the table down, craft at it, and take it along."""
    yield from me.put_down("crafting_table")
    for item in items:
        yield from me.look_at("crafting_table")
        yield f"craft {item}"
    yield from me.mine(["crafting_table"], "crafting_table", 1)


def _walk_round(me: Skills, ring: list[Cell], stand: Cell) -> Script:
    """Go round the edge of the plot, since a route across it might dig through what has been built."""

    def gap(a: Cell, b: Cell) -> int:
        return abs(a[0] - b[0]) + abs(a[2] - b[2])

    here = min(ring, key=lambda cell: gap(cell, me.cell))
    ways = [[here]]
    while (way := ways.pop(0))[-1] != stand:
        ways += [[*way, cell] for cell in ring if gap(cell, way[-1]) == 1 and cell not in way]
    for cell in way:
        yield from me.go(cell)


def _can_shelter(me: Skills, lid: Cell) -> bool:
    """Whether a pit from a block of the surface down would have a floor and whole walls."""
    pit = [moved(lid, STEPS[DOWN], depth) for depth in range(SHELTER_DEPTH + 1)]
    walls = [moved(cell, step) for cell in pit for step in HEADINGS.values()]
    is_open = not is_floor(me.blocks, moved(lid, STEPS[UP]))
    return is_open and all(is_floor(me.blocks, cell) for cell in pit + walls)


def _is_within(point: glm.dvec3, distance: float) -> Callable[[Cell], bool]:
    return lambda cell: glm.distance(middle_of(cell, 0), point) < distance


SCRIPTS: dict[type[Task], Callable[[Skills, Any], Script]] = {
    tasks.ReachGoal: reach_goal,
    tasks.ChopTree: chop_tree,
    tasks.FindFood: find_food,
    tasks.CraftPickaxe: craft_pickaxe,
    tasks.BuildPlan: build_plan,
    tasks.SurviveNight: survive_night,
    tasks.SmeltIron: smelt_iron,
    tasks.FindDiamond: find_diamond,
    tasks.CoverPads: cover_pads,
}
