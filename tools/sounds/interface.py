"""Taps and chimes from outside the world. The notes share one chord, so they may overlap."""

from tools.sounds.envelopes import decay
from tools.sounds.mastering import Level, Sound
from tools.sounds.modes import PLANK, chime, strike, thump
from tools.sounds.noise import hiss
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import Signal, mix

G4, C5, E5, G5, C6 = 392.0, 523.25, 659.26, 783.99, 1046.5


def click(random: RandomStream) -> Signal:
    return mix(0.06, (0, 1, chime(G5, 0.045)), (0, 0.7, strike(random, PLANK, G5, 0.03)))


def slot(random: RandomStream) -> Signal:
    return mix(0.08, (0, 1, thump(G4, 0.06, 0.003)), (0, 0.35, hiss(random, decay(0.06, 0.004), 600, 2400)))


def craft(random: RandomStream) -> Signal:
    taps = (0, 0.9, strike(random, PLANK, G4, 0.08)), (0.075, 1, strike(random, PLANK, C5, 0.09))
    return mix(0.34, *taps, (0.08, 0.55, chime(C6, 0.26)))


def hint(random: RandomStream) -> Signal:
    return mix(0.7, (0, 0.9, chime(G5, 0.5)), (0.13, 1, chime(C6, 0.57)))


def sleep(random: RandomStream) -> Signal:
    notes = [(0.16 * beat, 0.9**beat, chime(pitch, 0.75)) for beat, pitch in enumerate((G5, E5, C5, G4))]
    return mix(1.2, *notes)


SOUNDS = {
    "click": Sound(Level.FAINT, click),
    "slot": Sound(Level.FAINT, slot),
    "craft": Sound(Level.QUIET, craft),
    "hint": Sound(Level.QUIET, hint),
    "sleep": Sound(Level.QUIET, sleep),
}
