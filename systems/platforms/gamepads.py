"""Opening one of pyglet's controllers, so that it behaves alike on each system."""

import sys
from typing import Any


def open_controller(controller: Any) -> None:
    """Afterwards `controller.device.is_open` is true, and it is safe to close once it has been unplugged."""
    if sys.platform == "darwin" and (hid_device := getattr(controller.device, "device", None)):
        from pyglet.libs.darwin import cocoapy

        # pyglet keeps no reference of its own, so macOS would free the device as it is unplugged.
        cocoapy.cf.CFRetain(hid_device.device_ref)
    controller.open()
    # On Windows, every pad but an Xbox one is a DirectInput device, which does not note that it is open.
    controller.device._is_open = True
