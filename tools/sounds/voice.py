"""A throat: pulses from the vocal folds, and breath, shaped by the resonances of a mouth."""

from dataclasses import dataclass

import numpy as np

from tools.sounds.envelopes import contour, ease, wander
from tools.sounds.filters import sweep
from tools.sounds.noise import hiss
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import RATE, Signal, mix, phase

Vowel = tuple[float, float, float]  # The first three formants of a human mouth.

AH: Vowel = (730, 1150, 2450)
EH: Vowel = (620, 1750, 2500)
UH: Vowel = (580, 1100, 2400)
OH: Vowel = (460, 820, 2450)
OO: Vowel = (320, 760, 2300)
MM: Vowel = (260, 1050, 2200)

FORMANT_QS = (5.0, 8.0, 11.0)
FORMANT_GAINS = (1.0, 0.8, 0.4)
HIGHEST_HARMONIC = 4500


@dataclass(frozen=True, slots=True)
class Throat:
    size: float  # Against a human's. A longer throat has lower formants.
    breath: float  # Noise against tone.
    growl: float  # How much weaker every second pulse is, which adds a rough octave below.
    tilt: float = 1.1  # A harmonic's amplitude falls as its number to this power.

    def say(self, random: RandomStream, pitch: Signal, envelope: Signal, *vowels: Vowel) -> Signal:
        seconds = len(pitch) / RATE
        # Living folds never repeat exactly, and without that jitter the voice is a buzzer.
        pitch = pitch * wander(random, seconds, 90, 0.018)
        angle = phase(pitch)
        pulses = self._pulses(pitch, angle) * (1 + self.growl * np.sin(angle / 2))
        air = hiss(random, 1 + 0.6 * np.cos(angle), 200, 3500)
        source = mix(seconds, (0, 1, pulses), (0, self.breath, air)) * wander(random, seconds, 45, 0.15)
        formants = [contour(seconds, *track) / self.size for track in zip(*vowels, strict=True)]
        return sweep(source, *zip(formants, FORMANT_QS, FORMANT_GAINS, strict=True)) * envelope

    def _pulses(self, pitch: Signal, angle: Signal) -> Signal:
        """Glottal pulses summed from harmonics, since a drawn pulse's sharp closure would alias."""
        total = np.zeros(len(pitch))
        for number in range(1, int(HIGHEST_HARMONIC / pitch.min()) + 1):
            headroom = np.clip((HIGHEST_HARMONIC - number * pitch) / 1000, 0, 1)
            total += np.sin(number * angle) * headroom / number**self.tilt
        return total


def whistle(pitch: Signal) -> Signal:
    """A bird's note, nearly a pure tone."""
    progress = np.linspace(0, 1, len(pitch))
    angle = phase(pitch)
    tone = np.sin(angle) + 0.18 * np.sin(2 * angle) + 0.04 * np.sin(3 * angle)
    return tone * ease(progress / 0.25) * ease((1 - progress) / 0.55)
