"""Solid things, modelled as the handful of decaying tones that they ring with."""

from dataclasses import dataclass

import numpy as np

from tools.sounds.envelopes import contour, decay, wander
from tools.sounds.filters import convolve
from tools.sounds.noise import hiss
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import RATE, Signal, mix, phase, samples, times

HIGHEST_MODE = 7000


@dataclass(frozen=True, slots=True)
class Body:
    ratios: tuple[float, ...]  # Each mode's frequency over the lowest's.
    tilt: float  # A mode's amplitude falls as its ratio to this power.
    damping: float  # And its ringing time as its ratio to this one.
    contact: float  # How much noise the blow itself adds.


PLANK = Body((1, 1.52, 2.31, 2.76, 3.9, 5.4, 7.1), tilt=0.55, damping=0.55, contact=0.3)
ROCK = Body((1, 1.31, 1.73, 2.19, 2.64, 3.37, 4.1, 5.2), tilt=0.15, damping=0.4, contact=0.8)
PANE = Body((1, 1.59, 2.32, 2.92, 4.25), tilt=0.8, damping=0.6, contact=0.12)
PLATE = Body((1, 1.03, 1.71, 2.43, 2.76, 3.98, 5.4, 6.9), tilt=0.6, damping=0.35, contact=0.2)
STRING = Body((1, 2.01, 3.02, 4.04, 5.07, 6.1, 7.2), tilt=0.8, damping=0.6, contact=0.15)


def strike(random: RandomStream, body: Body, pitch: float, seconds: float, attack: float = 0.001) -> Signal:
    """One blow. Where it lands decides how much each mode is stirred, so no two are alike."""
    tones = np.zeros(samples(seconds))
    for ratio in body.ratios:
        hertz = random.near(pitch * ratio, 0.015)
        if hertz < HIGHEST_MODE:
            life = seconds / ratio**body.damping
            tone = np.sin(2 * np.pi * hertz * times(life)) * decay(life, attack)
            tones[: len(tone)] += tone * random.near(ratio**-body.tilt, 0.35)
    contact = hiss(random, decay(0.03, attack), pitch, min(pitch * 7, 5000))
    return mix(seconds, (0, 1, tones), (0, body.contact, contact))


def clatter(
    random: RandomStream, body: Body, pitch: float, ring: float, seconds: float, pieces: int
) -> Signal:
    """Fragments of many sizes landing, ever fewer and fainter."""
    layers = []
    for piece in range(pieces):
        late = (piece + random.between(0, 0.9)) / pieces
        blow = strike(random, body, pitch * 2 ** random.between(-0.45, 0.6), ring)
        layers.append((late**1.4 * (seconds - ring), random.near(0.12**late, 0.3), blow))
    return mix(seconds, *layers)


def thump(pitch: float, seconds: float, attack: float = 0.004) -> Signal:
    """Weight landing on something soft, which slackens and so falls in pitch."""
    sinking = pitch * (0.8 + 0.7 * np.exp(-5 * times(seconds) / seconds))
    return np.sin(phase(sinking)) * decay(seconds, attack)


def chime(pitch: float, seconds: float) -> Signal:
    """A tuned bar under a soft mallet. The overtones die first and leave a pure note."""
    partials = [
        (0.0, gain, np.sin(2 * np.pi * pitch * ratio * times(life)) * decay(life, 0.005))
        for ratio, gain, life in ((1, 1.0, seconds), (2, 0.2, seconds / 2), (4, 0.07, seconds / 4))
    ]
    return mix(seconds, *partials)


def creak(random: RandomStream, envelope: Signal, pitch: float, *rates: float) -> Signal:
    """Wood that sticks and slips, as many times a second as the glide through `rates` says."""
    seconds = len(envelope) / RATE
    turns = phase(contour(seconds, *rates) * wander(random, seconds, 40, 0.1)) / (2 * np.pi)
    slips = np.diff(np.floor(turns), prepend=0) * wander(random, seconds, 60, 0.4)
    return convolve(slips * envelope, strike(random, PLANK, pitch, 0.035))
