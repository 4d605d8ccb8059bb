"""From real pyglet controllers to screens, with no window."""

import gc
import sys

import pytest

from game.screens.gamepad import connections
from game.screens.gamepad.labels import Labels
from game.settings.values import Settings


class Rig:
    """A router over one screen, which notes what it is told."""

    def __init__(self, fakes, monkeypatch):
        from game.screens.gamepad.router import GamepadRouter
        from game.screens.ui.screen import Screen, ScreenStack

        self.heard, self.notices = [], []
        self.settings, self.stack, self.screen = Settings(), ScreenStack(lambda: None), Screen()
        for name in ("press_button", "release_button", "navigate", "scroll", "lose_gamepad"):
            setattr(self.screen, name, lambda what, name=name: self.heard.append((name, what)))
        self.screen.move_sticks = lambda left, right, dt: setattr(self, "sticks", (left, right))
        self.stack.push(self.screen)
        self.labels = Labels(self.settings, str.upper)
        self.router = GamepadRouter(self.stack, self.labels, self, lambda button: False)
        self.window = self.router.window_watcher
        self.manager = fakes.FakeManager()
        self.pad = self.manager.plug(fakes.FakeDevice())
        monkeypatch.setattr(connections, "system_manager", lambda: self.manager)
        self.router.connections.start()
        self.frame()

    def show(self, text):
        self.notices.append(text)

    def plug(self, device):
        self.manager.plug(device)
        self.frame()
        return device

    def frame(self, dt=0.0, only=None):
        self.router.update(dt)
        heard, self.heard = self.heard, []
        return [what for name, what in heard if name == only] if only else heard

    def tap(self, buttons):
        for button in buttons.split():
            self.pad.tap(button)
        self.frame()


@pytest.fixture
def rig(fakes, monkeypatch):
    return Rig(fakes, monkeypatch)


def test_every_button_arrives_by_its_name_even_if_tapped_between_frames(rig):
    from game.settings.buttons import Pad

    rig.screen.plays = True
    for button in Pad:
        rig.pad.tap(button)
    rig.pad.tap("guide")
    assert rig.frame() == [(name, button) for button in Pad for name in ("press_button", "release_button")]


def test_a_stick_pushed_away_from_the_player_is_up(rig):
    rig.pad.axes["lefty"].value = rig.pad.axes["lefty"].min
    rig.pad.axes["rightx"].value = rig.pad.axes["rightx"].max
    assert rig.frame(only="navigate") == ["up"]
    assert rig.sticks == (pytest.approx((0, 1)), pytest.approx((1, 0)))


@pytest.mark.parametrize("trigger_range", [(0, 255), (0, 1023), (-32768, 32767)])
def test_a_shaky_trigger_is_one_press_whatever_its_range(rig, fakes, trigger_range):
    pad = rig.plug(fakes.FakeDevice(trigger_range=trigger_range))
    for pull in (0.01, 0.3, 0.45, 0.35, 0.45, 0.3):
        pad.set("right_trigger", pull)
    assert rig.frame() == [("press_button", "right_trigger")]
    pad.set("right_trigger", 0.1)
    assert rig.frame() == [("release_button", "right_trigger")]


def test_a_trigger_that_is_a_switch_works_too(rig, fakes):
    rig.plug(fakes.FakeDevice(trigger_range=None)).set("left_trigger", 1)
    assert rig.frame() == [("press_button", "left_trigger")]


def test_in_a_menu_directions_and_scrolling_repeat_and_buttons_do_not(rig):
    rig.pad.set("dpad_down", 1)
    assert [rig.frame(dt, "navigate") for dt in (0, 0.3, 0.11, 0.1)] == [["down"], [], ["down"], ["down"]]
    rig.pad.set("dpad_down", 0)
    rig.pad.set("a", 1)
    rig.frame()
    assert rig.frame(1) == []
    rig.pad.tilt("right", 0, -1)
    assert [rig.frame(dt, "scroll") for dt in (0, 0.5)] == [[1], [1]]


