"""A session whose world runs on this machine, with its commands, its scripts and perhaps its guests."""

import time
from collections.abc import Sequence
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from game.chat.console import Console
from game.commands.hosting import Hosting, online_players
from game.modding.discovery import DiscoveredMod
from game.modding.registry import ModRegistry
from game.process import sockets
from game.replays.frames import Subject
from game.replays.recorder import Recorder
from game.saves.auto_backup import AutoBackup
from game.saves.saved_world import SavedWorld
from game.scheduling.order import ScheduleEntry
from game.scripting.server import ScriptServer
from game.sessions.hot_reload import ModWatcher
from game.world_file.library import name_of
from systems import Phase

if TYPE_CHECKING:
    from game.network.server.server import Server

MIN_SERVE_SECONDS = 0.004
MAX_SERVE_SECONDS = 0.05
"""The limits on the time that commands, and then sockets, are given between two frames."""


class LocalSession:
    """A `Session` on a saved world. It has no socket until it is asked to host or to listen for scripts."""

    def __init__(self, saved: SavedWorld, windowed: bool, record: Path | None = None) -> None:
        """All that happens is written to `record`, if that is given. The recent past is always held."""
        self.saved = saved
        self.simulation = saved.simulation
        self.title = name_of(saved.file.path)
        self.console = Console(saved.simulation, lambda: saved.mods.registry, saved.header)
        self.scripts = ScriptServer(saved.simulation.world, self.console.own.editor)
        self.server: Server | None = None
        self._skipped_phase = None if windowed else Phase.PRESENT
        self._watcher = ModWatcher(saved, self._skipped_phase)
        self._backups = AutoBackup(saved.file)
        self._last_served = time.perf_counter()
        subject = Subject(self.title, saved.header, self._running_mods)
        self.recorder = Recorder(saved.simulation, subject, record, keeps_recent=True)

    @property
    def registry(self) -> ModRegistry:
        return self.saved.mods.registry

    @property
    def systems(self) -> Sequence[ScheduleEntry]:
        return [entry for entry in self.registry.systems if entry.phase is not self._skipped_phase]

    @property
    def live(self) -> bool:
        return bool(self.server or self.scripts.port)

    @property
    def script_port(self) -> int | None:
        return self.scripts.port

    @property
    def progress(self) -> tuple[str, float] | None:
        return self.console.own.jobs.progress

    def enter(self, view_distance: int) -> int:
        return self.saved.own_player(view_distance)

    def names(self) -> Sequence[str]:
        return list(online_players())

    def host(self, address: str, port: int) -> "Server":
        """Start a server that guests can join. It runs until the session closes."""
        from game.network.server.server import Server  # Only now: playing alone needs no network code.

        self.server = Server(self.saved, self.console, self.scripts, address, port)
        self.simulation.services[Hosting] = self.server
        self.simulation.start(self.systems)
        return self.server

    def pump(self) -> None:
        self.saved.autosave()
        self.serve()

    def serve(self) -> None:
        """Reload changed mods, begin any backup that is due, run commands, and serve guests and scripts.

        They get about as long as the last frame took, so that on a slow machine the window does not freeze
        and a long command does not crawl.
        """
        frame_seconds = time.perf_counter() - self._last_served
        seconds = min(max(frame_seconds, MIN_SERVE_SECONDS), MAX_SERVE_SECONDS)
        self._watcher.poll()
        self._backups.poll()
        self.recorder.report()
        self.console.pump(seconds)
        self.scripts.read_world_events()
        if self.server:
            self.server.update()
        if self.live:
            sockets.pump(self._socket_services(), seconds)
        self._last_served = time.perf_counter()

    def idle(self, seconds: float) -> None:
        """Wait, and meanwhile answer scripts. Guests' steps can wait for the next tick."""
        if self.scripts.port or self.scripts.connections:
            sockets.pump(self._socket_services(), seconds, idle=True)
        else:
            time.sleep(seconds)
        self._last_served = time.perf_counter()

    def submit(self, player: int, line: str) -> None:
        self.console.submit(player, line)

    def open_script_port(self, port: int) -> None:
        self.scripts.listen(port)

    def close_script_port(self) -> None:
        self.scripts.stop_listening()

    def save(self) -> None:
        """Make the last save. Running commands finish first, so that no build is saved half written."""
        self.console.pump(inf)
        self.saved.save(last=True)

    def close(self) -> None:
        try:
            self.recorder.close()
            with self.simulation.active():
                if self.server:
                    self.server.close()
                self.scripts.close()
        finally:
            self._watcher.close()
            self._backups.finish()
            self.saved.close()

    def _running_mods(self) -> list[DiscoveredMod]:
        loader = self.saved.mods
        return [mod for name, mod in loader.found.items() if name in loader.loaded]

    def _socket_services(self) -> list[sockets.Service]:
        return [self.server, self.scripts] if self.server else [self.scripts]
