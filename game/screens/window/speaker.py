"""Sound through pyglet. With no sound device, it does nothing."""

import io
import wave
from collections import deque
from functools import cached_property, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from math import cos, pi, sin, sqrt
from threading import Thread
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.process.logs import log
from game.settings.values import Settings
from systems.platforms.sound import STARTS_ON_ANY_THREAD, start_driver

VOICES = 16
"""Past this many sounds at once, the oldest stops."""
CLICK = files("assets") / "sounds" / "click.wav"


class Loudspeaker:
    """Implements `Speaker`. Some drivers cannot place or pitch a sound, so that is done to its samples."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._playing: deque[Any] = deque()
        self._starter = Thread(target=start_driver, name="sound", daemon=True)

    def warm_up(self) -> None:
        """Start the driver. That takes long enough to be seen, so where it can, it is done on a thread."""
        if STARTS_ON_ANY_THREAD:
            self._starter.start()
        else:
            start_driver()

    def click(self) -> None:
        self.play(CLICK, 1, 0, 1)

    def play(self, file: Traversable, gain: float, pan: float, pitch: float) -> None:
        if not self._settings.volume or self._starter.is_alive() or self._media is None:
            return
        try:
            # Loudness is heard as about the square root of amplitude.
            mixed = mix(file, gain * (self._settings.volume / 100) ** 2, pan, pitch)
            while self._playing and (len(self._playing) >= VOICES or not self._playing[0].source):
                _silence(self._playing.popleft())
            player = self._media.Player()
            player.queue(self._media.load("sound.wav", io.BytesIO(mixed), streaming=False))
            player.play()
            self._playing.append(player)
        except Exception as error:  # Each driver raises classes of its own, when it is unplugged too.
            log.warning(f"There will be no more sound: {error}")
            self._media = None

    def close(self) -> None:
        while self._playing:
            _silence(self._playing.pop())

    @cached_property
    def _media(self) -> Any:
        if start_driver() is None:
            return None
        from pyglet import media

        return media


def _silence(player: Any) -> None:
    # Deleting alone would keep the driver's buffers of a sound that is cut short.
    player.next_source()
    player.delete()


def mix(file: Any, gain: float, pan: float, pitch: float) -> bytes:
    """A sound as a stereo WAV file."""
    samples, rate = _read(file)
    samples = np.interp(np.arange(0, len(samples), pitch), np.arange(len(samples)), samples)
    angle = (1 + 0.8 * pan) * pi / 4
    stereo = np.outer(samples * gain * sqrt(2), (cos(angle), sin(angle)))
    with wave.open(data := io.BytesIO(), "wb") as sound:
        sound.setparams((2, 2, rate, 0, "NONE", ""))
        sound.writeframes(stereo.clip(-32767, 32767).astype("<i2").tobytes())
    return data.getvalue()


@lru_cache(maxsize=128)
def _read(file: Any) -> tuple[NDArray[np.float64], int]:
    with file.open("rb") as stream, wave.open(stream) as sound:
        frames = np.frombuffer(sound.readframes(sound.getnframes()), "<i2")
        return frames.reshape(-1, sound.getnchannels()).mean(axis=1), sound.getframerate()
