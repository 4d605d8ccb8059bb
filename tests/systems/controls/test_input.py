from itertools import pairwise

import esper
import pytest

from components import Camera, Intent, Position
from components.players.player import LocalControl
from game.screens.window.controls import Controls, ScrollAccumulator
from game.settings.values import Settings
from game.testing import Sandbox
from systems import CameraSystem, CollisionSystem, GravitySystem, InputSystem, LookSystem, MovementSystem
from systems.core.devices import Devices


@pytest.fixture
def settings():
    return Settings()


@pytest.fixture
def controls(settings):
    return Controls(settings)


@pytest.fixture
def box(controls):
    systems = [InputSystem, MovementSystem, GravitySystem, CollisionSystem, LookSystem, CameraSystem]
    with Sandbox(systems, mods=[lambda mod: mod.provide(Devices, controls)]) as box:
        box.blocks.fill((-9, 9, -20), (9, 9, 9), "stone")
        yield box


@pytest.fixture
def intent(box, player):
    esper.add_component(player, LocalControl())
    return box.get(player, Intent)


def tap(controls, key):
    controls.press(key)
    controls.release(key)


def test_a_tap_between_ticks_lasts_exactly_one_tick(box, controls, intent):
    tap(controls, "space")
    assert [box.step() or intent.jump for _ in range(2)] == [True, False]


def test_an_action_stays_held_while_either_of_its_keys_is(box, controls, intent):
    controls.press("mouse_left")
    tap(controls, "r")
    box.step(2)
    assert intent.attack


def test_digits_and_the_wheel_choose_a_slot(box, controls, intent):
    tap(controls, "9")
    box.step()
    assert intent.slot == 8
    controls.scroll(2)
    box.step()
    assert intent.slot == 1


@pytest.mark.parametrize("frames", [1, 7, 100])
def test_the_same_mouse_travel_gives_the_same_turn_at_any_frame_rate(box, controls, intent, frames):
    for _ in range(frames):
        controls.move(600 / frames, -200 / frames)
        box.simulation.schedule.present(1 / frames)
    assert (intent.yaw, intent.pitch) == pytest.approx((90, -30))


def test_sensitivity_and_inverted_look_apply_at_once_and_pitch_stops_at_the_pole(
    box, controls, settings, intent
):
    settings.sensitivity, settings.invert_look = 200, True
    controls.move(100, 1000)
    box.step()
    assert (intent.yaw, intent.pitch) == pytest.approx((30, -90))


def test_the_arrow_keys_look(box, controls, intent):
    controls.press("right")
    box.run(seconds=0.5)
    assert intent.yaw == pytest.approx(60)


@pytest.mark.parametrize(
    ("setting", "key", "field"), [("toggle_sneak", "lshift", "sneak"), ("toggle_sprint", "lctrl", "sprint")]
)
def test_a_toggle_holds_from_one_press_to_the_next(box, controls, settings, intent, setting, key, field):
    setattr(settings, setting, True)
    states = []
    for _ in range(2):
        tap(controls, key)
        box.step(5)
        states.append(getattr(intent, field))
    assert states == [True, False]


@pytest.mark.parametrize(("auto_jump", "wall", "peak"), [(True, 1, 11.25), (False, 1, 10), (True, 2, 10)])
def test_auto_jump_takes_a_step_but_does_not_hop_at_a_wall(
    box, controls, settings, player, intent, auto_jump, wall, peak
):
    settings.auto_jump = auto_jump
    box.blocks.fill((-2, 10, -20), (2, 9 + wall, -3), "stone")
    controls.press("w")
    assert max(box.step() or box.position(player).y for _ in range(120)) == pytest.approx(peak, abs=0.01)
    assert (box.position(player).z < -3) is (peak > 11)


@pytest.mark.parametrize(
    ("amounts", "steps"),
    [([1, 1, -1], [1, 1, -1]), ([0.1] * 25, [1, 1]), ([14.0], [1]), ([0.9, -0.2, 0.9], [])],
)
def test_scrolling_moves_one_slot_at_a_time(amounts, steps):
    notches = ScrollAccumulator()
    assert [step for amount in amounts if (step := notches.steps(amount))] == steps


def test_the_camera_is_at_the_eyes_between_the_last_two_ticks(box, controls, player, intent):
    camera = Camera(bobbing=False)
    esper.add_component(player, camera)
    controls.press("w")
    box.run(seconds=1)
    box.world.clock.fraction = 0.5
    box.simulation.schedule.present(0.01)
    position = box.get(player, Position)
    assert position.value.z < position.previous.z
    assert tuple(camera.eye) == pytest.approx((0.5, 11.62, (position.value.z + position.previous.z) / 2))


def test_the_camera_glides_up_a_step(box, controls, player, intent):
    camera = Camera(bobbing=False)
    esper.add_component(player, camera)
    box.blocks.fill((-2, 10, -20), (2, 10, -2), "oak_slab")
    controls.press("w")
    heights = [box.step() or camera.eye.y for _ in range(90)]
    assert max(b - a for a, b in pairwise(heights)) < 0.15
    assert heights[-1] == pytest.approx(12.12, abs=0.001)
