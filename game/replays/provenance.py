"""What a recording was made with: the game's version, the mods, and the world's generator."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from typing import Annotated, Any

from msgspec import Meta, Struct

from components import Phrase
from game.modding.discovery import DiscoveredMod, is_passed_over
from game.world_file.records import Header

MAX_NAME_LENGTH = 256
MAX_MODS = 1000
MAX_SHOWN_LENGTH = 300
Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]


class RecordedMod(Struct, frozen=True):
    name: Name
    version: Name
    files: Name
    """A hash of its files. It is empty for a mod that has none, such as a test's `setup` function."""


class Provenance(Struct, kw_only=True):
    """A recording's header. It names no guest, address or path."""

    version: Name
    title: Name
    date: Annotated[float, Meta(ge=0, le=1e11)]
    """Seconds since 1970."""
    mods: Annotated[list[RecordedMod], Meta(max_length=MAX_MODS)]
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
    generator: Name
    generator_settings: dict[str, Any]

    def header(self) -> Header:
        """As much of the world's header as commands ask about."""
        return Header(seed=self.seed, generator=self.generator, generator_settings=self.generator_settings)


def printable(text: str) -> str:
    """Text from a recording, cut short, and with nothing in it that a terminal would obey."""
    return "".join(each if each.isprintable() else "?" for each in text[:MAX_SHOWN_LENGTH])


def game_version() -> str:
    try:
        return version("blockwright")
    except PackageNotFoundError:
        return "unknown"


def describe_mod(mod: DiscoveredMod) -> RecordedMod:
    """It reads all of the mod's files. Their line endings do not count, since git may change those."""
    files = [path for path, _, _ in mod.fingerprint()] if not callable(mod.source) else []
    digest = hashlib.sha256()
    for path in sorted(files, key=lambda path: path.as_posix()):
        if path.name == "__init__.py" or not is_passed_over(path.name):
            with suppress(OSError):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return RecordedMod(mod.name, str(mod.manifest.version or ""), digest.hexdigest()[:16] if files else "")


def differences(recorded: Provenance, mods: Iterable[DiscoveredMod]) -> Iterator[Phrase]:
    """A sentence for each way in which this game, with `mods`, is not the one that made a recording."""
    if recorded.version != game_version():
        yield Phrase(
            "It was recorded with version {then}, and this is {now}.",
            then=printable(recorded.version),
            now=game_version(),
        )
    then = {mod.name: mod for mod in recorded.mods}
    now = {mod.name: describe_mod(mod) for mod in mods}
    for name in sorted(then.keys() | now.keys()):
        if name not in now:
            yield Phrase("It was recorded with the mod {name}, which is not loaded.", name=printable(name))
        elif name not in then:
            yield Phrase("It was recorded without the mod {name}.", name=name)
        elif then[name].files and now[name].files and then[name] != now[name]:
            yield Phrase("The mod {name} has changed since it was recorded.", name=name)
