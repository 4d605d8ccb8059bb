"""Finding gamepads, and following them as they are plugged in and out."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from game.process.logs import log
from game.screens.gamepad.device import Gamepad
from systems.platforms.gamepads import open_controller

if TYPE_CHECKING:
    from pyglet.input import Controller, ControllerManager


def system_manager() -> "ControllerManager":
    """pyglet's list of this machine's controllers. Call it on the main thread, which Windows' COM needs."""
    # Importing it already searches for devices on Windows and macOS, so it must not be part of the launch.
    from pyglet.input import ControllerManager

    class Manager(ControllerManager):
        def __del__(self) -> None:
            # On Linux, one that failed to start would print an error about a file that it never opened.
            with suppress(AttributeError):
                super().__del__()  # type: ignore[misc]

    return Manager()


class Connections:
    """The gamepads that are open. It calls `plugged` and `unplugged` only from `update`."""

    def __init__(self, plugged: Callable[[Gamepad], None], unplugged: Callable[[Gamepad], None]) -> None:
        self._plugged, self._unplugged = plugged, unplugged
        self.gamepads: list[Gamepad] = []
        self._manager: ControllerManager | None = None
        self._changes: list[tuple[Controller, bool]] = []

    def start(self) -> None:
        """Look for gamepads. A machine with no input devices, or no right to read them, has none."""
        try:
            manager = system_manager()
            found = manager.get_controllers()
        except Exception as error:  # Each platform raises classes of its own.
            log.info("There are no gamepads to be had: %r", error)
            return
        self._manager = manager
        manager.push_handlers(self)
        self._changes += [(controller, True) for controller in found]

    def update(self) -> None:
        """Open the gamepads that have come, and close those that have gone."""
        # pyglet closes a device that it can no longer read, and may say so only later.
        for gamepad in [each for each in self.gamepads if not each.controller.device.is_open]:
            self._remove(gamepad)
        changes, self._changes = self._changes, []
        for controller, connected in changes:
            known = next((each for each in self.gamepads if each.controller is controller), None)
            if connected and not known:
                self._add(controller)
            elif known and not connected:
                self._remove(known)

    def on_connect(self, controller: "Controller") -> None:
        self._changes.append((controller, True))

    def on_disconnect(self, controller: "Controller") -> None:
        self._changes.append((controller, False))

    def _add(self, controller: "Controller") -> None:
        try:
            open_controller(controller)
        except Exception as error:  # Each platform raises classes of its own.
            log.info("%s did not open properly: %r", controller.name, error)
        # If only setting up its rumble failed, it is open and can be played with.
        if controller.device.is_open:
            self.gamepads.append(gamepad := Gamepad(controller))
            self._plugged(gamepad)

    def _remove(self, gamepad: Gamepad) -> None:
        self.gamepads.remove(gamepad)
        gamepad.controller.remove_handlers(gamepad)
        with suppress(Exception):  # The device is gone, so the system may refuse even this.
            gamepad.controller.close()
        self._unplugged(gamepad)
