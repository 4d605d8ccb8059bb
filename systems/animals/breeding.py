"""The life of a kept animal: courting, giving birth, growing up and laying."""

from itertools import product

import esper
from pyglm import glm

from components import Appearance, Body, Creature, Deed, ItemStack, Kind
from components.entities.kept import Kept
from systems.actions.animals import Animal, is_crowded, is_free, keep, kept_animals, lead, show_hearts, tame
from systems.actions.items import scatter
from systems.actions.players import teleport
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System
from systems.shared.physics.aabb import body_box, overlap, solids_in
from systems.shared.physics.raycast import eye_of, in_sight

COURTING_BLOCKS = 10.0
MATING_BLOCKS = 1.6
COURTING_PACE = 0.7
REST_SECONDS = 180.0
"""Until a parent can breed again."""
HEARTS_PER_SECOND = 1.2
YOUNG_SIZE = 0.6
"""A young animal's width and height, as a share of a grown one's."""
MAX_LAID_AT_ONCE = 3
"""However long an animal has been unloaded, it has laid no more than this."""


@run_if(any_with(Kept))
class BreedingSystem(System):
    """Reads and writes `Kept`. Creates young, sizes their `Body`, and drops what is laid. Emits `Deed`."""

    def process(self, dt: float) -> None:
        now = self.world.clock.seconds
        animals = kept_animals(self.world)
        courting = [animal for animal in animals if now < animal.kept.courts_until]
        for animal in animals:
            kept = animal.kept
            if kept.grown_at:
                if now >= kept.grown_at:
                    self._grow_up(animal)
                continue
            if now < kept.courts_until:
                self._court(animal, courting, dt)
            if now >= kept.gives_at:
                self._lay(animal)

    def _court(self, animal: Animal, courting: list[Animal], dt: float) -> None:
        """Walk to the nearest mate, and breed on reaching it."""
        world = self.world
        if world.random.random() < HEARTS_PER_SECOND * dt:
            show_hearts(world, animal.entity, 1)
        mates = [
            other
            for other in courting
            if other is not animal and other.species is animal.species and other.kept.courts_until
        ]
        mate = min(mates, key=lambda other: glm.distance(other.feet, animal.feet), default=None)
        if mate is None or (distance := glm.distance(mate.feet, animal.feet)) > COURTING_BLOCKS:
            return
        if distance < MATING_BLOCKS and in_sight(world.blocks, eye_of(animal.entity), eye_of(mate.entity)):
            self._breed(animal, mate)
        elif is_free(animal.entity):
            lead(world, animal.entity, animal.species, mate.feet, COURTING_PACE, gap=0)

    def _breed(self, parent: Animal, mate: Animal) -> None:
        world = self.world
        parent.kept.courts_until = mate.kept.courts_until = 0.0
        if is_crowded(world, parent.entity):
            return
        now = world.clock.seconds
        parent.kept.breeds_at = mate.kept.breeds_at = now + REST_SECONDS
        # It is born inside its parent's box, so it cannot be in a wall or beyond a fence.
        young = world.spawn(esper.component_for_entity(parent.entity, Kind).name, parent.feet)
        keep(world, young, parent.keeping).grown_at = now + parent.keeping.grows_seconds
        if parent.kept.owner is not None:
            tame(world, young, parent.keeping, parent.kept.owner)
        body = esper.component_for_entity(young, Body)
        body.width *= YOUNG_SIZE
        body.height *= YOUNG_SIZE
        esper.component_for_entity(young, Appearance).young = True
        if parent.species.fleece:
            # Its fleece is not ready for shears until it is grown.
            esper.component_for_entity(young, Creature).shorn_for = parent.keeping.grows_seconds
        show_hearts(world, parent.entity, 7)
        world.play("fondness", parent.feet)
        if parent.kept.fed_by is not None and (player := world.find(parent.kept.fed_by)) is not None:
            world.events.emit(Deed(player, "bred"))

    def _grow_up(self, animal: Animal) -> None:
        """Give a young animal its full size, as soon as there is room for that."""
        entity, kept, species, keeping, _ = animal
        if (place := self._room_to_grow(animal)) is None:
            return
        teleport(entity, place)
        body = esper.component_for_entity(entity, Body)
        body.width, body.height = species.width, species.height
        esper.component_for_entity(entity, Appearance).young = False
        esper.component_for_entity(entity, Creature).shorn_for = 0.0
        kept.gives_at = kept.grown_at + (keeping.gives.seconds if keeping.gives else 0)
        kept.grown_at = 0.0
        self.world.show.puff(place + glm.dvec3(0, species.height / 2, 0))

    def _room_to_grow(self, animal: Animal) -> glm.dvec3 | None:
        """A place where the grown body is clear of every block.

        At each place that is tried, the grown body contains the young one. So it never crosses a fence.
        """
        grown = Body(animal.species.width, animal.species.height)
        slack = (grown.width - esper.component_for_entity(animal.entity, Body).width) / 2
        for east, south in product((0, slack, -slack), repeat=2):
            place = animal.feet + glm.dvec3(east, 0, south)
            box = body_box(place, grown)
            solids = solids_in(self.world.blocks, box)
            if solids is not None and not any(overlap(box, solid) for solid in solids):
                return place
        return None

    def _lay(self, animal: Animal) -> None:
        world = self.world
        produce = animal.keeping.gives
        if produce is None or produce.input:
            return
        missed = int((world.clock.seconds - animal.kept.gives_at) // produce.seconds)
        count = min(1 + missed, MAX_LAID_AT_ONCE, world.content.stack_limit(produce.item))
        animal.kept.gives_at = world.clock.seconds + produce.seconds
        scatter(world, ItemStack(produce.item, count), animal.feet, animal.entity, "laid")
        world.play("pickup", animal.feet)
