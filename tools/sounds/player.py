"""The player's own body: arms, mouth and bruises."""

import numpy as np

from tools.sounds.envelopes import contour, decay, swell
from tools.sounds.mastering import Level, Sound
from tools.sounds.modes import thump
from tools.sounds.noise import grains, hiss, whoosh
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import Signal, mix, phase
from tools.sounds.voice import AH, MM, OH, OO, UH, Throat
from tools.sounds.water import bubble

# Pitched between a man's voice and a woman's, since the player may be anyone.
THROAT = Throat(size=0.97, breath=0.4, growl=0.2, tilt=1.3)


def pickup(random: RandomStream) -> Signal:
    angle = phase(contour(0.11, 430, 880, 940, 940))
    return (np.sin(angle) + 0.12 * np.sin(2 * angle)) * decay(0.11, 0.012)


def throw(random: RandomStream) -> Signal:
    return whoosh(random, swell(0.18, 0.05, 0.13), 550, 1100, 1400)


def swing(random: RandomStream) -> Signal:
    return whoosh(random, swell(0.2, 0.07, 0.13), 400, 1050, 600, 350)


def hit(random: RandomStream) -> Signal:
    slap = hiss(random, decay(0.05, 0.001), 600, random.near(2800, 0.2))
    flesh = hiss(random, decay(0.14), 160, 800)
    return mix(0.16, (0, 1, thump(random.near(165, 0.15), 0.15)), (0, 0.5, slap), (0, 0.6, flesh))


def land(random: RandomStream) -> Signal:
    ground = hiss(random, decay(0.2, 0.004), 110, 650)
    grit = grains(random, decay(0.24), 400, 500, 2400)
    feet = (0, 1, thump(100, 0.22)), (0.045, 0.5, thump(135, 0.12))
    return mix(0.26, *feet, (0, 0.8, ground), (0.01, 0.25, grit))


def hurt(random: RandomStream) -> Signal:
    pitch = contour(0.2, 190, 205, 160, 130) * random.near(1, 0.12)
    grunt = THROAT.say(random, pitch, swell(0.2, 0.015, 0.15), UH, UH, OO)
    return mix(0.22, (0, 0.5, thump(150, 0.08)), (0.01, 1, grunt))


def die(random: RandomStream) -> Signal:
    pitch = contour(0.55, 205, 195, 150, 115, 90)
    groan = THROAT.say(random, pitch, swell(0.55, 0.02, 0.42), AH, UH, OH, MM)
    return mix(0.7, (0, 1, groan), (0.44, 0.7, land(random)))


def eat(random: RandomStream) -> Signal:
    bite = grains(random, decay(0.12, 0.004), 550, random.near(900, 0.2), 3600, 0.004)
    chew = grains(random, swell(0.12, 0.025, 0.09), 450, 300, 1500)
    return mix(0.19, (0, 1, bite), (0, 0.5, thump(190, 0.06)), (random.near(0.06), 0.55, chew))


def gulp(random: RandomStream) -> Signal:
    throat = hiss(random, swell(0.2, 0.04, 0.14), 180, 650)
    return mix(0.26, (0, 0.8, thump(230, 0.09, 0.01)), (0.09, 1, bubble(240, 0.15, 1.8)), (0, 0.2, throat))


SOUNDS = {
    "pickup": Sound(Level.QUIET, pickup),
    "throw": Sound(Level.QUIET, throw),
    "swing": Sound(Level.FAINT, swing),
    "hit": Sound(Level.FIRM, hit, variants=2),
    "land": Sound(Level.FIRM, land),
    "hurt": Sound(Level.FIRM, hurt, variants=2),
    "die": Sound(Level.FIRM, die),
    "eat": Sound(Level.QUIET, eat, variants=2),
    "gulp": Sound(Level.QUIET, gulp),
}
