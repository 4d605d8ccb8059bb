"""A world's commands and scripts, run between its ticks."""

import time
from collections.abc import Iterator
from math import inf

import esper

from components import Chatted, Player
from game.commands.console import Console
from game.saves.problems import log
from game.saves.saved_world import SavedWorld
from game.scripting.server import ScriptServer

LEAST_SECONDS, MOST_SECONDS = 0.008, 0.05


class Workshop:
    """Call it with the world active."""

    def __init__(self, saved: SavedWorld) -> None:
        self._world = saved.simulation.world
        self.console = Console(saved.simulation, lambda: saved.mods.plan, saved.header)
        self.scripts: ScriptServer | None = None
        self._chat = self._world.events.reader(Chatted)
        self._last_ended = time.perf_counter()

    def serve_scripts(self, port: int) -> ScriptServer:
        self.scripts = self.scripts or ScriptServer(self._world, self.console.editor, port)
        return self.scripts

    def stop_scripts(self) -> None:
        if self.scripts:
            self.scripts.close()
        self.scripts = None

    def pump(self) -> None:
        """Work for about as long as the frame took, so that a slow machine neither freezes nor crawls."""
        seconds = min(max(time.perf_counter() - self._last_ended, LEAST_SECONDS), MOST_SECONDS)
        self.console.jobs.pump(seconds)
        if self.scripts:
            self.scripts.pump(seconds)
        self._last_ended = time.perf_counter()

    def finish(self) -> None:
        """Complete the commands that are under way, so that no build is saved half written."""
        self.console.jobs.pump(inf)

    def chat(self) -> Iterator[tuple[str, bool]]:
        """Each new line, with its speaker's name, and whether it is a warning."""
        for said in self._chat:
            known = said.player is not None and esper.entity_exists(said.player)
            speaker = esper.try_component(said.player, Player) if said.player is not None and known else None
            if said.warning:
                log.warning(said.text)
            yield f"{speaker.name}: {said.text}" if speaker else said.text, said.warning
