"""From keys, mouse movement and a gamepad to the controls that `InputSystem` reads."""

from game.screens.gamepad.controls import GamepadControls
from game.settings.values import Settings
from systems.controls.input import Control

DEGREES_PER_COUNT = 0.15


class Controls:
    """Implements `Devices` and `Sticks` for a window, through the player's bindings."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._down: set[str] = set()
        self._toggled: set[str] = set()
        self._presses: list[str] = []
        self._turn = (0.0, 0.0)
        self._scroll = 0
        self.pointing = (0.0, 0.0)
        self.gamepad = GamepadControls(settings)

    def press(self, key: str) -> None:
        self._down.add(key)
        for action in self._bound_to({key}):
            if action in self._toggles():
                self._toggled ^= {action}
            else:
                self._presses.append(action)

    def release(self, key: str) -> None:
        self._down.discard(key)

    def release_all(self) -> None:
        self._down.clear()
        self._presses.clear()
        self.gamepad.release_all()

    def move(self, right: float, up: float) -> None:
        """Distance, not speed, so the same travel gives the same turn at any frame rate."""
        degrees = DEGREES_PER_COUNT * self._settings.sensitivity / 100
        up = -up if self._settings.invert_look else up
        self._turn = self._turn[0] + right * degrees, self._turn[1] + up * degrees

    def scroll(self, steps: int) -> None:
        self._scroll += steps

    def held(self) -> set[str]:
        toggles = self._toggles()
        return (self._bound_to(self._down) - toggles) | (self._toggled & toggles) | self.gamepad.held()

    def walk(self) -> tuple[float, float]:
        return self.gamepad.walk

    def turn_rate(self) -> tuple[float, float]:
        return self.gamepad.turn_rate()

    def pointer(self) -> tuple[float, float]:
        return self.pointing

    def jumps_steps(self) -> bool:
        return self._settings.auto_jump

    def take_presses(self) -> list[str]:
        presses, self._presses = self._presses, []
        return presses + self.gamepad.take_presses()

    def take_turn(self) -> tuple[float, float]:
        turn, self._turn = self._turn, (0.0, 0.0)
        return turn

    def take_scroll(self) -> int:
        steps, self._scroll = self._scroll, 0
        return steps + self.gamepad.take_scroll()

    def _bound_to(self, keys: set[str]) -> set[str]:
        return {action for action, bound in self._settings.keys.items() if not keys.isdisjoint(bound)}

    def _toggles(self) -> set[str]:
        wanted = {Control.SNEAK: self._settings.toggle_sneak, Control.SPRINT: self._settings.toggle_sprint}
        return {control for control, toggled in wanted.items() if toggled}


class Notches:
    """Scrolling as single steps. A wheel sends whole notches, and a trackpad fractions or floods."""

    def __init__(self) -> None:
        self._travel = 0.0

    def steps(self, amount: float) -> int:
        self._travel = amount + (self._travel if self._travel * amount >= 0 else 0.0)
        if abs(self._travel) < 1 - 1e-6:
            return 0
        step, self._travel = (1 if self._travel > 0 else -1), 0.0
        return step
