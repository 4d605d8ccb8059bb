"""A world that is being played: one's own, or a host's."""

from collections.abc import Sequence
from typing import Protocol

from game.engine.simulation import Simulation
from game.modding.registry import ModRegistry
from game.scheduling.order import ScheduleEntry


class Session(Protocol):
    """What the window needs of either kind. Call its methods between ticks, with the simulation active."""

    simulation: Simulation
    title: str

    @property
    def registry(self) -> ModRegistry:
        """It has the mods' keys and commands."""

    @property
    def systems(self) -> Sequence[ScheduleEntry]: ...

    @property
    def live(self) -> bool:
        """Whether others depend on it, so that it cannot pause."""

    @property
    def script_port(self) -> int | None: ...

    @property
    def progress(self) -> tuple[str, float] | None:
        """The command that is under way, and the share of it that is done."""

    def enter(self, view_distance: int) -> int:
        """This machine's player."""

    def names(self) -> Sequence[str]:
        """Who is here."""

    def pump(self) -> None:
        """Do what is done between ticks: the network, scripts, commands and saving."""

    def submit(self, player: int, line: str) -> None:
        """Take a line of chat, or a command."""

    def let_scripts_in(self, port: int) -> None: ...

    def shut_scripts_out(self) -> None: ...

    def close(self) -> None:
        """It does not save. The simulation must not be active."""
