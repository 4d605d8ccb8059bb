"""A mod's folder of sounds."""

import re
import wave
from collections import defaultdict
from importlib.resources.abc import Traversable

from components.errors import ContentError
from game.modding.content.declarations import Namespace
from game.modding.content.folders import files_in
from game.modding.registry import ModRegistry, Step

LONGEST = 60
"""Seconds."""


def read_sounds(names: Namespace, folder: Traversable) -> Step:
    """The step that adds a folder's WAVs. `roar_1` and `roar_2` are variants of `roar`."""
    variants = defaultdict(list)
    for stem, file in sorted(files_in(folder, ".wav").items()):
        if names.mod:
            check_sound(file)
        variants[re.sub(r"_[0-9]+$", "", stem)].append(file)
    sounds = {name: tuple(files) for name, files in variants.items()}
    own = {names.claim("sounds", name): files for name, files in sounds.items()}

    def step(registry: ModRegistry) -> None:
        known = registry.content.sounds
        known |= own | {name: files for name, files in sounds.items() if name in known}

    return step


def check_sound(file: Traversable) -> None:
    """A file that cannot be played should fail its mod now, and not the speaker later."""
    try:
        with file.open("rb") as stream, wave.open(stream) as sound:
            if sound.getsampwidth() != 2 or not 0 < sound.getnframes() <= LONGEST * sound.getframerate():
                raise ValueError
    except (OSError, EOFError, ValueError, wave.Error):
        raise ContentError(f"{file} must be a 16-bit WAV file of at most {LONGEST} seconds") from None
