"""Unpitched sound: steady noise for air, and grains of it for anything loose."""

from tools.sounds.envelopes import contour, decay
from tools.sounds.filters import band_pass, convolve, sweep
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import RATE, Signal, samples


def white(random: RandomStream, seconds: float) -> Signal:
    return random.many(samples(seconds), -1, 1)


def hiss(random: RandomStream, envelope: Signal, low: float, high: float) -> Signal:
    return band_pass(random.many(len(envelope), -1, 1) * envelope, low, high)


def whoosh(random: RandomStream, envelope: Signal, *centres: float, q: float = 2.5) -> Signal:
    """Rushing air, whose pitch glides through `centres`."""
    seconds = len(envelope) / RATE
    peak = (contour(seconds, *centres), q, 1.0)
    return sweep(sweep(white(random, seconds), peak), peak) * envelope


def collisions(random: RandomStream, envelope: Signal, rate: float) -> Signal:
    """Single-sample knocks at random, `rate` to the second, most weak and a few strong."""
    count = len(envelope)
    happens = random.many(count) < rate / RATE
    return happens * random.many(count, 0.4, 1) ** 2 * envelope


def grains(
    random: RandomStream, envelope: Signal, rate: float, low: float, high: float, size: float = 0.006
) -> Signal:
    """A burst of noise `size` seconds long for each collision. Few crackle, and many blur to a rustle."""
    bursts = convolve(collisions(random, envelope, rate), decay(size, 0.0004))
    return hiss(random, bursts, low, high)