def test_a_stick_that_was_walking_does_not_move_through_the_menu_that_opens(rig):
    rig.screen.plays = True
    rig.pad.tilt("left", 0, 1)
    rig.frame()
    rig.screen.plays = False
    rig.pad.tilt("left", 0.1, 0.9)
    assert rig.frame(1) == []


def test_losing_the_focus_releases_everything_and_nothing_is_saved_up(rig):
    rig.pad.set("a", 1)
    rig.frame()
    rig.window.on_deactivate()
    rig.pad.tap("b")
    rig.pad.tilt("left", 1, 0)
    assert (rig.frame(1), rig.sticks) == ([("release_button", "a")], ((0, 0), (0, 0)))
    rig.window.on_activate()
    assert rig.frame(1) == []


def test_unplugging_the_pad_in_use_releases_everything_and_interrupts(rig):
    rig.screen.plays = True
    rig.pad.set("right_trigger", 1)
    rig.pad.tilt("left", 0, 0.4)
    rig.frame()
    rig.manager.unplug(rig.pad)
    assert rig.frame() == [("release_button", "right_trigger"), ("lose_gamepad", True)]
    assert (rig.sticks, rig.pad.is_open, rig.labels.on_gamepad) == (((0, 0), (0, 0)), False, False)
    assert rig.notices == [f"Xbox Wireless Controller is {state}." for state in ("connected", "disconnected")]
    rig.plug(rig.pad).tap("a")
    assert rig.frame(only="press_button") == ["a"]


def test_a_device_that_pyglet_has_closed_counts_as_unplugged_once(rig):
    rig.tap("a")
    rig.pad.close()
    assert rig.frame() == [("lose_gamepad", True)]
    rig.manager.unplug(rig.pad)
    assert (rig.frame(), len(rig.notices)) == ([], 2)


def test_unplugging_a_pad_that_is_not_being_played_with_interrupts_nothing(rig, fakes):
    spare = rig.plug(fakes.FakeDevice())
    rig.tap("a")
    rig.manager.unplug(spare)
    assert rig.frame() == []
    rig.window.on_key_press(0, 0)
    rig.manager.unplug(rig.pad)
    assert rig.frame() == [("lose_gamepad", False)]


def test_a_press_on_another_pad_takes_over_but_its_drift_does_not(rig, fakes):
    other = rig.plug(fakes.FakeDevice(fakes.PLAYSTATION))
    rig.pad.set("a", 1)
    other.tilt("left", 0.3, 0)
    assert (rig.frame(), rig.sticks[0]) == ([("press_button", "a")], (0, 0))
    other.set("b", 1)
    assert rig.frame() == [("release_button", "a"), ("press_button", "b")]
    assert rig.labels.of_action("jump") == "Cross"


@pytest.mark.parametrize(
    ("model", "labels"),
    [
        ("XBOX", ["A", "Y", "RT"]),
        ("PLAYSTATION", ["Cross", "Triangle", "R2"]),
        ("NINTENDO", ["B", "X", "ZR"]),
    ],
)
def test_hints_name_the_controls_of_the_device_that_was_used_last(rig, fakes, model, labels):
    actions = "jump", "inventory", "attack"
    pad = rig.plug(fakes.FakeDevice(getattr(fakes, model)))
    assert rig.labels.of_action("jump") == "SPACE"
    pad.tap("x")
    rig.frame()
    assert [*map(rig.labels.of_action, actions)] == labels
    assert rig.labels.of_action("figures") == "F3"
    rig.settings.gamepad_labels = "playstation"
    assert rig.labels.of_action("jump") == "Cross"
    rig.window.on_mouse_press(0, 0, 1, 0)
    assert rig.labels.of_action("jump") == "SPACE"


