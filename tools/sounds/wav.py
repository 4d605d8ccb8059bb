"""The file format: 16-bit mono WAV."""

import wave
from pathlib import Path

import numpy as np

from tools.sounds.signal import RATE, Signal

FULL_SCALE = 32_767


def write(path: Path, signal: Signal) -> None:
    peak = np.abs(signal).max()
    if not peak <= 1:
        raise ValueError(f"{path.name}: peaks at {peak:.2f} of full scale and would clip; lower its level")
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.rint(signal * FULL_SCALE).astype(np.int16).tobytes())
