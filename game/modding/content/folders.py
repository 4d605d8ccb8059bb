"""Listing a mod's files of one type."""

from importlib.resources.abc import Traversable

from components.errors import ContentError


def files_in(folder: Traversable, suffix: str) -> dict[str, Traversable]:
    """By their names in small letters, without the suffix. Hidden files are passed over."""
    try:
        files = {file.name.lower(): file for file in folder.iterdir()}
    except OSError as error:
        raise ContentError(f"{folder} cannot be read: {error.strerror}") from None
    return {
        name.removesuffix(suffix): file
        for name, file in files.items()
        if name.endswith(suffix) and name[0] != "."
    }
