"""Switching a world's mods on and off, and reading their errors."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.modding.discovery import DiscoveredMod
from game.process.paths import home
from game.screens.ui.canvas import ALERT, MUTED, Canvas
from game.screens.ui.menu import Menu, Row
from game.screens.ui.screen import ScreenStack
from game.screens.ui.widgets import Button, Text

ModStatus = tuple[Mapping[str, DiscoveredMod], Mapping[str, Sequence[str]]]
"""The mods that are installed, and the errors of each."""
MAX_DESCRIPTION_CHARACTERS, MAX_ERROR_CHARACTERS = 120, 400
NOT_INSTALLED = "It is not installed. What it left in the world is kept."


class ModsMenu(Menu):
    """A row for each mod that is installed or that the world remembers. `done` is called as it closes."""

    width = 420.0

    def __init__(
        self,
        stack: ScreenStack,
        switches: dict[str, bool],
        status: Callable[[], ModStatus],
        done: Callable[[], object] = lambda: None,
    ) -> None:
        note = Text(
            f"Mods are programs: install only those that you trust. They go in {home() / 'mods'}", MUTED
        )
        super().__init__(stack, "Mods", footer=[[note], [Button("Done", self.back, main=True)]])
        self._switches = switches
        """Whether each mod is on, by name. A mod that is not listed is on."""
        self._status = status
        self._done = done
        self._buttons: dict[str, Button] = {}

    def draw(self, canvas: Canvas, dt: float) -> None:
        found, errors = self._status()
        rows: list[Row] = []
        for name in sorted(found.keys() | self._switches.keys()):
            enabled = self._switches.get(name, True)
            mod = found.get(name)
            button = self._buttons.setdefault(name, Button("", partial(self._toggle, name), weight=0.16))
            button.words = "On" if enabled else "Off"
            button.main = enabled
            rows.append([Text(_summary(name, mod), align="left"), button])
            if enabled:
                problems = errors.get(name, ()) if mod else [NOT_INSTALLED]
                rows += [[Text(problem[:MAX_ERROR_CHARACTERS], ALERT, "left")] for problem in problems]
        self.rows = rows or [[Text("No mods are installed.")]]
        super().draw(canvas, dt)

    def close(self) -> None:
        self._done()

    def _toggle(self, name: str) -> None:
        self._switches[name] = not self._switches.get(name, True)


def _summary(name: str, mod: DiscoveredMod | None) -> str:
    """A mod's name, with its version and description if it is installed."""
    if not mod:
        return name
    summary = f"{name} {mod.manifest.version}".strip()
    if mod.manifest.description:
        summary += f": {mod.manifest.description[:MAX_DESCRIPTION_CHARACTERS]}"
    return summary
