"""Listing a mod's files, as they really come: in subfolders, in any letter case, and among strays."""

import re
from collections.abc import Callable, Iterator, Sequence
from importlib.resources.abc import Traversable
from pathlib import Path

from components import GameError, Phrase
from components.errors import ContentError

SYSTEM_FILES = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")
Warn = Callable[[str], None]


def is_hidden(name: str) -> bool:
    """Whether a file was left by the system or a tool, and not by the mod's author."""
    return name.startswith(".") or name.lower() in SYSTEM_FILES


def walk(folder: Traversable, above: Sequence[Path] = ()) -> Iterator[Traversable]:
    """A folder's files, and then its subfolders'. It skips what is hidden, and virtual environments.

    `above` are the folders that it is inside, so that a link back to one of them is not followed for ever.
    """
    entries = sorted(
        (each for each in folder.iterdir() if not is_hidden(each.name)), key=lambda each: each.name
    )
    subfolders = [entry for entry in entries if entry.is_dir()]
    yield from (entry for entry in entries if entry not in subfolders)
    above = [*above, Path(str(folder)).resolve()]
    for subfolder in subfolders:
        leads_back = any(each.is_relative_to(Path(str(subfolder)).resolve()) for each in above)
        if not (leads_back or (subfolder / "pyvenv.cfg").is_file()):
            yield from walk(subfolder, above)


def readable(
    files: dict[str, Traversable],
    folder: Traversable,
    suffix: str,
    check: Callable[[Traversable], object],
    warn: Warn,
) -> dict[str, Traversable]:
    """The files that pass a check, which raises `GameError`.

    One that is in the `folder` itself and has the usual `suffix` is surely meant, so its error is raised. Any
    other may be a draft or a leftover, and is left out with a warning.
    """
    essential = {entry.name.lower() for entry in folder.iterdir()}
    passed = {}
    for stem, file in files.items():
        try:
            check(file)
            passed[stem] = file
        except GameError as error:
            if stem + suffix in essential:
                raise
            warn(Phrase("{error} It is ignored.", error=f"{str(error).rstrip('.')}."))
    return passed


def files_in(
    folder: Traversable, suffixes: Sequence[str], lookalikes: Sequence[str], pattern: str, warn: Warn
) -> dict[str, Traversable]:
    """The files that have one of some `suffixes`, by lower-case name without it.

    `warn` is told of each that looks meant but is left out: its name does not match `pattern` or is taken, or
    its suffix is among `lookalikes`.
    """
    try:
        files = list(walk(folder))
    except OSError as error:
        raise ContentError(f"{folder} cannot be read: {error.strerror}") from None
    found: dict[str, Traversable] = {}
    for file in files:
        stem, _, suffix = file.name.lower().rpartition(".")
        if suffix in lookalikes or (suffix not in suffixes and stem.rpartition(".")[2] in suffixes):
            warn(
                Phrase(
                    "{path} is ignored: save it as {kinds}.",
                    path=file,
                    kinds=" / ".join(f".{each}" for each in suffixes),
                )
            )
        elif suffix not in suffixes:
            continue
        elif not re.fullmatch(pattern, stem):
            warn(
                Phrase(
                    "{path} is ignored: its name may have only letters, digits and underscores.", path=file
                )
            )
        elif stem in found and file.name.lower() == f"{stem}.{suffixes[0]}" and folder / file.name == file:
            found[stem] = file  # A WAV wins over the OGG beside it.
        elif stem in found:
            warn(Phrase("{path} is ignored: {other} has the same name.", path=file, other=found[stem]))
        else:
            found[stem] = file
    return found
