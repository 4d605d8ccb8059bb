"""Listing a mod's files of one type."""

from importlib.resources.abc import Traversable

from components.errors import ContentError


def files_in(folder: Traversable, suffix: str) -> dict[str, Traversable]:
    """A folder's files that end in `suffix`, by lower-case name without it. Hidden files are skipped."""
    try:
        files = {file.name.lower(): file for file in folder.iterdir()}
    except OSError as error:
        raise ContentError(f"{folder} cannot be read: {error.strerror}") from None
    return {
        name.removesuffix(suffix): file
        for name, file in files.items()
        if name.endswith(suffix) and not name.startswith(".")
    }
