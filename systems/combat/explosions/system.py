"""Fuses burn down, and blasts break blocks, destroy dropped items and throw bodies."""

from collections import deque

import esper
from pyglm import glm

from components import Breaking, DroppedItem, Exploded, Fuse, Health, ItemUsed, Player, Position, Swung
from components.voxels.grid import Cell
from systems.actions.building import break_block
from systems.actions.health import damage
from systems.actions.items import wear
from systems.actions.launching import ignite
from systems.actions.ordering import position_key
from systems.combat.explosions.crater import crater
from systems.core.queries import bodies
from systems.core.system import System
from systems.core.world import World
from systems.shared.physics.raycast import in_sight

MAX_BLOCKS_PER_TICK = 14
"""The next blast waits until the last one's crater is dug, so a chain reaction is spread over many ticks."""
CHAINED_FUSE_SECONDS = (0.5, 1.5)
"""The shortest and the longest fuse of an explosive that another blast lights."""
DAMAGE_PER_POWER = 7.0
"""Points of health, at the centre of a blast."""
THROW_SPEED = 14.0
"""Blocks a second, at the centre of a blast."""


class ExplosionSystem(System):
    """Reads `ItemUsed`, to light blocks. Writes `Fuse`, blocks, `Velocity` and `Health`. Emits `Exploded`."""

    def __init__(self) -> None:
        self.ignitions = self.world.events.reader(ItemUsed, item="#ignites")
        self.cells_to_break: deque[tuple[Cell, str, float]] = deque()
        """The crater's cells that are still to be broken, each with its block and its chance of dropping."""

    def process(self, dt: float) -> None:
        world = self.world
        for use in self.ignitions:
            if use.target and ignite(world, use.target.cell, actor=use.actor) is not None:
                wear(world, use.actor, use.slot)
                world.events.emit(Swung(use.actor))
                world.play("ignite", use.target.point)
        burnt = []
        for entity, (fuse, position) in esper.get_components(Fuse, Position):
            fuse.seconds -= dt
            if fuse.seconds <= 0:
                burnt.append((fuse.seconds, position_key(entity), entity, fuse, position))
        if self.cells_to_break:
            for _ in range(min(MAX_BLOCKS_PER_TICK, len(self.cells_to_break))):
                self._destroy(*self.cells_to_break.popleft())
        elif burnt:
            # One blast at a time, starting with the fuse that ran out first.
            _, _, entity, fuse, position = min(burnt)
            esper.remove_component(entity, Fuse)
            if not esper.has_component(entity, Player):
                esper.delete_entity(entity)
            self._explode(position.value + glm.dvec3(0, 0.1, 0), fuse.power)

    def _explode(self, at: glm.dvec3, power: float) -> None:
        """Queue the crater's blocks, destroy dropped items, and hurt and throw the bodies within reach.

        The impact falls linearly from 1 at the centre to 0 at `2 * power` blocks. A wall shields a living
        body.
        """
        world = self.world
        reach = 2 * power
        if not world.rules.explosions:
            world.events.emit(Exploded(at, power))
            return
        drop_chance = 1 / max(power, 1)
        self.cells_to_break.extend((cell, block, drop_chance) for cell, block in crater(world, at, power))
        for entity, (position, velocity, body) in bodies():
            if (distance := glm.distance(position.value, at)) > reach + body.height:
                continue
            if esper.has_component(entity, DroppedItem):
                if distance < power * 1.5:
                    esper.delete_entity(entity)
                continue
            away = position.value + glm.dvec3(0, body.height / 2, 0) - at
            impact = 1 - glm.length(away) / reach if reach else 0.0
            alive = esper.has_component(entity, Health)
            if impact <= 0 or (alive and not in_sight(world.blocks, at, at + away)):
                continue
            if alive:
                damage(world, entity, DAMAGE_PER_POWER * power * impact * (impact + 1) / 2, cause="exploded")
            speed = THROW_SPEED * impact * (1 if alive else 0.25)
            velocity.value += away * (speed / (glm.length(away) or 1))
        world.events.emit(Exploded(at, power))

    def _destroy(self, cell: Cell, block: str, chance: float) -> None:
        """Break a crater's block, or light an explosive one, unless it has changed since the blast."""
        world = self.world
        state = world.blocks.at(*cell)
        if state is None or state.name != block:
            return
        if state.definition.explodes:
            ignite(world, cell, world.random.uniform(*CHAINED_FUSE_SECONDS))
        else:
            break_block(world, cell, cause="exploded", drops=world.random.random() < chance)


def ignite_when_dug(world: World, breaking: Breaking) -> None:
    """A `Breaking` hook: when a player digs a `touchy` explosive, light it instead of breaking it."""
    state = world.blocks.at(*breaking.cell)
    if breaking.cause == "dug" and state and state.definition.touchy:
        breaking.cancel()
        ignite(world, breaking.cell, actor=breaking.actor)
