"""Every attack is signalled, and can be dodged or blocked."""

import esper
import pytest
from pyglm import glm

from components import (
    Appearance,
    BlockBroken,
    Body,
    Equipment,
    Exploded,
    Hand,
    Health,
    ItemStack,
    Mind,
    Sound,
    Swung,
)
from components.entities.creature import Slowed
from game.testing import Sandbox
from systems import AnimationSystem, damage, place_block, shoot, teleport
from systems.actions.attacks import windup_of
from systems.shared.physics.ballistics import launch_direction
from tests.adventure.fighting import clear, fight
from tests.play import lying
from tests.systems.creatures.watching import damage_to, until, until_windup

ON_LAND = ["gloam", "thornspitter", "duskwing", "howler", "bogle", "skitter", "cinderling", "idol"]


@pytest.fixture
def true_aim(monkeypatch):
    """Shots go exactly where they are aimed. In play they scatter, and some miss by chance."""
    monkeypatch.setattr("systems.combat.archery.CREATURE_AIM_ERROR", 0.0)


def enemy(box, kind):
    """One that is north of the player, and near enough to spring an ambush."""
    return box.spawn(kind, at=(0.5, 64, -2.5 if kind == "idol" else -7.5))


def test_these_tests_cover_every_hostile_creature_of_the_land(night):
    kinds = night.world.content.creatures
    assert {name for name, kind in kinds.items() if kind.hostile and kind.moves != "swims"} == set(ON_LAND)


@pytest.mark.parametrize("kind", ON_LAND)
@pytest.mark.usefixtures("true_aim")
def test_an_attack_is_heard_at_least_half_a_second_before_it_hits_a_player_who_stands_still(
    night, sturdy, kind
):
    until_windup(night, enemy(night, kind))
    sounds = [sound.name for sound in night.events(Sound)]
    assert night.world.content.creatures[kind].sounds["windup"] in sounds
    night.run(seconds=0.45)
    assert damage_to(night, sturdy) == []
    assert until(night, lambda: damage_to(night, sturdy), seconds=2)


@pytest.mark.parametrize("kind", ON_LAND)
def test_a_windup_shows_in_the_pose_within_a_third_of_a_second(sandbox, kind):
    box = sandbox([AnimationSystem], generator="flat")
    creature = box.spawn(kind, at=(0.5, 64, 0.5))
    box.get(creature, Hand).engaged_for = 0.2
    box.run(seconds=0.3)
    pose = box.get(creature, Appearance).pose
    assert (pose.drivers["aim"] > 0.9, pose.placement is not None) == (True, True)
    assert any("aim" in part.moves for part in box.world.content.models[kind].parts.values())


@pytest.mark.parametrize("kind", ON_LAND)
@pytest.mark.usefixtures("true_aim")
def test_a_player_who_moves_away_a_quarter_second_after_the_signal_is_missed(night, sturdy, kind):
    creature = enemy(night, kind)
    species = night.world.content.creatures[kind]
    until_windup(night, creature)
    night.run(seconds=0.25)
    night.look_at(sturdy, creature)
    night.act(sturdy, **({"forward": -1} if species.bursts else {"strafe": 1}))
    night.run(seconds=windup_of(night.world, species) + (0.8 if species.shoots else 0))
    assert damage_to(night, sturdy) == []
    assert species.bursts or Swung(creature) in night.events(Swung)


@pytest.mark.parametrize("kind", [kind for kind in ON_LAND if kind != "cinderling"])
@pytest.mark.usefixtures("true_aim")
def test_a_shield_stops_a_blow_or_a_shot(night, sturdy, kind):
    night.get(sturdy, Equipment).off_hand.slots[0] = ItemStack("shield")
    creature = enemy(night, kind)
    until_windup(night, creature)
    night.act(sturdy, use=True)
    for _ in range(150):
        night.look_at(sturdy, creature)
        night.step()
    assert damage_to(night, sturdy) == []
    assert night.get(sturdy, Equipment).off_hand.slots[0].data["wear"] > 0


@pytest.mark.parametrize("kind", ON_LAND)
def test_a_careful_player_with_a_stone_sword_beats_any_one_of_them(night, settler, kind):
    night.give(settler, "stone_sword")
    fight(night, settler, enemy(night, kind), seconds=30)
    assert night.get(settler, Health).points >= 14


@pytest.mark.parametrize("kind", ["gloam", "idol"])
def test_a_player_who_only_strikes_and_never_dodges_is_hit(night, sturdy, kind):
    night.give(sturdy, "wooden_sword")
    creature = enemy(night, kind)
    night.act(sturdy, attack=True)
    while esper.entity_exists(creature) and night.world.clock.seconds < 15:
        night.look_at(sturdy, creature)
        night.step()
    assert (esper.entity_exists(creature), bool(damage_to(night, sturdy))) == (False, True)


def test_a_careful_player_with_a_stone_sword_beats_a_pack(night, settler):
    night.give(settler, "stone_sword")
    for x in range(4):
        night.spawn("howler", at=(x * 2 - 3, 64, -10))
    clear(night, settler, radius=30, seconds=40)
    assert night.get(settler, Health).points >= 10


