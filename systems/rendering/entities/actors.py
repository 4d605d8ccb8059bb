"""Everything that has an `Appearance`, with what it wears and holds."""

from math import radians

import esper
from pyglm import glm

from components import Appearance, Body, Equipment, Position
from components.entities.creature import MAX_ROOM, Remains
from systems.actions.items import held
from systems.core.world import World
from systems.rendering.batches.item_batch import Pieces
from systems.rendering.batches.model_batch import Puppets
from systems.rendering.frame import UPWARDS, Frame, light_at, turned

SIGHT = 72.0
GRIP_OF_A_PICTURE = glm.scale(
    glm.translate(glm.vec3(0, 0.03, -0.22)) * turned(y=90) * turned(z=-35), glm.vec3(0.62)
)
GRIP_OF_A_BLOCK = glm.scale(glm.translate(glm.vec3(0, -0.08, -0.1)) * turned(y=45), glm.vec3(0.25))


def add_actors(puppets: Puppets, pieces: Pieces, world: World, frame: Frame, only: int | None = None) -> None:
    """Nothing is drawn round a camera that is in its head."""
    remains = [
        (entity, (dead.appearance, place))
        for entity, (dead, place) in esper.get_components(Remains, Position)
    ]
    for entity, (look, position) in esper.get_components(Appearance, Position) + remains:
        feet, pose = position.between_ticks(world.clock.fraction), look.pose
        body, offset = esper.try_component(entity, Body), glm.vec3(feet - frame.eye)
        height, distance = body.height if body else 1.0, glm.length(offset)
        if (
            not frame.may_show(offset, 2 * max(height, body.width if body else 1.0) + 1)
            or distance > min(SIGHT, frame.sight)
            or not frame.shows(feet)
            or only not in (None, entity)
        ):
            continue
        # What has toppled lies all round its feet, and nothing keeps a player from walking into it.
        radius = height + 0.3 if pose.fallen and not body else 0.45
        if frame.parallel is None and glm.length(offset.xz) < radius and -height - 0.5 < offset.y < 0.1:
            continue
        matrix = glm.rotate(glm.translate(offset), -radians(pose.yaw or 0), UPWARDS)
        # A model is longer than its body, so it stands back rather than put its head through a door.
        if pose.room < MAX_ROOM and (overhang := puppets.nose(look.model) - pose.room) > 0:
            matrix = glm.translate(matrix, glm.vec3(0, 0, overhang))
        if pose.fallen:
            matrix = glm.translate(matrix, UPWARDS * 0.25 * pose.fallen) * turned(z=90 * pose.fallen)
        light = light_at(world, feet + glm.dvec3(0, height * 0.7, 0))
        puppets.model(look.model, matrix, pose, light)
        if equipment := esper.try_component(entity, Equipment):
            for stack in filter(None, equipment.worn.slots):
                puppets.model(world.content.item_fields(stack.item).model or "", matrix, pose, light)
        if (
            only is None
            and (tool := held(entity))
            and (hand := puppets.joint(look.model, "hand", matrix, pose)) is not None
        ):
            flat = world.content.look_of(tool.item).shape.flat_item
            pieces.item(tool.item, hand * (GRIP_OF_A_PICTURE if flat else GRIP_OF_A_BLOCK), light)
