"""Flames, steam and explosions."""

import numpy as np

from tools.sounds.envelopes import contour, decay, swell, wander
from tools.sounds.filters import low_pass
from tools.sounds.mastering import Level, Sound
from tools.sounds.modes import ROCK, clatter, strike, thump
from tools.sounds.noise import grains, hiss, whoosh
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import Signal, mix
from tools.sounds.water import froth


def fizz(random: RandomStream) -> Signal:
    envelope = decay(0.55, 0.02) ** 0.6
    steam = whoosh(random, envelope, 3800, 2500, q=1.3)
    spits = grains(random, envelope, 150, 1200, 4500)
    return mix(0.55, (0, 1, steam), (0, 0.4, spits), (0, 0.3, froth(random, envelope, 20, 900, 1600)))


def burn(random: RandomStream) -> Signal:
    envelope = swell(0.45, 0.05, 0.3)
    flame = hiss(random, envelope * wander(random, 0.45, 28, 0.6), 110, 750)
    crackle = grains(random, envelope, 70, 900, 4000, 0.008)
    return mix(0.45, (0, 1, flame), (0, 0.5, crackle), (0, 0.15, hiss(random, envelope, 1800, 4200)))


def ignite(random: RandomStream) -> Signal:
    scrape = grains(random, decay(0.11, 0.008), 1300, 1600, 4800, 0.003)
    catch = whoosh(random, swell(0.3, 0.07, 0.23), 250, 650, 380, q=1.2)
    return mix(0.36, (0, 0.6, strike(random, ROCK, 1400, 0.04)), (0, 0.7, scrape), (0.06, 0.8, catch))


def fuse(random: RandomStream) -> Signal:
    """Grows louder and higher, so that the player can hear how long is left."""
    envelope = swell(2.0, 0.04, 0.12) * contour(2.0, 0.6, 0.65, 1)
    powder = whoosh(random, envelope * wander(random, 2.0, 24, 0.35), 2200, 2600, 3400, q=1.4)
    return mix(2.0, (0, 1, powder), (0, 0.6, grains(random, envelope, 90, 900, 4200)))


def explosion(random: RandomStream) -> Signal:
    seconds = 1.5
    crack = hiss(random, decay(0.22, 0.003), 250, 3200)
    blast = hiss(random, decay(0.8, 0.006), 110, random.near(950, 0.2))
    rumble = hiss(random, decay(seconds, 0.03) ** 0.6 * wander(random, seconds, 12, 0.45), 45, 260)
    debris = low_pass(clatter(random, ROCK, 480, 0.07, 1.1, 24), 2600)
    shock = thump(random.near(62, 0.15), 0.7)
    layers = (0, 0.6, crack), (0, 1, blast), (0, 0.9, rumble), (0, 0.8, shock), (0.25, 0.16, debris)
    # Rounding off the peaks thickens the blast, and lets it be loud without clipping.
    return low_pass(np.tanh(0.5 * mix(seconds, *layers)), 3800)


SOUNDS = {
    "fizz": Sound(Level.QUIET, fizz),
    "burn": Sound(Level.QUIET, burn),
    "ignite": Sound(Level.QUIET, ignite),
    "fuse": Sound(Level.MODEST, fuse),
    "explosion": Sound(Level.LOUD, explosion, variants=2),
}
