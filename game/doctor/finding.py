"""One fact about this computer."""

from enum import StrEnum
from textwrap import indent
from typing import NamedTuple


class Verdict(StrEnum):
    """What a fact means for playing."""

    FINE = "ok"
    LACKING = "note"
    """The game can be played, but something will be missing or slow."""
    FATAL = "FAIL"


class Finding(NamedTuple):
    """A fact, and unless it is fine, what to do about it."""

    topic: str
    fact: str
    verdict: Verdict = Verdict.FINE
    advice: str = ""

    def __str__(self) -> str:
        heading = f"{self.verdict:<6}{self.topic:<14}"
        lines = indent(f"{self.fact}\n{self.advice}".strip(), " " * len(heading))
        return heading + lines[len(heading) :]
