"""Opening a recording in the window."""

from collections.abc import Callable
from pathlib import Path

from components import GameError, Phrase
from game.screens.replay.exports import show_failure
from game.screens.replay.screen import Replaying
from game.screens.shell import Shell


def open_replay(shell: Shell, path: Path, enter: Callable[[Path], None], on_open: Callable[[], None]) -> None:
    """Put the replay's screen on top. `enter` opens a world file and plays it."""
    try:
        screen = Replaying(shell, path, enter)
    except GameError as error:
        show_failure(shell, Phrase("The replay did not open"), error, path, enter)
    else:
        on_open()
        shell.stack.push(screen)
