"""Errors whose message is written for the person who meets them."""

from collections.abc import Iterable
from difflib import get_close_matches


class GameError(Exception):
    """A refusal that names the thing, the cause and what to do. It is shown with no traceback."""


class ContentError(GameError, ValueError):
    """A definition or a name is wrong."""


def unknown(kind: str, name: str, known: Iterable[str]) -> ContentError:
    """The error for a name that does not exist, with the nearest one that does."""
    nearest = get_close_matches(str(name).lower(), sorted(known), n=1)
    hint = f' (did you mean "{nearest[0]}"?)' if nearest else ""
    return ContentError(f'no {kind} "{name}"{hint}')
