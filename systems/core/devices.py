"""What the systems need of a keyboard, a mouse and a gamepad."""

from collections.abc import Collection
from typing import Protocol, runtime_checkable


class Devices(Protocol):
    """The keyboard and mouse, as controls. Each `take_` method gives what has come since its last call."""

    def held(self) -> Collection[str]:
        """The controls that are down."""

    def jumps_steps(self) -> bool:
        """Whether walking into a step jumps it."""

    def take_presses(self) -> Collection[str]:
        """The controls that went down, even if they are up again."""

    def take_turn(self) -> tuple[float, float]:
        """Degrees to the right and up."""

    def take_scroll(self) -> int:
        """Hotbar slots to the right."""

    def pointer(self) -> tuple[float, float]:
        """How far right of the screen's middle and above it the free pointer is, in half its height."""


@runtime_checkable
class Sticks(Protocol):
    """What `Devices` may have as well: analogue controls, with their dead zones already taken out."""

    def walk(self) -> tuple[float, float]:
        """How much to walk to the right and forward, each from -1 to 1."""

    def turn_rate(self) -> tuple[float, float]:
        """Degrees a second to the right and up."""


class NoDevices:
    """The keyboard and mouse of a world that has no window."""

    def held(self) -> set[str]:
        return set()

    take_presses = held

    def jumps_steps(self) -> bool:
        return False

    def take_turn(self) -> tuple[float, float]:
        return 0.0, 0.0

    pointer = take_turn

    def take_scroll(self) -> int:
        return 0
