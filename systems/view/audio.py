"""What the camera hears."""

from importlib.resources.abc import Traversable
from random import Random
from typing import Protocol

import esper
from pyglm import glm

from components import Camera, Sound
from components.entities.intent import look_direction
from systems.core.system import System

FULL_WITHIN, SILENT_BEYOND = 2.5, 22.0
"""Blocks. A sound that is louder than 1 carries that many times as far."""
MAX_A_FRAME = 6
PITCHES = (0.92, 1.08)


class Speaker(Protocol):
    """Somewhere to play sounds."""

    def play(self, file: Traversable, gain: float, pan: float, pitch: float) -> None:
        """`gain` is from 0 to 1, and `pan` from -1 on the left to 1 on the right."""


class Silence:
    """The speaker of a world that nobody hears."""

    def play(self, file: object, gain: float, pan: float, pitch: float) -> None:
        """Nothing."""


class AudioSystem(System):
    """Reads `Sound` and `Camera`. Plays the loudest few of each frame's sounds on the `Speaker`."""

    def __init__(self, speaker: Speaker) -> None:
        self.speaker = speaker
        self.sounds = self.world.events.reader(Sound)
        self.random = Random()
        """Its own, so that what is heard never changes what happens."""

    def process(self, dt: float) -> None:
        sounds = list(self.sounds)
        for player, camera in esper.get_component(Camera) if sounds else ():
            heard = sorted((*_heard(s, camera), s.name) for s in sounds if s.to in (None, player))
            # Of several alike at once, only the loudest is kept.
            loudest = {name: (gain, pan) for gain, pan, name in heard}
            for name, (gain, pan) in sorted(loudest.items(), key=lambda entry: entry[1])[-MAX_A_FRAME:]:
                if gain > 0 and (variants := self.world.content.sounds.get(name)):
                    self.speaker.play(self.random.choice(variants), gain, pan, self.random.uniform(*PITCHES))


def _heard(sound: Sound, camera: Camera) -> tuple[float, float]:
    if sound.at is None:
        return min(sound.volume, 1.0), 0.0
    offset = sound.at - camera.eye
    distance = glm.length(offset)
    fade = 1 - max(distance - FULL_WITHIN, 0) / (SILENT_BEYOND * max(sound.volume, 1) - FULL_WITHIN)
    pan = glm.dot(offset, look_direction(camera.yaw + 90, 0)) / max(distance, FULL_WITHIN)
    return min(sound.volume, 1.0) * max(fade, 0.0) ** 2, pan
