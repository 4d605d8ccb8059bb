"""Real pyglet controllers over a device that exists only here. Import it once pyglet's options are set."""

from pyglet.input import base
from pyglet.input.controller import Relation

XBOX = "Xbox Wireless Controller", "030000005e040000120b000000000000"
PLAYSTATION = "Wireless Controller", "030000004c050000e60c000011810000"
NINTENDO = "Pro Controller", "030000007e0500000920000011810000"
BUTTONS = "a b x y back start guide leftshoulder rightshoulder leftstick rightstick".split()  # noqa: SIM905
TRIGGERS = "lefttrigger", "righttrigger"
STICK_RANGE = 32767
DPAD = {"dpad_up": (0, -1), "dpad_down": (0, 1), "dpad_left": (-1, 0), "dpad_right": (1, 0)}


class FakeDevice(base.Device):
    """It reports as Linux does: y grows downwards, and the d-pad is two axes.

    With a `trigger_range` of None, its triggers are switches.
    """

    def __init__(self, model=XBOX, trigger_range=(0, 255)):
        super().__init__(None, model[0])
        self.guid = model[1]
        self.buttons = {name: base.Button(name) for name in (*BUTTONS, *(() if trigger_range else TRIGGERS))}
        self.axes = {
            name: base.AbsoluteAxis(name, -STICK_RANGE, STICK_RANGE)
            for name in ("leftx", "lefty", "rightx", "righty")
        }
        if trigger_range:
            self.axes |= {name: base.AbsoluteAxis(name, *trigger_range) for name in TRIGGERS}
        self.hat = base.AbsoluteAxis("hat_x", -1, 1), base.AbsoluteAxis("hat_y", -1, 1, inverted=True)
        mapping = {"guid": self.guid, "name": self.name}
        mapping |= {name: Relation("button", index) for index, name in enumerate(self.buttons)}
        mapping |= {name: Relation("axis", index) for index, name in enumerate(self.axes)}
        hat_bits = {"dpup": 1, "dpright": 2, "dpdown": 4, "dpleft": 8}
        mapping |= {name: Relation("hat0", bit) for name, bit in hat_bits.items()}
        self.controller = base.Controller(self, mapping)

    def get_controls(self):
        return [*self.buttons.values(), *self.axes.values(), *self.hat]

    def set(self, button, amount):
        """Work a button by the game's name for it. A trigger can be pulled part of the way."""
        name = button.replace("_", "")
        if button in DPAD:
            self.hat[0].value, self.hat[1].value = (part * amount for part in DPAD[button])
        elif axis := self.axes.get(name):
            axis.value = axis.min + round((axis.max - axis.min) * amount)
        else:
            self.buttons[name].value = amount

    def tap(self, button):
        self.set(button, 1)
        self.set(button, 0)

    def tilt(self, side, right, up):
        self.axes[f"{side}x"].value = round(right * STICK_RANGE)
        self.axes[f"{side}y"].value = round(-up * STICK_RANGE)


class FakeManager(base.ControllerManager):
    def __init__(self):
        self.devices = []

    def get_controllers(self):
        return [device.controller for device in self.devices]

    def plug(self, device):
        self.devices.append(device)
        self.dispatch_event("on_connect", device.controller)
        return device

    def unplug(self, device):
        self.devices.remove(device)
        self.dispatch_event("on_disconnect", device.controller)
