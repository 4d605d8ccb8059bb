"""Actors: creatures, players and anything else that has an `Appearance`, with what it wears and holds."""

from math import radians

import esper
from pyglm import glm

from components import Appearance, Body, Equipment, Position
from components.entities.creature import MAX_CLEARANCE_BLOCKS, Remains
from systems.actions.items import held
from systems.core.world import World
from systems.rendering.batches.item_batch import ItemBatch
from systems.rendering.batches.model_batch import ModelBatch
from systems.rendering.frame import Frame
from systems.rendering.light.light_sampling import light_at
from systems.rendering.transforms import Y_AXIS, rotation, translation

MAX_DISTANCE = 72.0
"""Blocks from the camera."""
STANDING_RADIUS = 0.45
"""Blocks. A camera that is this near the middle of a standing model is inside it."""
FALLEN_LIFT = 0.25
"""Blocks. A model that has toppled is raised this much, so that it lies on the ground and not in it."""
LIGHT_SAMPLE_HEIGHT = 0.7
"""Where an actor's light is read, as a share of its height."""
# How a held item is placed, relative to the model's hand.
FLAT_GRIP = glm.scale(translation(0, 0.03, -0.22) * rotation(y=90) * rotation(z=-35), glm.vec3(0.62))
BLOCK_GRIP = glm.scale(translation(0, -0.08, -0.1) * rotation(y=45), glm.vec3(0.25))


def add_actors(
    models: ModelBatch, items: ItemBatch, world: World, frame: Frame, only: int | None = None
) -> None:
    """Add every actor in view to the batches. With `only`, add just that entity, without what it holds."""
    remains = [
        (entity, (dead.appearance, position))
        for entity, (dead, position) in esper.get_components(Remains, Position)
    ]
    max_distance = min(MAX_DISTANCE, frame.fog_end)
    for entity, (appearance, position) in esper.get_components(Appearance, Position) + remains:
        if only is not None and entity != only:
            continue
        feet = position.between_ticks(world.clock.fraction)
        offset = glm.vec3(feet - frame.eye)
        body = esper.try_component(entity, Body)
        height = body.height if body else 1.0
        width = body.width if body else 1.0
        bounding_radius = 2 * max(height, width) + 1  # Generous, because a model can be larger than its body.
        if (
            not frame.sphere_in_frustum(offset, bounding_radius)
            or glm.length(offset) > max_distance
            or not frame.below_ceiling(feet)
        ):
            continue

        # A model that has the camera inside it is left out. A toppled one with no body lies all round its
        # feet, and nothing keeps a player from walking into it.
        pose = appearance.pose
        radius = height + 0.3 if pose.fallen and not body else STANDING_RADIUS
        if not frame.isometric and glm.length(offset.xz) < radius and -height - 0.5 < offset.y < 0.1:
            continue

        matrix = glm.rotate(glm.translate(offset), -radians(pose.yaw or 0), Y_AXIS)
        # A model is longer than its body, so it stands back rather than put its head through a door.
        if (
            pose.clearance < MAX_CLEARANCE_BLOCKS
            and (overhang := models.front_extent(appearance.model) - pose.clearance) > 0
        ):
            matrix = glm.translate(matrix, glm.vec3(0, 0, overhang))
        if pose.fallen:
            matrix = glm.translate(matrix, Y_AXIS * FALLEN_LIFT * pose.fallen) * rotation(z=90 * pose.fallen)
        light = light_at(world, feet + glm.dvec3(0, height * LIGHT_SAMPLE_HEIGHT, 0))
        models.add_model(appearance.model, matrix, pose, light)

        if equipment := esper.try_component(entity, Equipment):
            for worn in filter(None, equipment.worn.slots):
                models.add_model(world.content.item_definition(worn.item).model or "", matrix, pose, light)
        if only is None and (stack := held(entity)):
            hand = models.joint(appearance.model, "hand", matrix, pose)
            if hand is not None:
                grip = FLAT_GRIP if world.content.look_of(stack.item).shape.flat_item else BLOCK_GRIP
                items.add_item(stack.item, hand * grip, light)
