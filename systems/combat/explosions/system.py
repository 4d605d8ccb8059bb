"""Fuses burn down, and blasts break blocks, destroy dropped items and throw bodies."""

import esper
from pyglm import glm

from components import (
    Breaking,
    DroppedItem,
    Exploded,
    Fuse,
    Health,
    ItemUsed,
    Player,
    Position,
    PowerChanged,
    Swung,
)
from components.entities.loose_blocks import Crater
from components.voxels.grid import Cell
from systems.actions.building import break_block
from systems.actions.health import damage
from systems.actions.items import wear
from systems.actions.launching import ignite
from systems.actions.ordering import position_key
from systems.combat.explosions.crater import crater
from systems.core.queries import bodies
from systems.core.run_conditions import any_with, has_events, run_if
from systems.core.system import System
from systems.core.world import World
from systems.shared.physics.raycast import in_sight

MAX_BLOCKS_PER_TICK = 14
"""The next blast waits until the last one's crater is dug, so a chain reaction is spread over many ticks."""
CHAINED_FUSE_SECONDS = (0.5, 1.5)
"""The shortest and the longest fuse of an explosive that another blast lights."""
DAMAGE_PER_POWER = 7.0
"""Points of health, at the centre of a blast."""
ITEM_REACH_PER_POWER = 1.5
"""Blocks. A dropped item any nearer than this is destroyed."""
THROW_SPEED = 14.0
"""Blocks a second, at the centre of a blast."""


@run_if(has_events, any_with(Fuse, Crater))
class ExplosionSystem(System):
    """Reads `ItemUsed` and `PowerChanged`, to light blocks. Writes `Fuse`, blocks, `Velocity` and `Health`.

    Emits `Exploded`.
    """

    def __init__(self) -> None:
        self.ignitions = self.world.events.reader(ItemUsed, item="#ignites")
        self.power_changes = self.world.events.reader(PowerChanged, block="#explodes")

    def process(self, dt: float) -> None:
        world = self.world
        for use in self.ignitions:
            if use.target and ignite(world, use.target.cell, actor=use.actor) is not None:
                wear(world, use.actor, use.slot)
                world.events.emit(Swung(use.actor))
                world.play("ignite", use.target.point)
        for change in self.power_changes:
            if change.power:
                ignite(world, change.cell)
        burnt = []
        for entity, (fuse, position) in esper.get_components(Fuse, Position):
            fuse.seconds -= dt
            if fuse.seconds <= 0:
                burnt.append((fuse.seconds, position_key(entity), entity, fuse, position))
        if craters := dict(esper.get_component(Crater)):
            entity = min(craters, key=position_key)
            self._dig(craters[entity])
            if not craters[entity].cells:
                esper.delete_entity(entity)
        elif burnt:
            # One blast at a time, starting with the fuse that ran out first.
            _, _, entity, fuse, position = min(burnt)
            esper.remove_component(entity, Fuse)
            if not esper.has_component(entity, Player):
                esper.delete_entity(entity)
            self._explode(position.value + glm.dvec3(0, 0.1, 0), fuse)

    def _explode(self, at: glm.dvec3, fuse: Fuse) -> None:
        world = self.world
        actor = self._find(fuse.lit_by)
        if world.rules.explosions:
            if cells := crater(world, at, fuse.power):
                esper.create_entity(Crater(cells[::-1], 1 / max(fuse.power, 1), fuse.lit_by), Position(at))
            self._strike_bodies(at, fuse.power, actor)
        world.events.emit(Exploded(at, fuse.power, actor))

    def _strike_bodies(self, at: glm.dvec3, power: float, actor: int | None) -> None:
        """Destroy dropped items, and hurt and throw other bodies. Any solid block in between is cover.

        The impact falls linearly from 1 at the centre to 0 at `2 * power` blocks.
        """
        world = self.world
        reach = 2 * power
        for entity, (position, velocity, body) in bodies():
            if (distance := glm.distance(position.value, at)) > reach + body.height:
                continue
            is_item = esper.has_component(entity, DroppedItem)
            away = position.value + glm.dvec3(0, body.height / 2, 0) - at
            impact = 1 - glm.length(away) / reach if reach else 0.0
            in_range = distance < power * ITEM_REACH_PER_POWER if is_item else impact > 0
            if not (in_range and in_sight(world.blocks, at, at + away)):
                continue
            if is_item:
                esper.delete_entity(entity)
                continue
            alive = esper.has_component(entity, Health)
            if alive:
                points = DAMAGE_PER_POWER * power * impact * (impact + 1) / 2
                damage(world, entity, points, actor, "exploded", source=at)
            speed = THROW_SPEED * impact * (1 if alive else 0.25)
            velocity.value += away * (speed / (glm.length(away) or 1))

    def _dig(self, hole: Crater) -> None:
        actor = self._find(hole.lit_by)
        for _ in range(min(MAX_BLOCKS_PER_TICK, len(hole.cells))):
            cell, block = hole.cells.pop()
            self._destroy(cell, block, hole.drop_chance, actor)

    def _destroy(self, cell: Cell, block: str, drop_chance: float, actor: int | None) -> None:
        """Break a crater's block, or light an explosive one, unless it has changed since the blast."""
        world = self.world
        state = world.blocks.load_at(cell)
        if state is None or state.name != block:
            return
        if state.definition.explodes:
            ignite(world, cell, world.random.uniform(*CHAINED_FUSE_SECONDS), actor)
        else:
            break_block(world, cell, actor, "exploded", drops=world.random.random() < drop_chance)

    def _find(self, stable_id: int | None) -> int | None:
        return None if stable_id is None else self.world.find(stable_id)


def ignite_when_dug(world: World, breaking: Breaking) -> None:
    """A `Breaking` hook: when a player digs a `touchy` explosive, light it instead of breaking it."""
    state = world.blocks.at(*breaking.cell)
    if breaking.cause == "dug" and state and state.definition.touchy:
        breaking.cancel()
        ignite(world, breaking.cell, actor=breaking.actor)
