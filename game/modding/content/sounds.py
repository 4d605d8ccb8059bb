"""Loading a mod's folder of WAV files into `Content.sounds`."""

import re
import wave
from collections import defaultdict
from importlib.resources.abc import Traversable

from components.errors import ContentError
from game.modding.content.folders import files_in
from game.modding.content.namespace import Namespace
from game.modding.registry import ModRegistry, Registration

MAX_SOUND_SECONDS = 60
BYTES_PER_SAMPLE = 2


def read_sounds(namespace: Namespace, folder: Traversable) -> Registration:
    """Return the registration that adds a folder's WAVs. `roar_1` and `roar_2` are variants of `roar`.

    Each sound is added under the mod's prefix. It also replaces any existing sound that has its plain name.
    """
    variants = defaultdict(list)
    for stem, file in sorted(files_in(folder, ".wav").items()):
        if namespace.mod:  # The base game's own files are trusted.
            check_sound(file)
        name = re.sub(r"_[0-9]+$", "", stem)
        variants[name].append(file)
    sounds = {name: tuple(files) for name, files in variants.items()}
    added = {namespace.claim("sounds", name): files for name, files in sounds.items()}

    def register(registry: ModRegistry) -> None:
        existing = registry.content.sounds
        replaced = {name: files for name, files in sounds.items() if name in existing}
        existing.update(added | replaced)

    return register


def check_sound(file: Traversable) -> None:
    """Raise `ContentError` if a file cannot be played, so that its mod fails now and not the audio later."""
    try:
        with file.open("rb") as stream, wave.open(stream) as sound:
            max_frames = MAX_SOUND_SECONDS * sound.getframerate()
            playable = sound.getsampwidth() == BYTES_PER_SAMPLE and 0 < sound.getnframes() <= max_frames
    except (OSError, EOFError, ValueError, wave.Error):
        playable = False
    if not playable:
        raise ContentError(f"{file} must be a 16-bit WAV file of at most {MAX_SOUND_SECONDS} seconds")
