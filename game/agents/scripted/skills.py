"""Mining, collecting, fighting and working at a table or a furnace."""

from collections.abc import Callable
from itertools import repeat
from math import hypot

import esper
from pyglm import glm

from components import Body, DroppedItem, Inventory, Position
from components.entities.intent import look_angles
from components.voxels.grid import DOWN, HEADINGS, STEPS, UP, Cell, cell_at, middle_of, moved
from game.agents.places import blocks_near
from game.agents.scripted.motor import Attempt, Motor, Script
from game.agents.scripted.routes import is_floor, is_safe_to_dig
from systems import eye_of
from systems.shared.physics.pathfinding import standing_cell
from systems.shared.physics.raycast import ENTITY_REACH_BLOCKS

SEARCH_RANGES = ((4, 4), (12, 12), (40, 24), (40, 255))
"""How far across and how far up or down to look for a block, in turn."""
DROP_STEPS = 12
"""How long to wait for an item to land and be picked up."""
COLLECTING_BLOCKS = 8.0


class Skills(Motor):
    """What the scripts are made of."""

    def count(self, pattern: str) -> int:
        """How many the player has of an item or a `#tag`."""
        wanted = self.box.world.content.named(pattern)
        stacks = filter(None, self.box.get(self.player, Inventory).slots)
        return sum(stack.count for stack in stacks if stack.item in wanted)

    def mine(self, blocks: list[str], item: str, count: int) -> Script:
        """Dig the nearest of some kinds of block until the player has enough of the item that they drop."""
        tried: set[Cell] = set()
        while self.count(item) < count and (cell := self._nearest(blocks, tried)):
            tried.add(cell)
            if (yield from self.go(cell, _is_beside(cell))):
                yield from self.centre()
                if (yield from self.dig(cell)):
                    yield from self.collect(item)

    def collect(self, pattern: str) -> Script:
        """Pick up the nearest dropped item of a name or a `#tag`, if one is left."""
        world = self.box.world
        yield from repeat("wait", DROP_STEPS)
        for entity in world.nearby(self.feet, COLLECTING_BLOCKS, DroppedItem):
            if self.box.get(entity, DroppedItem).stack.item in world.content.named(pattern):
                x, y, z = standing_cell(self.box.position(entity))
                yield from self.go((x, y, z), _is_beside((x, y, z), lowest=0, highest=2))
                yield from self.centre()
                return

    def put_down(self, item: str) -> Attempt:
        """Place a block beside the player, in a niche if there is no room, and look at it."""
        yield from self.centre()
        sides = [moved(self.cell, step) for step in HEADINGS.values()]
        for cell in sorted(sides, key=lambda cell: is_floor(self.blocks, cell)):
            filled = [each for each in (moved(cell, STEPS[UP]), cell) if self.blocks[each] != "air"]
            if not is_floor(self.blocks, moved(cell, STEPS[DOWN])):
                continue
            if not all(is_safe_to_dig(self.blocks, each) for each in filled):
                continue
            for each in filled:
                yield from self.dig(each)
            yield f"hold {item}"
            if (yield from self.place(cell)):
                return True
        return False

    def look_at(self, block: str) -> Script:
        """Aim at the nearest block of some name."""
        if cell := self._nearest([block], set()):
            yield from self.go(cell, _is_beside(cell))
            yield from self.aim(middle_of(cell), lambda hit: hit.cell == cell)

    def strike_at(self, entity: int) -> str:
        """The next action in a fight: close in, take aim or attack."""
        feet = esper.component_for_entity(entity, Position).value
        offset = feet + glm.dvec3(0, self.box.get(entity, Body).height / 2, 0) - eye_of(self.player)
        if glm.length(offset) > ENTITY_REACH_BLOCKS:
            action = self.step_towards(feet)
            return "jump" if action == "forward" and self.box.get(self.player, Body).against_wall else action
        return self.turn_towards(*look_angles(offset)) or "attack"

    def _nearest(self, patterns: list[str], but_not: set[Cell]) -> Cell | None:
        here = cell_at(eye_of(self.player))
        for across, up in SEARCH_RANGES:
            cells = [
                cell for each in patterns for cell in blocks_near(self.box.world, each, here, across, up)
            ]
            for cell in sorted(cells, key=lambda cell: glm.distance(middle_of(cell), self.feet)):
                if cell not in but_not and is_safe_to_dig(self.blocks, cell) and self._is_grounded(cell):
                    return cell
        return None

    def _is_grounded(self, cell: Cell) -> bool:
        """Whether a block has a floor not far below, so that it can be reached and its drop is not lost."""
        return any(is_floor(self.blocks, moved(cell, STEPS[DOWN], depth)) for depth in range(1, 5))


def _is_beside(target: Cell, lowest: int = 0, highest: int = 4) -> Callable[[Cell], bool]:
    """A test for standing next to or under a cell, which is within some heights of the feet."""

    def test(cell: Cell) -> bool:
        return (
            hypot(target[0] - cell[0], target[2] - cell[2]) <= 1 and lowest <= target[1] - cell[1] <= highest
        )

    return test
