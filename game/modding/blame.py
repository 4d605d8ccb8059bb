"""Saying where in a mod an error came from."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from components import GameError


@contextmanager
def blaming_mods(mods: Sequence[Path]) -> Iterator[None]:
    """Turn an exception that passed through one of `mods` into `file:line: cause`."""
    try:
        yield
    except Exception as error:
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        cause = str(error) if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
            cause = f"SyntaxError: {error.msg}"
        for file, line in reversed(places):
            if any(Path(file).is_relative_to(mod.resolve()) for mod in mods):
                raise GameError(f"{file}:{line}: {cause}") from None
        raise
