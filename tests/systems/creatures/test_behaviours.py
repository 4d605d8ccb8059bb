"""Swimming, flying, climbing, ambush, packs, and fights between creatures."""

from itertools import pairwise

import esper
import pytest
from pyglm import glm

from components import Body, Creature, Hand, Health, Mind, Respawn, Sound
from systems import damage, teleport
from tests.systems.creatures.watching import damage_to, until


@pytest.fixture
def pool(night):
    """Water from y = 56 to 64, reaching 9 blocks each way from the origin."""
    night.blocks.fill((-9, 56, -9), (9, 63, 9), "water")
    return night


def test_a_swimmer_roams_at_many_depths_and_never_leaves_the_water(pool):
    fish = pool.spawn("snapjaw", at=(0.5, 60, 0.5))
    visited = set()
    for _ in range(60):
        pool.run(seconds=0.5)
        visited.add(tuple(map(round, pool.position(fish))))
        assert pool.get(fish, Body).submerged > 0.6
    assert (len(visited) > 20, len({y for _, y, _ in visited}) > 2) == (True, True)


def test_a_swimmer_goes_under_a_wall_to_bite_a_diver(pool, sturdy):
    pool.blocks.fill((-9, 58, -3), (9, 63, -3), "stone")
    pool.act(sturdy, jump=True)
    pool.spawn("snapjaw", at=(0.5, 62, -6.5))
    assert until(pool, lambda: damage_to(pool, sturdy), seconds=12)


def test_a_swimmer_ignores_a_player_on_the_bank(pool, settler):
    teleport(settler, (12.5, 64, 0.5))
    fish = pool.spawn("snapjaw", at=(8.5, 62, 0.5))
    pool.run(seconds=2)
    assert pool.get(fish, Mind).prey is None


def test_a_swimmer_on_land_cannot_give_chase(night, settler):
    fish = night.spawn("snapjaw", at=(0.5, 64, -8))
    night.get(fish, Creature).persistent = True
    night.get(fish, Mind).prey = settler
    night.run(seconds=6)
    assert glm.distance(night.position(fish), night.position(settler)) > 5


def test_a_school_keeps_together(night):
    night.blocks.fill((-24, 58, -24), (24, 63, 24), "water")
    school = [night.spawn("glimmerfin", at=(x + 0.5, 60, 0.5)) for x in range(4)]
    for _ in range(30):
        night.run(seconds=1)
        assert max(glm.distance(night.position(each), night.position(school[0])) for each in school) < 7


def test_a_flier_roams_a_little_above_the_ground(night):
    duskwing = night.spawn("duskwing", at=(0.5, 80, 0.5))
    night.run(seconds=15)
    places = []
    for _ in range(20):
        night.run(seconds=0.5)
        places.append(night.position(duskwing))
    assert all(64.5 < place.y < 71 for place in places)
    assert sum(glm.distance(*pair) for pair in pairwise(places)) > 10


def test_a_flier_crosses_a_wall_swoops_and_draws_off_again(night, sturdy):
    night.blocks.fill((-20, 64, -5), (20, 69, -5), "stone")
    duskwing = night.spawn("duskwing", at=(0.5, 65, -9.5))
    assert until(night, lambda: damage_to(night, sturdy), seconds=12)
    night.run(seconds=2.5)
    offset = night.position(duskwing) - night.position(sturdy)
    assert offset.y > night.get(sturdy, Body).height
    assert glm.length(offset.xz) > 3
    assert until(night, lambda: len(damage_to(night, sturdy)) == 2, seconds=6)


@pytest.mark.parametrize(("kind", "reached"), [("skitter", True), ("gloam", False)])
def test_only_a_climber_reaches_a_player_on_a_tower(night, sturdy, kind, reached):
    night.blocks.fill((-1, 64, -1), (1, 70, 1), "stone")
    teleport(sturdy, (0.5, 71, 0.5))
    night.spawn(kind, at=(0.5, 64, -6.5))
    assert until(night, lambda: damage_to(night, sturdy), seconds=9) == reached


def test_a_climber_crosses_a_wall_unhurt(night, sturdy):
    night.blocks.fill((-30, 64, -4), (30, 68, -4), "stone")
    skitter = night.spawn("skitter", at=(0.5, 64, -8.5))
    assert until(night, lambda: damage_to(night, sturdy), seconds=10)
    assert damage_to(night, skitter) == []


def test_an_ambusher_keeps_still_until_a_player_comes_close(night, sturdy):
    idol = night.spawn("idol", at=(0.5, 64, -5.5))
    night.run(seconds=10)
    assert (night.position(idol), night.get(idol, Body).sneaking) == (glm.dvec3(0.5, 64, -5.5), True)
    teleport(sturdy, (0.5, 64, -2.5))
    assert until(night, lambda: damage_to(night, sturdy), seconds=3)
    assert "idol_alert" in [sound.name for sound in night.events(Sound)]
    teleport(sturdy, (0.5, 64, 40))
    night.run(seconds=1)
    assert night.get(idol, Body).sneaking


