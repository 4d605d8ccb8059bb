"""Deciding when to make a rolling backup, and making it without pausing the game."""

import time
from datetime import UTC, datetime
from threading import Thread

from game.world_file.backups import backups_of, make_backup
from game.world_file.errors import WorldError
from game.world_file.file import WorldFile

BACKUP_INTERVAL_SECONDS = 15 * 60.0
FIRST_BACKUP_SECONDS = 10.0
"""The least wait after a world opens, since a backup holds up the reading of terrain for a moment."""


class AutoBackup:
    """Backs up an open world on a thread of its own, whenever its last backup is old enough."""

    def __init__(self, file: WorldFile) -> None:
        self._file = file
        self._thread: Thread | None = None
        wait = FIRST_BACKUP_SECONDS
        if backups := backups_of(file.path):
            age = abs(time.time() - backups[0].made.timestamp())
            wait = max(BACKUP_INTERVAL_SECONDS - age, FIRST_BACKUP_SECONDS)
        self._due = time.monotonic() + wait

    def poll(self) -> None:
        """Begin a backup if one is due."""
        if time.monotonic() >= self._due and not (self._thread and self._thread.is_alive()):
            self._due = time.monotonic() + BACKUP_INTERVAL_SECONDS
            self._thread = Thread(target=self._back_up, name="backup")
            self._thread.start()

    def finish(self) -> None:
        """Wait for a backup that is under way."""
        if self._thread:
            self._thread.join()

    def _back_up(self) -> None:
        try:
            make_backup(self._file, datetime.now(UTC))
        except WorldError as error:
            self._file.warnings.report(str(error))
