"""A gamepad's controls, moving a body in a Sandbox."""

import esper
import pytest

from components import Body, Intent
from components.players.player import LocalControl
from game.screens.window.controls import Controls
from game.settings.values import Settings
from systems import CollisionSystem, GravitySystem, InputSystem, InventorySystem, LookSystem, MovementSystem
from systems.core.devices import Devices, NoDevices

CENTRED, FORWARD, HALF_FORWARD = (0, 0), (0, 1), (0, 0.575)


class Rig:
    def __init__(self, sandbox, devices=None, mode="survival"):
        self.settings = Settings()
        self.controls = Controls(self.settings)
        self.pad = self.controls.gamepad
        systems = [InputSystem, MovementSystem, GravitySystem, CollisionSystem, InventorySystem, LookSystem]
        self.box = sandbox(systems, mods=[lambda mod: mod.provide(Devices, devices or self.controls)])
        self.box.blocks.fill((-9, 9, -30), (9, 9, 9), "stone")
        self.player = self.box.add_player(at=(0.5, 10, 0.5), mode=mode)
        esper.add_component(self.player, LocalControl())
        self.intent, self.body = self.box.get(self.player, Intent), self.box.get(self.player, Body)

    def hold(self, left=CENTRED, right=CENTRED, ticks=2):
        for _ in range(ticks):
            self.pad.follow_body(self.body.flying)
            self.pad.move_sticks(left, right, 1 / 60)
            self.box.step()

    def tap(self, button):
        self.pad.press(button)
        self.pad.release(button)

    def blocks_a_second(self, tilt):
        self.hold(tilt, ticks=60)
        start = self.box.position(self.player).z
        self.hold(tilt, ticks=60)
        return start - self.box.position(self.player).z


@pytest.fixture
def rig(sandbox):
    return Rig(sandbox)


def test_a_half_tilt_walks_at_half_speed_and_drift_does_not_walk(rig):
    speeds = [rig.blocks_a_second(tilt) / rig.box.world.rules.walk_speed for tilt in (FORWARD, HALF_FORWARD)]
    assert speeds == pytest.approx([1, 0.5], abs=0.01)
    rig.hold((0.1, 0.1))
    assert rig.intent.idle


@pytest.mark.parametrize("frames_a_second", [20, 240])
def test_the_stick_turns_as_far_in_a_second_at_any_frame_rate(rig, frames_a_second):
    for _ in range(frames_a_second):
        rig.pad.move_sticks(CENTRED, (1, 0), 1 / frames_a_second)
        rig.box.simulation.system(LookSystem).process(1 / frames_a_second)
    assert rig.intent.yaw == pytest.approx(220)


def test_the_stick_has_its_own_sensitivity_inversion_and_dead_zone(rig):
    rig.settings.sensitivity, rig.settings.invert_look = 400, True
    rig.pad.move_sticks(CENTRED, (0, 1), 0)
    assert rig.controls.turn_rate() == (0, 150)
    rig.settings.gamepad_sensitivity, rig.settings.gamepad_invert_look = 50, True
    assert rig.controls.turn_rate() == (0, -75)
    rig.settings.gamepad_look_dead_zone = 40
    rig.pad.move_sticks((0, 0.3), (0, 0.3), 0)
    assert rig.controls.turn_rate() == (0, 0)
    assert rig.controls.walk()[1] > 0


def test_one_click_sprints_until_the_stick_is_let_go(rig):
    rig.tap("left_stick")
    rig.hold()
    rig.hold(FORWARD, ticks=30)
    assert rig.body.sprinting
    rig.hold()
    rig.hold(FORWARD)
    assert not rig.body.sprinting


def test_one_click_sneaks_until_the_next_even_through_a_menu(rig):
    rig.tap("right_stick")
    rig.controls.release_all()
    rig.hold()
    assert rig.body.sneaking
    rig.pad.press("right_stick")
    rig.hold()
    assert not rig.body.sneaking


def test_sneaking_on_an_ordinary_button_lasts_while_it_is_held(rig):
    rig.settings.buttons["sneak"] = ("dpad_left",)
    rig.pad.press("dpad_left")
    rig.hold()
    assert rig.body.sneaking
    rig.pad.release("dpad_left")
    rig.hold()
    assert not rig.body.sneaking


def test_a_flyer_sinks_only_while_the_stick_is_held_down(sandbox):
    rig = Rig(sandbox, mode="creative")
    rig.tap("right_stick")
    rig.tap("a")
    rig.hold(ticks=5)
    rig.pad.press("a")
    rig.hold(ticks=60)
    rig.pad.release("a")
    assert (rig.body.flying, rig.intent.sneak) == (True, False)
    rig.pad.press("right_stick")
    rig.hold()
    assert rig.intent.sneak
    rig.pad.release("right_stick")
    rig.hold()
    assert not rig.intent.sneak


def test_the_shoulders_go_round_the_hotbar(rig):
    for button in ("left_shoulder", "left_shoulder", "right_shoulder"):
        rig.tap(button)
    rig.hold()
    assert rig.intent.slot == 8


def test_a_tap_drops_one_even_in_a_sprint_and_a_hold_drops_the_stack(rig):
    rig.box.give(rig.player, "dirt", 9)
    rig.tap("left_stick")
    rig.tap("b")
    rig.hold(FORWARD, ticks=60)
    assert rig.box.count(rig.player, "dirt") == 8
    rig.pad.press("b")
    rig.hold(ticks=60)
    assert rig.box.count(rig.player, "dirt") == 0


def test_a_mods_button_is_pressed_and_held_as_its_key_is(rig):
    rig.settings.buttons["grapple:fire"] = ("dpad_left",)
    rig.pad.press("dpad_left")
    rig.hold()
    assert (rig.intent.pressed("grapple:fire"), rig.intent.held) == (True, {"grapple:fire"})


def test_devices_with_no_sticks_still_walk(sandbox):
    class Keyboard(NoDevices):
        def held(self):
            return {"forward"}

    assert Rig(sandbox, Keyboard()).blocks_a_second(CENTRED) > 4
