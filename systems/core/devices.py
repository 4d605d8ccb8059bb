"""What the systems need of a keyboard and a mouse."""

from collections.abc import Collection
from typing import Protocol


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
