"""Opening a recording in the window, and what is offered if it cannot be played."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from components import GameError, Phrase
from game.replays.file import read_summary
from game.screens.replay.exports import enter_starting_world
from game.screens.replay.screen import Replaying
from game.screens.shell import Shell
from game.screens.ui.dialog import Action, show_dialog


def open_replay(shell: Shell, path: Path, enter: Callable[[Path], None], on_open: Callable[[], None]) -> None:
    """Put the replay's screen on top. `enter` opens a world file and plays it."""
    try:
        screen = Replaying(shell, path, enter)
    except GameError as error:
        answers: dict[str, Action | None] = {Phrase("Back"): None}
        with suppress(GameError):
            read_summary(path)  # A file with no header has no world either.
            answers[Phrase("Open its starting world")] = partial(enter_starting_world, shell, path, enter)
        show_dialog(shell.stack, Phrase("The replay did not open"), str(error), answers)
    else:
        on_open()
        shell.stack.push(screen)