def test_an_ambusher_that_is_hurt_from_afar_wakes(night, sturdy):
    idol = night.spawn("idol", at=(0.5, 64, -9.5))
    night.run(seconds=1)
    damage(night.world, idol, 1, sturdy, "shot")
    assert until(night, lambda: damage_to(night, sturdy), seconds=7)


@pytest.mark.parametrize(("difficulty", "at_once"), [("normal", 1), ("hard", 2)])
def test_a_pack_comes_at_one_call_and_takes_turns(night, sturdy, difficulty, at_once):
    night.world.rules.difficulty = difficulty
    pack = [night.spawn("howler", at=(0.5, 64, -away)) for away in (18, 33, 35, 37)]
    winding_up = []
    for _ in range(25 * 60):
        night.step()
        winding_up.append(sum(1 for howler in pack if night.get(howler, Hand).engaged_for))
    assert {hurt.actor for hurt in damage_to(night, sturdy)} == set(pack)
    assert max(winding_up) == at_once
    assert [sound.name for sound in night.events(Sound)].count("howler_alert") == 1


@pytest.mark.parametrize(("sprint", "bitten"), [(False, True), (True, False)])
def test_a_howler_catches_a_player_who_walks_away_but_not_one_who_sprints(night, sturdy, sprint, bitten):
    night.spawn("howler", at=(0.5, 64, 3.5))
    night.act(sturdy, forward=1, sprint=sprint)
    assert until(night, lambda: damage_to(night, sturdy), seconds=8) == bitten


def test_a_companion_and_its_enemy_fight_each_other_and_hurt_no_bystander(night):
    companion, gloam = night.spawn("tagalong", at=(0.5, 64, 0.5)), night.spawn("gloam", at=(0.5, 64, -7.5))
    bystander = night.spawn("woolback", at=(0.9, 64, -5))
    esper.remove_component(bystander, Mind)
    night.get(companion, Health).points = 1000
    night.get(companion, Mind).prey = gloam
    assert until(night, lambda: not esper.entity_exists(gloam), seconds=25)
    assert {hurt.actor for hurt in damage_to(night, companion)} == {gloam}
    night.run(seconds=0.5)
    assert (damage_to(night, bystander), night.get(companion, Mind).prey) == ([], None)


def test_hostile_creatures_do_not_turn_on_each_other(night):
    gloam, spitter = night.spawn("gloam", at=(0.5, 64, 0.5)), night.spawn("thornspitter", at=(5, 64, 0.5))
    damage(night.world, gloam, 1, spitter, "shot")
    night.run(seconds=0.5)
    assert night.get(gloam, Mind).prey is None


def test_a_persistent_creature_outlasts_daylight_distance_a_respawn_and_peace(night, settler):
    guard = night.spawn("gloam", at=(8.5, 64, 0.5))
    night.get(guard, Creature).persistent = True
    night.world.clock.hour = 12
    night.world.rules.difficulty = "peaceful"
    night.settle()
    night.run(seconds=8)
    assert damage_to(night, settler) == []
    night.damage(settler, 20)
    night.step()
    night.do(settler, Respawn())
    teleport(settler, (100, 64, 0))
    night.run(seconds=1)
    assert esper.entity_exists(guard)


@pytest.mark.parametrize(("kind", "height"), [("glimmerfin", 60), ("flit", 68)])
def test_a_distant_swimmer_or_flier_sleeps_until_a_player_comes_near(pool, settler, kind, height):
    teleport(settler, (68.5, 64, 0.5))
    start = glm.dvec3(0.5, height, 0.5)
    creature = pool.spawn(kind, at=start)
    pool.run(seconds=1)
    assert pool.get(creature, Body).asleep
    teleport(settler, (12.5, 64, 0.5))
    assert until(pool, lambda: glm.distance(pool.position(creature), start) > 2, seconds=12)


def test_a_sleeping_swimmer_falls_when_its_water_goes(pool, settler):
    teleport(settler, (68.5, 64, 0.5))
    fish = pool.spawn("glimmerfin", at=(0.5, 60, 0.5))
    pool.run(seconds=1)
    assert pool.get(fish, Body).asleep
    pool.blocks.fill((-9, 56, -9), (9, 63, 9), "air")
    pool.run(seconds=1)
    assert pool.position(fish).y < 58


def test_a_sleeping_swimmer_burns_in_lava(pool, settler):
    teleport(settler, (68.5, 64, 0.5))
    fish = pool.spawn("snapjaw", at=(0.5, 60, 0.5))
    pool.run(seconds=1)
    pool.blocks.fill((-9, 56, -9), (9, 63, 9), "lava")
    assert until(pool, lambda: damage_to(pool, fish), seconds=1)
