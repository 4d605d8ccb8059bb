"""Turning, walking, digging and placing, as sequences of discrete actions.

Each movement is a generator. It yields the name of an action, and looks at the world again when it resumes.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import product, repeat

from pyglm import glm

from components import Body, Hand, Hit, Intent
from components.entities.intent import look_angles, look_direction
from components.voxels.grid import DOWN, STEPS, Cell, middle_of, moved
from game.agents.actions.spaces import TURN_DEGREES
from game.agents.scripted.routes import cells_to_clear, find_route
from game.testing import Sandbox
from systems import eye_of
from systems.shared.physics.pathfinding import standing_cell
from systems.shared.physics.raycast import block_along

Script = Iterator[str]
Attempt = Generator[str, None, bool]
"""A script that returns whether it worked."""

MAX_WALKING_STEPS = 60
MAX_DIGGING_STEPS = 320
MAX_ROUTES = 12
ARRIVAL_BLOCKS = 0.35
"""A body that stops walking this far short of a point slides the rest of the way."""
CENTRED_BLOCKS = 0.19
"""A body this near to the middle of a cell, along both axes, is wholly inside it."""
SETTLING_STEPS = 5
AIM_NUDGES = sorted(product(range(-2, 3), repeat=2), key=lambda nudge: abs(nudge[0]) + abs(nudge[1]))
"""The turns and tilts to try from the rough direction of a block, the smallest first."""


class Motor:
    """The movements of one player. Run them with the world active."""

    def __init__(self, box: Sandbox, player: int) -> None:
        self.box, self.player = box, player
        self.blocks = box.world.blocks

    @property
    def feet(self) -> glm.dvec3:
        return self.box.position(self.player)

    @property
    def cell(self) -> Cell:
        return standing_cell(self.feet)

    def turn_towards(self, yaw: float, pitch: float | None = None) -> str | None:
        """The action that brings the view nearer to some angles, or None if it is as near as it can be."""
        intent = self.box.get(self.player, Intent)
        right = (yaw - intent.yaw + 180) % 360 - 180
        up = 0 if pitch is None else pitch - intent.pitch
        if abs(right) > TURN_DEGREES / 2:
            return "right" if right > 0 else "left"
        if abs(up) > TURN_DEGREES / 2:
            return "up" if up > 0 else "down"
        return None

    def step_towards(self, point: glm.dvec3) -> str:
        """The next action on a straight line to a point."""
        body = self.box.get(self.player, Body)
        yaw, _ = look_angles(point - self.feet)
        must_rise = point.y > self.feet.y + body.step_height or body.submerged
        return self.turn_towards(yaw) or ("jump" if must_rise else "forward")

    def aim(self, point: glm.dvec3, is_wanted: Callable[[Hit], bool]) -> Attempt:
        """Turn until the crosshair is on a wanted spot near a point, if any whole number of turns does it."""
        eye, reach = eye_of(self.player), self.box.world.rules.reach
        intent = self.box.get(self.player, Intent)
        rough_yaw, rough_pitch = (round(each / TURN_DEGREES) for each in look_angles(point - eye))
        views = [(intent.yaw, intent.pitch), (intent.yaw, rough_pitch * TURN_DEGREES)]
        views += [((rough_yaw + x) * TURN_DEGREES, (rough_pitch + y) * TURN_DEGREES) for x, y in AIM_NUDGES]
        for yaw, pitch in views:
            hit = block_along(self.blocks, eye, look_direction(yaw, pitch), reach)
            if hit and abs(pitch) <= 90 and is_wanted(hit):
                while action := self.turn_towards(yaw, pitch):
                    yield action
                return True
        return False

    def dig(self, cell: Cell) -> Attempt:
        """Break a block, and any plant or leaf that is in the way."""
        block = self.blocks[cell]

        def is_in_the_way(hit: Hit) -> bool:
            state = self.blocks.at(*hit.cell)
            return bool(state and (state.definition.decays or not state.solids))

        for _ in range(MAX_DIGGING_STEPS):
            if self.blocks[cell] != block:
                return True
            hand = self.box.get(self.player, Hand)
            if not hand.progress:
                is_aimed = yield from self.aim(middle_of(cell), lambda hit: hit.cell == cell)
                if not (is_aimed or (yield from self.aim(middle_of(cell), is_in_the_way))):
                    return False
            yield "attack"
        return False

    def place(self, cell: Cell, against: Cell | None = None) -> Attempt:
        """Put what is held in an empty cell, on the block under it or `against` another beside it."""
        support = against or moved(cell, STEPS[DOWN])
        before = self.blocks[cell]

        def is_wanted(hit: Hit) -> bool:
            return hit.cell == support and moved(support, hit.normal) == cell

        if (yield from self.aim((middle_of(cell) + middle_of(support)) / 2, is_wanted)):
            yield from ("use", "wait")
        return self.blocks[cell] != before

    def centre(self) -> Script:
        """Shuffle until the body is at rest, wholly inside its cell."""
        middle = middle_of(self.cell, 0)
        for _ in range(MAX_WALKING_STEPS):
            before = self.feet
            yield "wait"
            if glm.distance(before, self.feet) > 0.005:
                continue
            if max(glm.abs(middle - self.feet).xz) < CENTRED_BLOCKS:
                return
            while action := self.turn_towards(look_angles(middle - self.feet)[0]):
                yield action
            yield "forward"

    def go(self, goal: Cell, has_arrived: Callable[[Cell], bool] | None = None) -> Attempt:
        """Walk and dig to a cell, or towards it until `has_arrived`. A route that fails is found again."""
        has_arrived = has_arrived or (lambda cell: cell == goal)
        missed: set[Cell] = set()
        for _ in range(MAX_ROUTES):
            if has_arrived(start := self.cell):
                return True
            route = find_route(self.blocks, start, goal, has_arrived, missed)
            for end in route:
                if not (yield from self._take_step(start, end)):
                    missed.add(end)
                    break
                start = end
            else:
                if route:
                    continue
            yield from ("jump", *repeat("wait", SETTLING_STEPS))  # This may get it off a ledge.
        return has_arrived(self.cell)

    def _take_step(self, start: Cell, end: Cell) -> Attempt:
        for cell in cells_to_clear(start, end):
            if (block := self.blocks.at(*cell)) and block.solids:
                yield from self.centre()
                if not (yield from self.dig(cell)):
                    return False
        middle = middle_of(end, 0)
        for _ in range(MAX_WALKING_STEPS):
            body = self.box.get(self.player, Body)
            is_over = glm.distance(self.feet.xz, middle.xz) < ARRIVAL_BLOCKS
            if is_over and (body.submerged or self.cell == end):
                return True
            if self.feet.y < min(start[1], end[1]) - 2:
                return False
            yield "wait" if is_over and not body.on_ground else self.step_towards(middle)
        return False
