"""The last stage of every sound: softens it, fades its ends and sets how loud it is."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from tools.sounds.envelopes import swell
from tools.sounds.filters import band_pass, high_pass
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import RATE, Signal, strength

LOWEST, HIGHEST = 40, 6500
FADE_IN, FADE_OUT = 0.002, 0.025


class Level(IntEnum):
    """A sound's `loudness`. The files carry the balance, so the game can play them all at one gain."""

    FAINT = -33
    QUIET = -29
    MODEST = -25
    FIRM = -22
    LOUD = -13


@dataclass(frozen=True, slots=True)
class Sound:
    level: Level
    make: Callable[[RandomStream], Signal]
    variants: int = 1  # Above one, the sound is made that many times and the files are numbered.


def loudness(signal: Signal) -> float:
    """Decibels below full scale over the loudest tenth of a second, weighted roughly as the ear is.

    Bass counts for less and treble for more, so that a thud and a hiss at one level sound alike.
    """
    window = 0.1
    body = strength(high_pass(signal, 140), window)
    edge = strength(high_pass(signal, 1500), window)
    return float(10 * np.log10(body**2 + 1.5 * edge**2))


def master(signal: Signal, level: Level) -> Signal:
    fades = swell(len(signal) / RATE, FADE_IN, FADE_OUT)
    signal = band_pass(signal, LOWEST, HIGHEST) * fades
    # The offset is removed in the shape of the fades, so that both ends stay at zero.
    signal -= fades * (signal.sum() / fades.sum())
    return signal * float(10 ** ((level - loudness(signal)) / 20))
