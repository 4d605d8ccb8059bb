"""Slow curves that steer a sound's strength or pitch."""

import numpy as np

from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import Signal, samples, times

# A decay ends 48 dB down, where the rest of the game masks it.
DECAY_NEPERS = 5.5


def ease(progress: Signal) -> Signal:
    """Rises from 0 to 1 with no corner at either end, since a corner is heard as a tick."""
    return np.sin(np.clip(progress, 0, 1) * np.pi / 2) ** 2


def decay(seconds: float, attack: float = 0.002) -> Signal:
    """A quick rise, then the exponential fall of anything struck."""
    t = times(seconds)
    return ease(t / attack) * np.exp(-DECAY_NEPERS * t / seconds) * ease((1 - t / seconds) * 8)


def swell(seconds: float, attack: float, release: float) -> Signal:
    t = times(seconds)
    return ease(t / attack) * ease((seconds - t) / release)


def contour(seconds: float, *values: float) -> Signal:
    """Glides through `values`, which are evenly spaced in time."""
    knots = np.arange(len(values))
    position = np.linspace(0, knots[-1], samples(seconds))
    whole = np.floor(position)
    return np.interp(whole + ease(position - whole), knots, values)


def wander(random: RandomStream, seconds: float, rate: float, depth: float) -> Signal:
    """Strays up to `depth` either side of 1, changing course `rate` times a second."""
    return contour(seconds, *random.many(2 + int(seconds * rate), 1 - depth, 1 + depth))


def tremble(seconds: float, rate: float, depth: float) -> Signal:
    """Swings evenly by `depth` either side of 1."""
    return 1 + depth * np.sin(2 * np.pi * rate * times(seconds))
