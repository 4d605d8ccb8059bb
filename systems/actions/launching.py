"""Setting things in flight: projectiles, and blocks that fall or burn down."""

import esper
from pyglm import glm

from components import Appearance, Body, Fuse, Position, Projectile, Velocity
from components.entities.loose_blocks import LooseBlock
from components.errors import unknown
from components.voxels.grid import Cell, Point, middle_of
from systems.actions.building import break_block
from systems.core.world import World

PROJECTILE_WEIGHT = 0.55
LOOSE_SIZE = 0.98


def shoot(
    world: World, kind: str, at: Point, direction: Point, shooter: int | None = None, strength: float = 1.0
) -> int:
    """Launch a `[projectiles.kind]`. `strength` scales its speed and its damage."""
    if (missile := world.content.projectiles.get(kind)) is None:
        raise unknown("projectile", kind, world.content.projectiles)
    world.play(missile.sound, at)
    return esper.create_entity(
        Projectile(kind, missile.damage * strength, None if shooter is None else world.identify(shooter)),
        Position(glm.dvec3(*at)),
        Velocity(glm.normalize(glm.dvec3(*direction)) * missile.speed * strength),
        Body(width=0.1, height=0.1, step_height=0, weight=PROJECTILE_WEIGHT, drag=0.1, obstructs=False),
        Appearance(missile.model),
    )


def loosen(cell: Cell, block: str, *components: object) -> int:
    """Make a body of a block that has been taken out of its cell."""
    body = Body(width=LOOSE_SIZE, height=LOOSE_SIZE, step_height=0, buoyancy=0.3, obstructs=False)
    return esper.create_entity(LooseBlock(block), Position(middle_of(cell, 0)), Velocity(), body, *components)


def ignite(world: World, cell: Cell, seconds: float = 4.0, actor: int | None = None) -> int | None:
    """Light a block that `explodes`, unless a mod forbids breaking it."""
    state = world.blocks.load_at(cell)
    if not (state and state.definition.explodes and break_block(world, cell, actor, "lit", drops=False)):
        return None
    world.play("fuse", middle_of(cell))
    hop = Velocity(glm.dvec3(world.random.uniform(-0.4, 0.4), 4, world.random.uniform(-0.4, 0.4)))
    return loosen(cell, state.key, Fuse(seconds, state.definition.explodes), hop)
