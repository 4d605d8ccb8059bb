"""What an actor holds in each hand, as others see it."""

from pyglm import glm

from components import Appearance, ItemStack
from systems.actions.items import held, off_hand
from systems.core.world import World
from systems.rendering.batches.item_batch import ItemBatch, glint_of
from systems.rendering.batches.model_batch import ModelBatch
from systems.rendering.entities.item_placement import BLOCK_GRIP, FLAT_GRIP
from systems.rendering.light.light_sampling import Light
from systems.rendering.transforms import rotation, scaling, translation

SHIELD_GRIP = translation(0, 0.06, -0.14) * scaling(0.85)
SHIELD_LOWERED_DEGREES = 75
"""A shield that is not raised faces this far outwards."""
JOINTS = (("hand", -1), ("off_hand", 1))
"""The parts of a model that hold items, each with the sign of a turn outwards."""


def add_held_items(
    models: ModelBatch,
    items: ItemBatch,
    world: World,
    entity: int,
    appearance: Appearance,
    matrix: glm.mat4,
    light: Light,
) -> None:
    """Add the items of an actor whose model is placed by `matrix`."""
    content, pose = world.content, appearance.pose
    stacks = [held(entity), off_hand(entity)]
    if _is_shield(world, stacks[0]):
        stacks.reverse()  # It is always the left arm that is raised.
    for stack, (name, outwards) in zip(stacks, JOINTS, strict=True):
        joint = models.joint(appearance.model, name, matrix, pose) if stack else None
        if stack is None or joint is None:
            continue
        if _is_shield(world, stack):
            # It moves with the hand, but stays as upright as the body.
            lowered = 1 - pose.drivers["guard"] if name == "off_hand" else 1
            upright = glm.translate(glm.vec3(joint[3] - matrix[3])) * matrix
            placed = upright * rotation(y=outwards * SHIELD_LOWERED_DEGREES * lowered) * SHIELD_GRIP
        else:
            placed = joint * (FLAT_GRIP if content.look_of(stack.item).shape.flat_item else BLOCK_GRIP)
        items.add_item(stack.item, placed, light, glint=glint_of(stack, world.clock.seconds))


def _is_shield(world: World, stack: ItemStack | None) -> bool:
    return stack is not None and world.content.item_definition(stack.item).shield is not None