@pytest.mark.parametrize("wall", ["oak_planks", "glass"])
def test_a_closed_house_is_safe_from_every_kind_at_once(night, settler, wall):
    night.blocks.fill((-1, 64, -1), (1, 66, 1), wall)
    night.blocks.fill((0, 64, -1), (0, 65, 0), "air")
    assert place_block(night.world, (0, 64, -1), "oak_door")
    for number, kind in enumerate(ON_LAND):
        creature = night.spawn(kind, at=(number - 3.5, 64, -2.5))
        night.get(creature, Mind).prey = settler
    night.run(seconds=10)
    assert (damage_to(night, settler), night.events(Exploded)) == ([], [])


def test_a_burst_hurts_but_spares_blocks_dropped_items_and_whoever_is_behind_a_wall(night, sturdy):
    night.blocks.fill((2, 64, -3), (2, 65, 1), "glass")
    sheltered = night.add_player(at=(3.3, 64, -1))
    night.drop("diamond", at=(-1.5, 64, -2))
    cinderling = night.spawn("cinderling", at=(0.5, 64, -1))
    night.run(seconds=3)
    assert (esper.entity_exists(cinderling), len(night.events(Exploded))) == (False, 1)
    assert ([hurt.cause for hurt in damage_to(night, sturdy)], damage_to(night, sheltered)) == (
        ["exploded"],
        [],
    )
    assert (night.events(BlockBroken), night.blocks[0, 63, -1], lying()) == (
        [],
        "grass_block",
        {"diamond": 1},
    )


def test_a_burst_is_harmless_where_the_rules_forbid_explosions(night, settler):
    night.world.rules.explosions = False
    night.spawn("cinderling", at=(0.5, 64, -1))
    night.run(seconds=3)
    assert (len(night.events(Exploded)), damage_to(night, settler)) == (1, [])


def test_a_creature_stops_swelling_when_its_prey_gets_away(night, settler):
    cinderling = enemy(night, "cinderling")
    until_windup(night, cinderling)
    teleport(settler, (0.5, 64, 12))
    night.run(seconds=2)
    assert (night.events(Exploded), night.get(cinderling, Hand).engaged_for) == ([], 0)


@pytest.mark.parametrize("offset", [(3, 0, 0), (0, 3, -6), (-7, -4, 5), (9, 0, 0)])
def test_a_lob_comes_down_where_it_was_aimed(night, offset):
    start = glm.dvec3(0.5, 80, 0.5)
    mud = shoot(night.world, "bog_mud", start, launch_direction(glm.dvec3(offset), 15, 32 * 0.55))
    misses = []
    for _ in range(70):
        night.step()
        misses.append(glm.distance(night.position(mud), start + offset))
    assert min(misses) < 0.3


def test_mud_halves_a_players_speed_for_a_time_even_over_a_save(tmp_path):
    def speed(box, player):
        box.act(player, forward=1)
        box.run(seconds=0.6)
        start = box.position(player)
        box.run(seconds=0.5)
        return glm.distance(start, box.position(player)) * 2

    with Sandbox(generator="flat", world=tmp_path / "a.world") as box:
        player = box.add_player(at=(0.5, 64, 0.5))
        for _ in range(2):
            shoot(box.world, "bog_mud", box.position(player) + glm.dvec3(0, 1.2, -1), (0, 0, 1))
            box.run(seconds=0.6)
        assert len(damage_to(box, player)) == 2
    with Sandbox(world=tmp_path / "a.world") as box:
        [(player, _)] = esper.get_component(Slowed)
        assert speed(box, player) == pytest.approx(4.317 / 2, rel=0.02)
        box.run(seconds=3)
        assert (speed(box, player), box.get(player, Body).pace) == (pytest.approx(4.317, rel=0.02), 1)


@pytest.mark.parametrize(("difficulty", "points"), [("easy", 1.5), ("normal", 3), ("hard", 4.5)])
def test_difficulty_scales_what_creatures_do_to_players_and_nothing_else(night, settler, difficulty, points):
    assert night.command(settler, f"/rule difficulty {difficulty}") == [f"Rules: difficulty {difficulty}"]
    gloam = enemy(night, "gloam")
    assert until(night, lambda: damage_to(night, settler), seconds=6)
    damage(night.world, settler, 2, cause="fell")
    damage(night.world, gloam, 2, settler, "struck")
    assert [hurt.points for hurt in damage_to(night, settler) + damage_to(night, gloam)] == [points, 2, 2]


OLD_CREATURES = """
[creatures.biter]
model = "snuffler"
damage = 2

[creatures.brawler]
model = "snuffler"
damage = 2
shoots = "thorn"
"""


@pytest.mark.parametrize(
    ("kind", "away", "cause"), [("biter", 6, "struck"), ("brawler", 5, "shot"), ("brawler", 1.2, "struck")]
)
def test_a_mods_creature_with_only_the_first_fields_signals_and_attacks(sandbox, tmp_path, kind, away, cause):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "content.toml").write_text(OLD_CREATURES, encoding="utf-8")
    box = sandbox(mods=[tmp_path / "old"], generator="flat")
    box.world.clock.hour = 21
    player = box.add_player(at=(0.5, 64, 0.5))
    box.spawn(f"old:{kind}", at=(0.5, 64, 0.5 - away))
    assert until(box, lambda: damage_to(box, player), seconds=6)
    assert damage_to(box, player)[0].cause == cause
    assert "windup" in [sound.name for sound in box.events(Sound)]
