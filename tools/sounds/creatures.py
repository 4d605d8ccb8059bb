"""The creatures' voices. A cry of pain is a call made short and high; a death is one that sinks."""

from collections.abc import Callable

import numpy as np

from tools.sounds.envelopes import contour, decay, swell, tremble, wander
from tools.sounds.filters import convolve
from tools.sounds.mastering import Level, Sound
from tools.sounds.modes import PLANK, strike, thump
from tools.sounds.noise import collisions, whoosh
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import Signal, mix, phase
from tools.sounds.voice import AH, EH, MM, OH, OO, UH, Throat, whistle

# Takes the cry's length and its tune: pitches to glide through, as multiples of the usual one.
Cry = Callable[[RandomStream, float, tuple[float, ...]], Signal]

CALL = (0.92, 1.06, 1.0, 0.9)
ANSWER = (1.0, 0.88, 0.98, 1.14)
HURT = (1.25, 1.5, 1.15)
DIE = (1.3, 1.25, 1.0, 0.8, 0.62)


def woolback(random: RandomStream, seconds: float, tune: tuple[float, ...]) -> Signal:
    """A bleat: the lips part, and pitch and strength shake together."""
    rate = random.near(9.5, 0.12)
    pitch = 255 * contour(seconds, *tune) * tremble(seconds, rate, 0.05)
    envelope = swell(seconds, seconds * 0.1, seconds * 0.45) * tremble(seconds, rate, 0.42)
    return Throat(size=0.88, breath=0.18, growl=0.12, tilt=0.95).say(
        random, pitch, envelope, MM, *[EH] * 3, AH
    )


def snuffler(random: RandomStream, seconds: float, tune: tuple[float, ...]) -> Signal:
    """A grunt for each note of the tune, every other one led by a snort through a flapping nose."""
    throat = Throat(size=1.2, breath=0.35, growl=0.6, tilt=0.9)
    notes = tune[1:]
    beat = seconds / len(notes)
    layers = []
    for index, note in enumerate(notes):
        length = beat * random.between(0.65, 0.82)
        envelope = swell(length, length * 0.2, length * 0.6)
        grunt = throat.say(random, 112 * note**1.5 * contour(length, 0.9, 1.2, 0.8), envelope, OO, UH, OH)
        layers.append(((index + 0.18) * beat, note, grunt))
        if index % 2 == 0:
            snort = whoosh(random, envelope * tremble(length, 42, 0.8), 800 * note, 1500 * note, q=2)
            layers.append((index * beat, 0.55, snort))
    return mix(seconds, *layers)


def tuftling(random: RandomStream, seconds: float, tune: tuple[float, ...]) -> Signal:
    """A chirp for each note of the tune, the last drawn out into a trill."""
    beat = seconds / (len(tune) + 1)
    layers = []
    for index, note in enumerate(tune[:-1]):
        chirp = whistle(random.near(1350, 0.04) * note * contour(beat * 0.75, 0.75, 1.2, 1.0))
        layers.append((index * beat, random.near(0.8, 0.2), chirp))
    last = beat * 2
    trill = whistle(1350 * tune[-1] * contour(last, 0.9, 1.12, 0.95) * tremble(last, 32, 0.08))
    return mix(seconds, *layers, (seconds - last, 1, trill * tremble(last, 32, 0.5)))


def gloam(random: RandomStream, seconds: float, tune: tuple[float, ...]) -> Signal:
    """Two moans slightly out of tune, which beat against each other, over a long breath."""
    throat = Throat(size=1.22, breath=0.35, growl=0.35)
    pitch = 92 * contour(seconds, *tune) * tremble(seconds, 4.5, 0.015)
    startled = tune[0] > 1
    envelope = swell(seconds, seconds * (0.08 if startled else 0.35), seconds * 0.55)
    moans = [(0.0, 1.0, throat.say(random, pitch * ratio, envelope, OO, OH, AH, OO)) for ratio in (1, 1.04)]
    return mix(seconds, *moans, (0, 0.35, whoosh(random, envelope, 500, 1100, 450)))


def thornspitter(random: RandomStream, seconds: float, tune: tuple[float, ...]) -> Signal:
    """Seeds shaken in dry pods, and a hiss that follows the tune."""
    shakes = np.sin(phase(random.near(7) * contour(seconds, *tune))) ** 4
    envelope = swell(seconds, 0.02, seconds * 0.6)
    pods = [
        (0.0, 1.0, convolve(collisions(random, envelope * shakes, 260), strike(random, PLANK, pitch, 0.02)))
        for pitch in (760 * tune[0], 1180 * tune[0])
    ]
    breath = swell(seconds, seconds * 0.45, seconds * 0.5) * wander(random, seconds, 20, 0.25)
    return mix(seconds, *pods, (0, 0.7, whoosh(random, breath, *(2600 * note for note in tune))))


def thornspitter_shoot(random: RandomStream) -> Signal:
    puff = whoosh(random, decay(0.24, 0.008) ** 0.7, 3000, 1600, 1000)
    return mix(
        0.25, (0, 1, thump(330, 0.06, 0.002)), (0, 0.5, strike(random, PLANK, 800, 0.03)), (0.01, 0.7, puff)
    )


def _cries(name: str, cry: Cry, call: float, hurt: float, die: float) -> dict[str, Sound]:
    """One creature's sounds, given the seconds that each lasts."""

    def sound(level: Level, seconds: float, tune: tuple[float, ...]) -> Sound:
        return Sound(level, lambda random: cry(random, seconds, tune))

    # Calls come unasked all day, and a held note sounds louder than a tap, so they are kept low.
    return {
        f"{name}_call_1": sound(Level.QUIET, call, CALL),
        f"{name}_call_2": sound(Level.QUIET, call * 0.85, ANSWER),
        f"{name}_hurt": sound(Level.FIRM, hurt, HURT),
        f"{name}_die": sound(Level.MODEST, die, DIE),
    }


SOUNDS = {
    **_cries("woolback", woolback, call=0.7, hurt=0.26, die=0.7),
    **_cries("snuffler", snuffler, call=0.56, hurt=0.26, die=0.68),
    **_cries("tuftling", tuftling, call=0.42, hurt=0.2, die=0.52),
    **_cries("gloam", gloam, call=1.15, hurt=0.32, die=1.0),
    **_cries("thornspitter", thornspitter, call=0.62, hurt=0.25, die=0.7),
    "thornspitter_shoot": Sound(Level.MODEST, thornspitter_shoot),
}
