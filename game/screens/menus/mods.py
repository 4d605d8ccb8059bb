"""Switching a world's mods on and off, and reading their errors."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.modding.discovery import Found
from game.process.paths import home
from game.screens.ui.canvas import ALERT, MUTED, Canvas
from game.screens.ui.menu import Menu, Row
from game.screens.ui.screen import ScreenStack
from game.screens.ui.widgets import Button, Text

Status = tuple[Mapping[str, Found], Mapping[str, Sequence[str]]]
"""The mods that are installed, and the errors of each."""


class ModsMenu(Menu):
    """A row for each mod that is installed or that the world remembers. `done` is called as it closes."""

    width = 420.0

    def __init__(
        self,
        stack: ScreenStack,
        switches: dict[str, bool],
        status: Callable[[], Status],
        done: Callable[[], object] = lambda: None,
    ) -> None:
        note = Text(
            f"Mods are programs: install only those that you trust. They go in {home() / 'mods'}", MUTED
        )
        super().__init__(stack, "Mods", footer=[[note], [Button("Done", self.back, main=True)]])
        self._switches, self._status, self._done = switches, status, done
        self._buttons: dict[str, Button] = {}

    def draw(self, canvas: Canvas, dt: float) -> None:
        found, errors = self._status()
        rows: list[Row] = []
        for name in sorted(found.keys() | self._switches.keys()):
            on, mod = self._switches.get(name, True), found.get(name)
            button = self._buttons.setdefault(name, Button("", partial(self._switch, name), weight=0.16))
            button.words, button.main = ("On" if on else "Off"), on
            about = f"{name} {mod.manifest.version}".strip() if mod else name
            about += f": {mod.manifest.description[:120]}" if mod and mod.manifest.description else ""
            rows.append([Text(about, align="left"), button])
            problems = (
                errors.get(name, ()) if mod else ["It is not installed. What it left in the world is kept."]
            )
            rows += [[Text(problem[:400], ALERT, "left")] for problem in problems if on]
        self.rows = rows or [[Text("No mods are installed.")]]
        super().draw(canvas, dt)

    def close(self) -> None:
        self._done()

    def _switch(self, name: str) -> None:
        self._switches[name] = not self._switches.get(name, True)
