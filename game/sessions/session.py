"""The interface to a world that is being played, whether it runs on this machine or on another."""

from collections.abc import Sequence
from typing import Protocol

from game.engine.simulation import Simulation
from game.modding.registry import ModRegistry
from game.scheduling.order import ScheduleEntry


class Session(Protocol):
    """What the window needs of a `LocalSession` or a `RemoteSession`.

    Call its methods between ticks, with the simulation active.
    """

    simulation: Simulation
    title: str

    @property
    def registry(self) -> ModRegistry:
        """What the mods have registered, such as their keys and commands."""

    @property
    def systems(self) -> Sequence[ScheduleEntry]:
        """The systems that the simulation should run."""

    @property
    def live(self) -> bool:
        """Whether other players or scripts depend on the world, so that it cannot be paused."""

    @property
    def script_port(self) -> int | None:
        """The port that scripts can connect to, if one is open."""

    @property
    def progress(self) -> tuple[str, float | None] | None:
        """What the player is waiting for, such as a command, and the share that is done, if known."""

    def enter(self, view_distance: int) -> int:
        """Put this machine's player in the world, and return their entity."""

    def names(self) -> Sequence[str]:
        """The names of the players who are in the world."""

    def pump(self) -> None:
        """Do what is done between ticks: the network, scripts, commands and saving."""

    def submit(self, player: int, line: str) -> None:
        """Take a line of chat, or a command."""

    def open_script_port(self, port: int) -> None:
        """Start listening for scripts."""

    def close_script_port(self) -> None:
        """Stop listening for scripts, and disconnect this machine's."""

    def close(self) -> None:
        """Release the world and its sockets, without saving. The simulation must not be active."""
