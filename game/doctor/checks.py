"""The checks, in the order that they are made."""

from collections.abc import Callable, Iterator, Mapping

from components import GameError
from game.doctor import hardware, installation, picture
from game.doctor.finding import Finding, Verdict
from game.screens.window.context import NoGraphics

Check = Callable[[], Iterator[Finding]]
FACTS: dict[str, Check] = {
    "Versions": installation.versions,
    "Data folder": installation.folders,
    "Kernels": installation.kernels,
    "Display": hardware.display,
    "Renderer": hardware.graphics,
    "Fonts": hardware.fonts,
    "Sound": hardware.sound,
    "Gamepads": hardware.gamepads,
}
"""The checks that are quick enough for a crash log, by their topic."""
EVERYTHING = FACTS | {"Test picture": picture.drawing}


def examine(checks: Mapping[str, Check]) -> Iterator[Finding]:
    """Make each check. One that raises is a finding too, and the rest go on."""
    graphics_failed = False
    for topic, check in checks.items():
        try:
            yield from check()
        except NoGraphics as error:
            yield Finding(topic, "not checked" if graphics_failed else str(error), Verdict.FATAL)
            graphics_failed = True
        except GameError as error:
            yield Finding(topic, str(error), Verdict.FATAL)
        except Exception as error:  # Drivers and font libraries raise classes of their own.
            advice = "Install the game again. If that does not help, report this with all these lines."
            yield Finding(topic, f"{type(error).__name__}: {error}", Verdict.FATAL, advice)
