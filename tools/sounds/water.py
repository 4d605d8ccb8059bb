"""Water, nearly all of whose sound is the ringing of the bubbles trapped in it."""

import numpy as np

from tools.sounds.envelopes import decay, swell, wander
from tools.sounds.mastering import Level, Sound
from tools.sounds.modes import PLATE, strike, thump
from tools.sounds.noise import grains, whoosh
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import RATE, Signal, mix, phase, samples

BUBBLE_CYCLES = 42  # Every bubble rings for about as many cycles, so the small ones are brief.


def bubble(pitch: float, seconds: float, rise: float = 0.6) -> Signal:
    """One bubble, which rises in pitch as it nears the surface."""
    return np.sin(phase(pitch * np.linspace(1, 1 + rise, samples(seconds)))) * decay(seconds, 0.003)


def froth(random: RandomStream, envelope: Signal, count: int, first: float, last: float) -> Signal:
    """A crowd of bubbles whose typical pitch moves from `first` to `last`."""
    seconds = len(envelope) / RATE
    layers = []
    for progress in random.many(count):
        pitch = first * (last / first) ** progress * 2 ** random.between(-0.8, 0.8)
        layers.append((progress * seconds, random.between(0.2, 1), bubble(pitch, BUBBLE_CYCLES / pitch)))
    return mix(seconds, *layers) * envelope


def splash(random: RandomStream) -> Signal:
    spray = grains(random, decay(0.6, 0.015) ** 0.8, 2200, 600, 4200)
    drops = froth(random, swell(0.56, 0.04, 0.5), 60, 700, 1500)
    plunge = (0, 0.7, thump(140, 0.14)), (0.06, 0.6, bubble(230, 0.2))
    return mix(0.62, *plunge, (0, 1, spray), (0.05, 0.7, drops))


def swim(random: RandomStream) -> Signal:
    envelope = swell(0.4, 0.11, 0.28)
    stroke = whoosh(random, envelope * wander(random, 0.4, 30, 0.4), 450, random.near(1100, 0.2), 700, q=1.2)
    return mix(0.4, (0, 1, stroke), (0, 0.8, froth(random, envelope, 20, 550, 900)))


def _pour(random: RandomStream, first: float, last: float) -> Signal:
    envelope = swell(0.48, 0.05, 0.3)
    stream = whoosh(random, envelope * wander(random, 0.48, 25, 0.6), first * 1.6, last * 1.6, q=1.2)
    pail = strike(random, PLATE, 410, 0.16, 0.003)
    return mix(0.48, (0, 1, froth(random, envelope, 38, first, last)), (0, 0.55, stream), (0, 0.35, pail))


def bucket_fill(random: RandomStream) -> Signal:
    """The air left in a vessel shortens as it fills, so the pitch climbs."""
    return _pour(random, 380, 1200)


def bucket_empty(random: RandomStream) -> Signal:
    return _pour(random, 1000, 350)


SOUNDS = {
    "splash": Sound(Level.FIRM, splash),
    "swim": Sound(Level.FAINT, swim, variants=2),
    "bucket_fill": Sound(Level.MODEST, bucket_fill),
    "bucket_empty": Sound(Level.MODEST, bucket_empty),
}
