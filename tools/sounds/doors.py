"""Things on hinges. Opening is a latch and then a rising creak; closing ends on a knock."""

from tools.sounds.envelopes import swell
from tools.sounds.mastering import Level, Sound
from tools.sounds.modes import PLANK, PLATE, creak, strike, thump
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import Signal, mix


def _latch(random: RandomStream) -> Signal:
    return mix(0.08, (0, 0.6, strike(random, PLATE, 950, 0.05)), (0, 1, strike(random, PLANK, 340, 0.08)))


def _knock(random: RandomStream, pitch: float) -> Signal:
    return mix(0.2, (0, 1, strike(random, PLANK, pitch, 0.2, 0.002)), (0, 0.7, thump(110, 0.14)))


def door_open(random: RandomStream) -> Signal:
    hinge = creak(random, swell(0.3, 0.08, 0.17), 430, 70, 130, 170)
    return mix(0.36, (0, 1, _latch(random)), (0.05, 0.55, hinge))


def door_close(random: RandomStream) -> Signal:
    hinge = creak(random, swell(0.1, 0.04, 0.04), 430, 150, 95)
    return mix(0.28, (0, 0.2, hinge), (0.07, 1, _knock(random, 190)), (0.115, 0.4, _latch(random)))


def chest_open(random: RandomStream) -> Signal:
    hinge = creak(random, swell(0.38, 0.12, 0.2), 270, 35, 60, 95)
    return mix(0.44, (0, 0.9, _latch(random)), (0.05, 0.7, hinge))


def chest_close(random: RandomStream) -> Signal:
    hinge = creak(random, swell(0.13, 0.05, 0.05), 270, 80, 45)
    return mix(0.34, (0, 0.3, hinge), (0.1, 1, _knock(random, 150)), (0.165, 0.25, _knock(random, 165)))


SOUNDS = {
    "door_open": Sound(Level.MODEST, door_open),
    "door_close": Sound(Level.MODEST, door_close),
    "chest_open": Sound(Level.QUIET, chest_open),
    "chest_close": Sound(Level.MODEST, chest_close),
}
