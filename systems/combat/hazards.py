"""Falling, drowning, and blocks that hurt."""

from itertools import product
from math import ceil, floor

import esper
from pyglm import glm

from components import Body, Breath, DroppedItem, Health, Landed, Position, Rules
from components.content.states import FLUID_SURFACE, BlockState
from components.players.survival import BREATH_SECONDS
from components.voxels.grid import cell_at
from systems.actions.health import damage
from systems.core.queries import awake_bodies
from systems.core.system import System
from systems.shared.physics.aabb import body_box, overlap, shifted, surroundings
from systems.shared.physics.raycast import eye_of

SAFE_FALL = 3.0
GASP, GASP_SECONDS, RECOVERY = 2, 1.0, 5.0
"""Points for each second with no air, and how many times faster air comes back than it goes."""
STING_SECONDS, BRUSH = 0.5, 0.02


class FallDamageSystem(System):
    """Reads `Landed`. A point for each block past the third, and fewer where gravity is weak."""

    def __init__(self) -> None:
        self.landings = self.world.events.reader(Landed)

    def process(self, dt: float) -> None:
        rules = self.world.rules
        for landed in self.landings:
            if body := esper.try_component(landed.entity, Body):
                lightness = min(rules.gravity * body.weight / Rules().gravity, 1)
                # A world's own jump is always safe.
                points = ceil(landed.distance * lightness - max(SAFE_FALL, rules.jump_height + 1) - 1e-6)
                if points > 0:
                    damage(self.world, landed.entity, points, cause="fell")


class DrowningSystem(System):
    """Reads the block at each head. Writes `Breath`."""

    def process(self, dt: float) -> None:
        at = self.world.blocks.at
        for entity, (breath, _, _) in esper.get_components(Breath, Position, Body):
            eye = eye_of(entity)
            x, y, z = cell_at(eye)
            depth = state.depth if (state := at(x, y, z)) else 0.0
            if not (
                depth and (eye.y - y < depth * FLUID_SURFACE or ((above := at(x, y + 1, z)) and above.depth))
            ):
                breath.seconds = min(max(breath.seconds, 0) + RECOVERY * dt, BREATH_SECONDS)
                continue
            breath.seconds -= dt
            if breath.seconds <= -GASP_SECONDS:
                breath.seconds += GASP_SECONDS
                damage(self.world, entity, GASP, cause="drowned")


class ContactSystem(System):
    """Damages a body that touches a block which `hurts`. A fluid that hurts also burns dropped items."""

    def __init__(self) -> None:
        self.spared: dict[int, float] = {}
        """Seconds until each body can be hurt again."""

    def process(self, dt: float) -> None:
        world = self.world
        self.spared = {entity: left - dt for entity, left in self.spared.items() if left > dt * 1.5}
        for entity, (_, position, body) in esper.get_components(Health, Position, Body):
            if not body.asleep and entity not in self.spared and (state := self._worst(position.value, body)):
                self.spared[entity] = STING_SECONDS
                if (
                    damage(world, entity, state.definition.hurts, cause="burnt" if state.depth else "touched")
                    and state.depth
                ):
                    self._flare(position.value)
        for entity, (position, _, body) in awake_bodies():
            if (
                body.submerged
                and esper.has_component(entity, DroppedItem)
                and (state := self._worst(position.value, body))
                and state.depth
            ):
                esper.delete_entity(entity)
                self._flare(position.value)

    def _flare(self, at: glm.dvec3) -> None:
        self.world.play("burn", at)
        self.world.show.particles(at + glm.dvec3(0, 0.5, 0), "orange", 8, 1.2, weight=-0.3)

    def _worst(self, feet: glm.dvec3, body: Body) -> BlockState | None:
        x0, y0, z0, x1, y1, z1 = body_box(feet, body)
        box = x0 - BRUSH, y0 - BRUSH, z0 - BRUSH, x1 + BRUSH, y1, z1 + BRUSH
        worst, around = None, surroundings(self.world.blocks, box)
        if around is None or around.plain:
            return None
        for cell in product(*(range(floor(box[axis]), floor(box[axis + 3]) + 1) for axis in range(3))):
            state = self.world.blocks.at(*cell)
            if state and state.definition.hurts > (worst.definition.hurts if worst else 0):
                # A fluid has to be entered, so that it is safe to stand on its bank.
                fluid = [(0.1, 0, 0.1, 0.9, state.depth * FLUID_SURFACE, 0.9)] if state.depth else ()
                if any(overlap(box, shifted(part, *cell)) for part in fluid or state.outline):
                    worst = state
        return worst
