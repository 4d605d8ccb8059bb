"""Keeping the mods' files that were fetched from hosts, by their hash, so that each is fetched only once.

What has arrived so far is kept too, so a download that is cut goes on from there. This is only a cache: a
disk that cannot be read or written means fetching again, and is no error.
"""

import hashlib
from contextlib import suppress

from game.process.paths import home

MAX_KEPT_BYTES = 128 << 20


class Download:
    """One zip of files. `data` is as much of it as this computer has."""

    def __init__(self, sha256: bytes, size: int) -> None:
        self.size = size
        self.data = bytearray()
        self._sha256 = sha256
        self._path = home() / "downloads" / f"{sha256.hex()}.zip"
        with suppress(OSError), self._path.open("r+b") as file:
            self.data += file.read(size)
            self._path.touch()

    def is_intact(self) -> bool:
        return hashlib.sha256(self.data).digest() == self._sha256

    def add(self, part: bytes) -> None:
        with suppress(OSError):
            if not self.data:
                self._make_room()
                self._path.touch()
            # Not appended, since another game on this computer may be fetching the same bytes.
            with self._path.open("r+b") as file:
                file.seek(len(self.data))
                file.write(part)
        self.data += part

    def discard(self) -> None:
        self.data.clear()
        with suppress(OSError):
            self._path.unlink()

    def _make_room(self) -> None:
        """Delete the downloads that were used longest ago, until this one fits."""
        folder = self._path.parent
        folder.mkdir(parents=True, exist_ok=True)
        total = self.size
        for path in sorted(folder.glob("*.zip"), key=lambda path: path.stat().st_mtime, reverse=True):
            total += path.stat().st_size
            if total > MAX_KEPT_BYTES:
                path.unlink()


def keep(files: bytes) -> None:
    """Keep a zip that has come whole."""
    download = Download(hashlib.sha256(files).digest(), len(files))
    download.add(files[len(download.data) :])
