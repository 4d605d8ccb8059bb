"""Filters, applied to the spectrum because numpy cannot run a recursive filter quickly.

Each response is that of an analogue circuit, phase included, so nothing rings before it is struck.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from tools.sounds.signal import RATE, Signal

Response = NDArray[np.complex128]

FLAT_Q = 0.5**0.5
TAIL = 2048  # Samples of silence for a filter to ring into, so that it does not wrap round to the start.
FRAME = 256


def resonance(hertz: Signal, centre: float | Signal, q: float) -> Response:
    """A mass on a spring: passes what is below `centre`, gains `q` there and falls away above."""
    ratio = hertz / centre
    return np.asarray(1 / (1 - ratio**2 + 1j * ratio / q), dtype=np.complex128)


def low_pass(signal: Signal, cutoff: float) -> Signal:
    return _apply(signal, lambda hertz: resonance(hertz, cutoff, FLAT_Q) ** 2)


def high_pass(signal: Signal, cutoff: float) -> Signal:
    return _apply(signal, lambda hertz: -((hertz / cutoff) ** 2) * resonance(hertz, cutoff, FLAT_Q))


def band_pass(signal: Signal, low: float, high: float) -> Signal:
    return low_pass(high_pass(signal, low), high)


def convolve(signal: Signal, ring: Signal) -> Signal:
    """What a body that answers one tap with `ring` makes of the whole of `signal`."""
    size = _fast_size(len(signal) + len(ring))
    return np.fft.irfft(np.fft.rfft(signal, size) * np.fft.rfft(ring, size))[: len(signal)]


def sweep(signal: Signal, *peaks: tuple[Signal, float, float]) -> Signal:
    """Passes the signal through moving resonances, each (centre at every sample, Q, gain).

    Frames that overlap by half are each filtered as if the resonances stood still.
    """
    hop, size = FRAME // 2, FRAME * 4
    padded = np.pad(signal, (hop, FRAME))
    starts = np.arange(0, len(signal) + hop, hop)
    frames = padded[starts[:, None] + np.arange(FRAME)] * np.hanning(FRAME + 1)[:-1]
    moments = np.minimum(starts, len(signal) - 1)
    held = [(centre[moments, None], q, gain) for centre, q, gain in peaks]
    filtered = np.fft.irfft(np.fft.rfft(frames, size) * _bank(_bins(size), held))
    total = np.zeros(len(padded) + size)
    for start, frame in zip(starts, filtered, strict=True):
        total[start : start + size] += frame
    return total[hop : hop + len(signal)]


def _bank(hertz: Signal, peaks: Sequence[tuple[Signal, float, float]]) -> Response:
    """Band-passes side by side. Their signs alternate, or neighbours would cancel between peaks."""
    bands = [
        (-1) ** index * gain * 1j * hertz / (centre * q) * resonance(hertz, centre, q)
        for index, (centre, q, gain) in enumerate(peaks)
    ]
    return np.asarray(np.sum(bands, axis=0), dtype=np.complex128)


def _apply(signal: Signal, response: Callable[[Signal], Response]) -> Signal:
    size = _fast_size(len(signal) + TAIL)
    return np.fft.irfft(np.fft.rfft(signal, size) * response(_bins(size)))[: len(signal)]


def _bins(size: int) -> Signal:
    return np.arange(size // 2 + 1, dtype=np.float64) * RATE / size


def _fast_size(count: int) -> int:
    return 1 << count.bit_length()
