"""Making a test or a world from a recording, under a name that is free, and telling the player."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from components import GameError, Phrase
from game.replays.file import read_summary, replays_folder
from game.replays.playback import Playback
from game.replays.starting_world import extract_world
from game.replays.to_test import write_test
from game.screens.shell import Shell
from game.screens.ui.dialog import Action, show_dialog
from game.world_file import library

MAX_NAME_CHARACTERS = 36


def save_test(shell: Shell, playback: Playback) -> None:
    """Write a test of the moment on screen, in the folder of replays. Its name is one that pytest finds."""
    words = re.sub("[^a-z0-9]+", "_", playback.path.stem.lower())[:MAX_NAME_CHARACTERS].strip("_")
    name = f"test_{words or 'replay'}_tick_{playback.tick}"
    names = (f"{name}_{number}.py" if number > 1 else f"{name}.py" for number in count(1))
    path = next(replays_folder() / each for each in names if not (replays_folder() / each).exists())
    try:
        write_test(playback, path)
    except GameError as error:
        shell.notices.show(str(error), warning=True)
    else:
        shell.notices.show(Phrase("Saved {path}", path=path))


def enter_starting_world(shell: Shell, recording: Path, enter: Callable[[Path], None]) -> None:
    """Add the world as it was when the recording began to the player's worlds, and play it."""
    try:
        title = "".join(filter(str.isprintable, read_summary(recording).title))[:MAX_NAME_CHARACTERS]
        path = library.path_for(library.free_name(shell.translate(Phrase("Start of {title}", title=title))))
        extract_world(recording, path)
    except GameError as error:
        shell.notices.show(str(error), warning=True)
    else:
        shell.stack.pop_to(keep=1)
        enter(path)


def show_failure(
    shell: Shell, caption: str, error: GameError, recording: Path, enter: Callable[[Path], None]
) -> None:
    """Say why a recording cannot be played, and offer its starting world."""
    answers: dict[str, Action | None] = {Phrase("Back"): None}
    with suppress(GameError):
        read_summary(recording)  # A file with no header has no world either.
        answers[Phrase("Open its starting world")] = partial(enter_starting_world, shell, recording, enter)
    show_dialog(shell.stack, caption, str(error), answers)
