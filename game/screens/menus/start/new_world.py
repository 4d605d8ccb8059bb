"""The menu for creating a world."""

from collections.abc import Callable
from pathlib import Path

from components import Difficulty, GameError, Mode, Rules
from game.engine.mod_loading import ModLoader
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT, MUTED
from game.screens.ui.menu import Menu, Row
from game.screens.ui.widgets import Button, Text, TextField, cycle_button
from game.world_file import library
from game.world_file.file import WorldFile
from game.world_file.records import Header, seed_from

MODE_DESCRIPTIONS = {
    Mode.SURVIVAL: "Gather, craft, build and stay alive.",
    Mode.CREATIVE: "Fly, break at a touch, and never run out.",
}
DIFFICULTIES = [(Difficulty.NORMAL, "Normal"), (Difficulty.PEACEFUL, "Peaceful")]


class NewWorldMenu(Menu):
    """Asks for a name, seed, mode, difficulty and terrain. Each has a default, so one click is enough."""

    width = 380.0

    def __init__(self, shell: Shell, enter: Callable[[Path], None]) -> None:
        self.mode = Mode.SURVIVAL
        self.generator = "default"
        self._rules = Rules()
        self._enter = enter
        self._problem = ""
        self._name = TextField(
            hint=library.free_name("New world"), limit=library.MAX_NAME_LENGTH, submit=self._create
        )
        self._seed = TextField(hint="A number, any text, or empty for a surprise", submit=self._create)
        kinds = ModLoader(shell.mods.sources, lenient=True).registry.generators
        generators = [
            (name, name.rpartition(":")[2].replace("_", " ").capitalize())
            for name in kinds
            if name != "empty"
        ]
        rows: list[Row] = [
            [Text("Name", align="left", weight=0.16), self._name],
            [Text("Seed", align="left", weight=0.16), self._seed],
            [
                cycle_button("Mode", self, "mode", [(mode, mode.capitalize()) for mode in Mode]),
                cycle_button("Difficulty", self._rules, "difficulty", DIFFICULTIES),
                cycle_button("Terrain", self, "generator", generators),
            ],
            [Text(lambda: MODE_DESCRIPTIONS[self.mode], MUTED)],
        ]
        buttons = [Button("Create world", self._create, main=True), Button("Cancel", self.back)]
        super().__init__(shell.stack, "New world", rows, [[Text(lambda: self._problem, ALERT)], buttons])

    def _create(self) -> None:
        try:
            path = library.path_for(self._name.text.strip() or self._name.hint)
            if path.exists():
                raise GameError(f'There is already a world called "{library.name_of(path)}".')
            WorldFile.create(
                path,
                Header(
                    seed=seed_from(self._seed.text),
                    mode=self.mode,
                    generator=self.generator,
                    rules=self._rules,
                ),
            )
        except GameError as error:
            self._problem = str(error)
        else:
            self._enter(path)
