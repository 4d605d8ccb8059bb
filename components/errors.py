"""Errors whose message is written for the person who meets them."""

from collections.abc import Iterable
from difflib import get_close_matches


class GameError(Exception):
    """A refusal that names the thing, the cause and what to do. It is shown with no traceback."""


class ContentError(GameError, ValueError):
    """A definition or a name is wrong."""


def unknown(kind: str, name: str, known: Iterable[str]) -> ContentError:
    """The error for a name that does not exist, with the nearest one that does."""
    # A mod's name is easily left off, so `ruby` is also compared with the end of `gems:ruby`.
    names = sorted(known)
    spellings = {full.rpartition(":")[2].lower(): full for full in names} | {
        full.lower(): full for full in names
    }
    whole_words = [each for each in spellings if str(name).lower() in each.split("_")]
    nearest = get_close_matches(
        str(name).lower(), whole_words or spellings, n=1, cutoff=0 if whole_words else 0.6
    )
    hint = f' (did you mean "{spellings[nearest[0]]}"?)' if nearest else ""
    return ContentError(f'no {kind} "{name}"{hint}')
