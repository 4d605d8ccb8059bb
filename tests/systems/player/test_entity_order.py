"""When several entities draw random numbers on one tick, who gets which does not depend on their ids."""

import esper
import pytest

from components import (
    Body,
    DroppedItem,
    EntityUsed,
    Exploded,
    Fuse,
    Health,
    Intent,
    Position,
    Projectile,
    Velocity,
)
from game.testing import Sandbox
from systems import ArcherySystem, ExplosionSystem, FallingSystem, LifeSystem, ShearingSystem
from systems.actions.launching import make_loose_block

PLACES = [(0, 10, 0), (20, 10, 0), (40, 10, 0)]


def moving(kind):
    found = esper.get_components(kind, Position, Velocity)
    return sorted((tuple(position.value), tuple(velocity.value)) for _, (_, position, velocity) in found)


def creatures_die(box, places):
    for place in places:
        box.get(box.spawn("snuffler", at=place), Health).points = 0
    box.step()
    return moving(DroppedItem)


def creatures_shoot(box, places):
    for place in places:
        box.get(box.spawn("thornspitter", at=place), Intent).attack = True
    box.run(seconds=2.5)
    return moving(Projectile)


def players_shear(box, places):
    for place in places:
        player = box.add_player(at=place)
        box.give(player, "shears")
        box.emit(EntityUsed(box.spawn("woolback", at=place), player))
    box.run(seconds=0.2)
    return moving(DroppedItem)


def sand_lands_on_slabs(box, places):
    for place in places:
        box.blocks[place] = "stone_slab"
        box.get(make_loose_block(place, "sand"), Body).on_ground = True
    box.step()
    return moving(DroppedItem)


def fuses_run_out(box, places):
    for place in places:
        box.add(Fuse(seconds=0.1), Position(place))
    box.run(seconds=0.5)
    return [tuple(blast.at) for blast in box.events(Exploded)]


@pytest.mark.parametrize(
    ("system", "play"),
    [
        (LifeSystem, creatures_die),
        (ArcherySystem, creatures_shoot),
        (ShearingSystem, players_shear),
        (FallingSystem, sand_lands_on_slabs),
        (ExplosionSystem, fuses_run_out),
    ],
)
def test_the_order_that_entities_were_created_in_does_not_change_the_outcome(system, play):
    def outcome(places):
        with Sandbox([system], seed=1) as box:
            return play(box, places)

    forwards = outcome(PLACES)
    assert len(forwards) >= len(PLACES)
    assert outcome(PLACES[::-1]) == forwards
