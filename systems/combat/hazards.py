"""Damage from the environment: falling, drowning, and touching a block such as lava or a cactus."""

from itertools import product
from math import ceil, floor

import esper
from pyglm import glm

from components import Body, Breath, DroppedItem, Health, Landed, Position, Rules
from components.content.states import FLUID_SURFACE, BlockState
from components.ecs import components_by_type
from components.players.survival import BREATH_SECONDS
from components.voxels.grid import cell_at
from systems.actions.health import damage
from systems.core.queries import awake_bodies
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.instruments import diving_gear
from systems.shared.physics.aabb import body_box, overlap, shifted, surroundings
from systems.shared.physics.raycast import eye_of
from systems.shared.physics.swept_aabb import is_on_open_floor

SAFE_FALL_BLOCKS = 3.0
DROWNING_POINTS = 2
DROWNING_INTERVAL_SECONDS = 1.0
BREATH_RECOVERY_RATE = 5.0
"""How many times faster air comes back than it runs out."""
CONTACT_COOLDOWN_SECONDS = 0.5
CONTACT_MARGIN_BLOCKS = 0.02
"""Collision keeps a body out of a solid block, so its box is grown by this much to tell what it touches."""


@run_if(has_events)
class FallDamageSystem(System):
    """Reads `Landed`. Writes `Health`: a point for each block fallen past the third, less in weak gravity."""

    def __init__(self) -> None:
        self.landings = self.world.events.reader(Landed)

    def process(self, dt: float) -> None:
        rules = self.world.rules
        for landed in self.landings:
            if body := esper.try_component(landed.entity, Body):
                gravity_scale = min(rules.gravity * body.weight / Rules().gravity, 1)
                # Landing from a jump never hurts, however high the rules make it.
                safe_distance = max(SAFE_FALL_BLOCKS, rules.jump_height + 1)
                points = ceil(landed.distance * gravity_scale - safe_distance - 1e-6)
                if points > 0:
                    damage(self.world, landed.entity, points, cause="fell")


class DrowningSystem(System):
    """Reads the fluid at each body's eyes. Writes `Breath`, and `Health` once the air has run out."""

    def process(self, dt: float) -> None:
        at = self.world.blocks.at
        for entity, (breath, _, body) in esper.get_components(Breath, Position, Body):
            if body.paused:
                continue
            eye = eye_of(entity)
            x, y, z = cell_at(eye)
            state = at(x, y, z)
            depth = state.depth if state else 0.0
            under_fluid = eye.y - y < depth * FLUID_SURFACE
            if depth and not under_fluid:
                # With more fluid above it, a cell is full to its top.
                above = at(x, y + 1, z)
                under_fluid = above is not None and above.depth > 0
            if not under_fluid:
                if breath.seconds != BREATH_SECONDS:
                    breath.seconds = min(max(breath.seconds, 0) + BREATH_RECOVERY_RATE * dt, BREATH_SECONDS)
                continue
            breath.seconds -= (
                dt / diving_gear(self.world.content, entity).breath if breath.seconds > 0 else dt
            )
            if breath.seconds <= -DROWNING_INTERVAL_SECONDS:
                breath.seconds += DROWNING_INTERVAL_SECONDS
                damage(self.world, entity, DROWNING_POINTS, cause="drowned")


class ContactSystem(System):
    """Damages a body that touches a block which `hurts`.

    Reads `Position`, `Body` and blocks. Writes `Health`, and deletes a `DroppedItem` in a fluid that
    hurts.
    """

    def __init__(self) -> None:
        self.cooldowns: dict[int, float] = {}
        """Seconds until each body can be hurt again."""

    def process(self, dt: float) -> None:
        self._count_down(dt)
        for entity, (_, position, body) in esper.get_components(Health, Position, Body):
            if (body.asleep and not body.submerged) or body.paused or entity in self.cooldowns:
                continue
            if state := self._most_harmful_block(position.value, body):
                self.cooldowns[entity] = CONTACT_COOLDOWN_SECONDS
                is_fluid = state.definition.fluid
                cause = "burnt" if is_fluid else "touched"
                if damage(self.world, entity, state.definition.hurts, cause=cause) and is_fluid:
                    self._show_flames(position.value)
        for entity, (position, _, body) in awake_bodies():
            if body.submerged and esper.has_component(entity, DroppedItem):
                state = self._most_harmful_block(position.value, body)
                if state and state.definition.fluid:
                    esper.delete_entity(entity)
                    self._show_flames(position.value)

    def _show_flames(self, at: glm.dvec3) -> None:
        self.world.play("burn", at)
        self.world.show.particles(at + glm.dvec3(0, 0.5, 0), "orange", 8, 1.2, weight=-0.3)

    def _count_down(self, dt: float) -> None:
        for entity in list(self.cooldowns):
            body = components_by_type(entity).get(Body)
            if not (body and body.paused):
                self.cooldowns[entity] -= dt
            # Half of `dt` ends a cooldown on the nearest run, whatever the rounding errors.
            if self.cooldowns[entity] <= dt / 2:
                del self.cooldowns[entity]

    def _most_harmful_block(self, feet: glm.dvec3, body: Body) -> BlockState | None:
        """Of the blocks that a body touches, the one that `hurts` most, or None if none hurts."""
        if is_on_open_floor(feet, body, 2 * CONTACT_MARGIN_BLOCKS):
            return None
        x0, y0, z0, x1, y1, z1 = body_box(feet, body)
        margin = CONTACT_MARGIN_BLOCKS
        box = x0 - margin, y0 - margin, z0 - margin, x1 + margin, y1, z1 + margin
        around = surroundings(self.world.blocks, box)
        if around is None or not around.harmful:
            return None
        worst = None
        worst_points = 0.0
        cell_ranges = [range(floor(box[axis]), floor(box[axis + 3]) + 1) for axis in range(3)]
        for cell in product(*cell_ranges):
            state = self.world.blocks.at(*cell)
            if state and state.definition.hurts > worst_points:
                parts = state.outline
                if state.definition.fluid:
                    # A fluid's box is inset, so that it is safe to stand on its bank.
                    parts = ((0.1, 0, 0.1, 0.9, state.depth * FLUID_SURFACE, 0.9),)
                if any(overlap(box, shifted(part, *cell)) for part in parts):
                    worst = state
                    worst_points = state.definition.hurts
        return worst
