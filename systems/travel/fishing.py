"""Fishing: one press of use casts a bobber, and the next reels it in, with a catch if a fish is biting."""

from itertools import product

import esper
from pyglm import glm

from components import (
    Appearance,
    Body,
    Dead,
    Intent,
    ItemUsed,
    Phrase,
    Position,
    Swung,
    Velocity,
    WeatherKind,
)
from components.content.travel import Catch
from components.entities.bobber import Bobber
from components.events.deeds import Deed
from components.voxels.grid import Cell, cell_at
from systems.actions.items import give, wear, wielded
from systems.core.run_conditions import any_with, has_events, run_if
from systems.core.system import System
from systems.shared.physics.raycast import eye_of

CAST_SPEED, CAST_LOFT = 13.0, 3.0
"""Blocks a second: along the look, and upwards."""
LINE_BLOCKS = 32.0
WAIT_SECONDS = (4.0, 14.0)
"""The least and the most."""
RAIN_HASTE = 1.4
"""Fish come this many times as quickly in the rain."""
APPROACH_SECONDS, APPROACH_SPEED = 2.0, 1.2
"""For so long before it bites, a fish's wake is seen coming, at so many blocks a second."""
BITE_SECONDS = 1.3
"""The time to reel in, which allows for a guest's delay."""
TUG_SPEED = 6.0
OPEN_WATER_RADIUS, OPEN_WATER_DEPTH = 2, 2
FOAM = "#e4f3ff"


@run_if(has_events, any_with(Bobber))
class FishingSystem(System):
    """Reads `ItemUsed` for rods. Creates and deletes each `Bobber`. Writes `Inventory`. Emits `Deed`."""

    def __init__(self) -> None:
        self.uses = self.world.events.reader(ItemUsed, item="#field:catches")

    def process(self, dt: float) -> None:
        for use in self.uses:
            if not esper.entity_exists(use.actor):
                continue  # They have left since the last run.
            angler = self.world.identify(use.actor)
            cast = [entity for entity, bobber in esper.get_component(Bobber) if bobber.angler == angler]
            self.world.events.emit(Swung(use.actor))
            if cast:
                self._reel_in(cast[0], use)
            else:
                self._cast(use.actor)
        bobbers = esper.get_components(Bobber, Position, Body)
        for entity, (bobber, position, body) in sorted(bobbers, key=lambda row: row[1][0].angler):
            if not self._is_on_a_line(bobber, position.value):
                esper.delete_entity(entity, immediate=True)
            elif bobber.wait <= 0 or (body.submerged and self._is_water(cell_at(position.value))):
                self._wait(entity, bobber, position.value, dt)

    def _cast(self, player: int) -> None:
        world = self.world
        looking = esper.component_for_entity(player, Intent).looking
        esper.create_entity(
            Bobber(world.identify(player), world.random.uniform(*WAIT_SECONDS)),
            Position(eye_of(player) - glm.dvec3(0, 0.25, 0)),
            Velocity(looking * CAST_SPEED + glm.dvec3(0, CAST_LOFT, 0)),
            Body(0.25, 0.25, step_height=0, weight=0.6, buoyancy=2.0, drag=0.3, obstructs=False),
            Appearance("bobber"),
        )
        world.play("rod_cast", eye_of(player))

    def _is_on_a_line(self, bobber: Bobber, at: glm.dvec3) -> bool:
        """A line is lost if its angler puts the rod away, dies or goes too far."""
        angler = self.world.find(bobber.angler)
        if angler is None or esper.has_component(angler, Dead):
            return False
        return bool(wielded(self.world, angler).catches) and glm.distance(eye_of(angler), at) < LINE_BLOCKS

    def _wait(self, entity: int, bobber: Bobber, at: glm.dvec3, dt: float) -> None:
        world = self.world
        before = bobber.wait
        is_hastened = before > APPROACH_SECONDS and world.weather.kind is not WeatherKind.CLEAR
        bobber.wait -= dt * RAIN_HASTE if is_hastened else dt
        surface = at + glm.dvec3(0, 0.1, 0)
        if bobber.wait <= -BITE_SECONDS:
            bobber.wait = world.random.uniform(*WAIT_SECONDS)
        elif bobber.wait <= 0 < before:
            esper.component_for_entity(entity, Velocity).value.y = -TUG_SPEED
            world.play("fish_bite", at, 2.0)
            world.show.particles(surface, FOAM, 28, 3, 0.6, size=0.09)
        elif 0 < bobber.wait < APPROACH_SECONDS:
            wake = surface + glm.dvec3(0.8, 0, 0.6) * (bobber.wait * APPROACH_SPEED)
            if self._is_water(cell_at(wake - glm.dvec3(0, 0.2, 0))) and int(before * 8) != int(
                bobber.wait * 8
            ):
                world.show.particles(wake, FOAM, 5, 0.6, 0.4, size=0.06, weight=0.3)

    def _reel_in(self, entity: int, use: ItemUsed) -> None:
        world = self.world
        is_biting = esper.component_for_entity(entity, Bobber).wait <= 0
        at = esper.component_for_entity(entity, Position).value
        esper.delete_entity(entity, immediate=True)
        world.play("rod_reel", eye_of(use.actor))
        if not (is_biting and (catch := self._choose_catch(use.item, cell_at(at)))):
            return
        wear(world, use.actor, use.slot)
        give(world, use.actor, catch.item, catch.count)
        world.play("splash", at)
        world.show.particles(at + glm.dvec3(0, 0.3, 0), like=catch.item)
        world.say(Phrase("You caught: {item}", item=Phrase(world.content.title(catch.item))), use.actor)
        world.events.emit(Deed(use.actor, "fished"))

    def _choose_catch(self, rod: str, cell: Cell) -> Catch | None:
        is_open = self._is_open_water(cell)
        lines = [
            each for each in self.world.content.item_definition(rod).catches if is_open or not each.open_water
        ]
        return self.world.random.choices(lines, [line.weight for line in lines])[0] if lines else None

    def _is_open_water(self, cell: Cell) -> bool:
        x, y, z = cell
        while self._is_water((x, y + 1, z)):  # A bite pulls the bobber under.
            y += 1
        across = range(-OPEN_WATER_RADIUS, OPEN_WATER_RADIUS + 1)
        around = product(across, range(OPEN_WATER_DEPTH), across)
        return all(self._is_water((x + east, y - down, z + south)) for east, down, south in around)

    def _is_water(self, cell: Cell) -> bool:
        block = self.world.blocks.at(*cell)
        return bool(block and block.depth and not block.definition.hurts)
