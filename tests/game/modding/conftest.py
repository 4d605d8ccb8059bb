from contextlib import ExitStack, closing
from textwrap import dedent

import pytest

from components import Notice
from game.modding.discovery import ModChoice
from game.saves.saved_world import SavedWorld
from game.sessions.hot_reload import ModWatcher
from game.world_file.file import WorldFile
from game.world_file.records import Header
from systems import Phase


@pytest.fixture
def install(home):
    """Write a file in the user's mods folder."""

    def install(name, text):
        path = home / "mods" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        return path

    return install


class Game(ExitStack):
    """A world as the real game runs it, with errors contained and mods reloaded, but with no window."""

    def __init__(self, path, generator):
        super().__init__()
        if not path.exists():
            WorldFile.create(path, Header(seed=1, generator=generator))
        self.saved = self.enter_context(closing(SavedWorld(WorldFile(path), ModChoice(), 0, 1)))
        self.simulation, self.mods = self.saved.simulation, self.saved.mods
        self.world = self.simulation.world
        self.enter_context(self.simulation.active())
        self.callback(self.saved.save)
        self._notices = self.world.events.reader(Notice)
        start = self.simulation.start
        self.simulation.start = lambda entries: start([e for e in entries if e.phase is not Phase.PRESENT])
        self.simulation.start(self.mods.registry.systems)
        self.reload = ModWatcher(self.saved).reload

    def step(self, ticks=1):
        for _ in range(ticks):
            self.simulation.schedule.tick()

    def notices(self):
        self.saved.autosave()
        return [notice.text for notice in self._notices]


@pytest.fixture
def open_world(tmp_path):
    return lambda generator="flat": Game(tmp_path / "modded.world", generator)
