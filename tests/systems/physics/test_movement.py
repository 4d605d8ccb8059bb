"""The figures that players have in their hands, at the origin and 20,000,000 blocks away."""

import pytest
from pyglm import glm

from components import Body, Velocity
from game.testing import Sandbox
from systems import CollisionSystem, GravitySystem, MovementSystem


@pytest.fixture(params=[0, 20_000_000, -20_000_000])
def field(request):
    origin = request.param
    with Sandbox([MovementSystem, GravitySystem, CollisionSystem]) as box:
        box.blocks.fill((origin - 24, 9, origin - 24), (origin + 24, 9, origin + 24), "stone")
        player = box.add_player(at=(origin + 0.5, 10, origin + 0.5))
        box.step()
        yield box, player, origin


def travel(box, player, seconds=1):
    start = box.position(player)
    box.run(seconds=seconds)
    return box.position(player) - start


@pytest.mark.parametrize("strafe", [0, 1])
@pytest.mark.parametrize(
    ("gait", "speed"), [({}, 4.317), ({"sprint": True}, 5.612), ({"sneak": True}, 1.295)]
)
def test_each_gait_has_its_speed_and_a_diagonal_is_no_faster(field, gait, speed, strafe):
    box, player, _ = field
    box.act(player, forward=1, strafe=strafe, **gait)
    box.run(seconds=1)
    assert glm.length(travel(box, player)) == pytest.approx(speed, rel=0.002)


def test_a_jump_peaks_at_a_block_and_a_quarter_and_lasts_six_tenths_of_a_second(field):
    box, player, _ = field
    box.act(player, jump=True)
    box.step()
    box.act(player, jump=False)
    heights = [box.position(player).y]
    while not box.get(player, Body).on_ground:
        box.step()
        heights.append(box.position(player).y)
    assert max(heights) - 10 == pytest.approx(1.252, rel=0.005)
    assert len(heights) / 60 == pytest.approx(0.6, rel=0.02)


def test_a_fall_starts_at_32_and_tops_out_at_78_blocks_a_second(field):
    box, _, origin = field
    player = box.add_player(at=(origin, 5000, origin))
    box.step()
    assert box.get(player, Velocity).value.y * 60 == pytest.approx(-32)
    box.run(seconds=15)
    assert travel(box, player).y == pytest.approx(-78.4, rel=0.005)


@pytest.mark.parametrize(("block", "climbs"), [("oak_slab", True), ("oak_stairs", True), ("stone", False)])
def test_a_body_steps_up_half_a_block_but_not_a_whole_one(field, block, climbs):
    box, player, origin = field
    box.blocks[origin, 10, origin - 2] = block
    box.act(player, forward=1)
    box.run(seconds=2)
    if climbs:
        assert box.position(player).z < origin - 4
    else:
        assert box.position(player).z - origin == pytest.approx(-0.7, abs=1e-6)


def test_a_body_is_0_6_wide_and_1_8_high_with_eyes_at_1_62(field):
    box, player, origin = field
    box.blocks.fill((origin, 12, origin), (origin, 12, origin), "stone")
    box.act(player, jump=True)
    peak = max(box.step() or box.position(player).y for _ in range(20))
    assert peak == pytest.approx(12 - 1.8)
    assert box.get(player, Body).eye_height == pytest.approx(1.62)
    box.act(player, sneak=True)
    box.step()
    assert box.get(player, Body).eye_height == pytest.approx(1.27)


@pytest.mark.parametrize("yaw", [0, 45, 100, 225, 300])
def test_sneaking_holds_a_player_at_an_edge(field, yaw):
    box, _, origin = field
    box.blocks[origin, 30, origin] = "stone"
    player = box.add_player(at=(origin + 0.5, 31, origin + 0.5))
    box.act(player, forward=1, yaw=yaw, sneak=True)
    box.run(seconds=3)
    offset = box.position(player) - glm.dvec3(origin + 0.5, 31, origin + 0.5)
    assert offset.y == 0
    assert max(abs(offset.x), abs(offset.z)) > 0.75
    box.act(player, sneak=False)
    box.run(seconds=0.5)
    assert box.position(player).y < 31


@pytest.mark.parametrize(("yaw", "way"), [(0, (0, 0, -1)), (90, (1, 0, 0)), (180, (0, 0, 1))])
def test_yaw_0_is_north_and_90_is_east(box, player, yaw, way):
    box.act(player, forward=1, yaw=yaw)
    assert tuple(glm.normalize(travel(box, player))) == pytest.approx(way, abs=1e-9)


def test_strafing_right_while_facing_north_goes_east(box, player):
    box.act(player, strafe=1)
    assert travel(box, player).x > 3


def test_a_worlds_rules_change_speed_and_jump(box, player):
    box.world.rules.walk_speed, box.world.rules.jump_height, box.world.rules.gravity = 8, 3, 16
    box.act(player, forward=1)
    box.run(seconds=1)
    assert travel(box, player).z == pytest.approx(-8, rel=0.002)
    box.act(player, forward=0, jump=True)
    assert max(box.step() or box.position(player).y for _ in range(60)) == pytest.approx(13, abs=0.01)


def test_ice_is_slippery(box, player):
    def skid():
        box.get(player, Velocity).value.x = 4
        return travel(box, player, seconds=3).x

    on_stone = skid()
    box.blocks.fill((-24, 9, -24), (24, 9, 24), "ice")
    assert skid() > 5 * on_stone


def test_a_swimmer_sinks_slowly_rises_on_jump_and_can_climb_out(box):
    box.blocks.fill((-3, 10, -8), (3, 20, 3), "stone")
    box.blocks.fill((-2, 10, -2), (2, 20, 2), "water")
    player = box.add_player(at=(0.5, 17, 0.5))
    assert -2 < travel(box, player).y < -0.5
    box.act(player, jump=True)
    box.run(seconds=5)
    assert box.position(player).y + 1.62 > 21
    box.act(player, forward=1)
    box.run(seconds=2)
    assert box.position(player).z < -2.5
    assert box.position(player).y >= 21


@pytest.mark.parametrize(("mode", "flies"), [("creative", True), ("survival", False)])
def test_a_double_tap_of_jump_flies_only_in_creative(box, mode, flies):
    player = box.add_player(at=(0.5, 10, 0.5), mode=mode)
    for jump, ticks in [(False, 1), (True, 4), (False, 4), (True, 30), (False, 120)]:
        box.act(player, jump=jump)
        box.step(ticks)
    assert (box.position(player).y > 12) is flies
    box.act(player, sneak=True)
    box.run(seconds=2)
    assert box.position(player).y == 10
    assert not box.get(player, Body).flying