def test_the_jump_of_a_freed_mouse_is_not_a_hand_on_it(rig):
    rig.tap("a")
    for _ in range(9):
        assert rig.window.on_mouse_motion(0, 0, 300, 200)
        rig.frame(1)
    assert rig.labels.on_gamepad
    for _ in range(9):
        rig.window.on_mouse_motion(0, 0, 1, 0)
    assert not rig.labels.on_gamepad


def test_a_pad_that_will_not_open_is_passed_over_and_one_with_no_rumble_is_not(rig, fakes):
    locked, silent = fakes.FakeDevice(), fakes.FakeDevice()

    def refuse(*_):
        raise fakes.base.DeviceOpenException(PermissionError())

    def open_without_rumble():
        silent.open()
        raise OSError

    locked.open, silent.controller.open = refuse, open_without_rumble
    rig.plug(locked)
    rig.plug(silent)
    assert [each.controller.device for each in rig.router.connections.gamepads] == [rig.pad, silent]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lists its devices in files")
@pytest.mark.parametrize("call", ["pyglet.input.linux.evdev.open", "pyglet.input.linux.evdev.os.listdir"])
@pytest.mark.parametrize("error", [FileNotFoundError, PermissionError])
def test_a_machine_with_no_input_devices_is_no_error(fakes, monkeypatch, call, error):
    def fail(*_):
        raise error

    complaints, found = [], connections.Connections(print, print)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "unraisablehook", complaints.append)
        patch.setattr(call, fail, raising=False)
        # pytest would keep the log's record of the error, and with it the manager, alive.
        patch.setattr(connections.log, "disabled", True)
        found.start()
        found.update()
        gc.collect()
    assert (found.gamepads, complaints) == ([], [])


def test_the_on_screen_keyboard_types_edits_and_hands_the_menu_back(rig):
    from game.screens.ui.menu import Menu
    from game.screens.ui.widgets import Button, TextField

    field, done = TextField(), Button("Done", lambda: None)
    rig.stack.push(menu := Menu(rig.stack, "Name", [[field], [done]]))
    rig.tap("a left_trigger a a y dpad_up dpad_left a right_trigger a")
    assert field.text == "Qq /}"
    rig.tap("left_shoulder x dpad_up dpad_left a")
    assert field.text == "Qq}"
    rig.tap("b")
    assert (menu.typing, menu.focus, rig.stack.top) == (False, field, menu)
    rig.tap("a start")
    assert (menu.typing, menu.focus) == (False, done)


def test_every_printable_ascii_character_is_on_the_on_screen_keyboard_once(fakes):
    from game.screens.gamepad.on_screen_keyboard import COLUMNS, LETTERS, SYMBOLS

    keys = "".join((*LETTERS, *SYMBOLS))
    assert set(map(chr, range(33, 127))) <= {*keys, *keys.upper()}
    assert len(set(keys)) == len(keys)
    assert {len(row) for row in (*LETTERS, *SYMBOLS)} == {COLUMNS}


def test_a_menu_is_worked_with_the_d_pad_the_shoulders_start_and_b(rig):
    from game.screens.ui.menu import Menu
    from game.screens.ui.widgets import Button, Slider, cycle_button

    pressed, values = [], rig.settings
    row = [Slider(str, values, "volume", range(0, 101, 10)), cycle_button("Vsync", values, "vsync")]
    rig.stack.push(Menu(rig.stack, "", [row], [[Button("Go", lambda: pressed.append("go"), main=True)]]))
    rig.tap("dpad_left dpad_left right_shoulder a start b")
    assert (values.volume, values.vsync, pressed, rig.stack.top) == (60, False, ["go"], rig.screen)


def test_a_pad_that_does_not_note_being_open_is_played_with(rig, fakes):
    direct_input = fakes.FakeDevice(fakes.PLAYSTATION)
    direct_input.open = lambda *_: None  # As pyglet's DirectInputDevice, which never calls its base's.
    rig.plug(direct_input).tap("a")
    assert rig.frame(only="press_button") == ["a"]
