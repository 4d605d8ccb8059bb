"""A mono signal, and how signals are measured and laid over one another.

Times are in seconds and frequencies in hertz throughout the package.
"""

import numpy as np
from numpy.typing import NDArray

RATE = 22_050

Signal = NDArray[np.float64]


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def times(seconds: float) -> Signal:
    return np.arange(samples(seconds), dtype=np.float64) / RATE


def phase(pitch: Signal) -> Signal:
    """The angle in radians of an oscillator that follows `pitch`, sample by sample."""
    return 2 * np.pi * np.cumsum(pitch) / RATE


def strength(signal: Signal, window: float) -> float:
    """The root mean square of the strongest stretch of `window` seconds."""
    width = samples(window)
    energy = np.cumsum(np.pad(signal, width) ** 2)
    return float(np.sqrt(np.max(energy[width:] - energy[:-width]) / width))


def mix(seconds: float, *layers: tuple[float, float, Signal]) -> Signal:
    """Sums layers given as (start, gain, signal), cutting off whatever runs past `seconds`.

    Each layer is first brought to the same strength, so the gains alone say how they balance.
    """
    total = np.zeros(samples(seconds))
    for start, gain, signal in layers:
        room = total[samples(start) :][: len(signal)]
        room += signal[: len(room)] * (gain / strength(signal, 0.03))
    return total
