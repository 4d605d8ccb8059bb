"""Bows, tools and armour."""

from tools.sounds.envelopes import decay, swell, tremble
from tools.sounds.mastering import Level, Sound
from tools.sounds.modes import PLANK, PLATE, STRING, clatter, creak, strike, thump
from tools.sounds.noise import grains, hiss, whoosh
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import Signal, mix


def bow_draw(random: RandomStream) -> Signal:
    envelope = swell(0.55, 0.2, 0.15)
    limbs = creak(random, envelope, 520, 28, 55, 90)
    return mix(0.55, (0, 1, limbs), (0, 0.3, whoosh(random, envelope, 900, 1700)))


def bow_shoot(random: RandomStream) -> Signal:
    arrow = whoosh(random, swell(0.24, 0.03, 0.21), 2100, 1200, 800)
    string = strike(random, STRING, 165, 0.28)
    return mix(0.28, (0, 1, string), (0, 0.4, strike(random, PLANK, 420, 0.05)), (0.01, 0.35, arrow))


def arrow_hit(random: RandomStream) -> Signal:
    shaft = strike(random, STRING, 210, 0.28) * tremble(0.28, 30, 0.9)
    return mix(
        0.29, (0, 1, strike(random, PLANK, 470, 0.07)), (0, 0.6, thump(160, 0.07)), (0.01, 0.45, shaft)
    )


def tool_break(random: RandomStream) -> Signal:
    snap = grains(random, decay(0.1), 900, 700, 4200)
    head = strike(random, PLATE, 980, 0.3)
    pieces = clatter(random, PLATE, 1150, 0.1, 0.3, 5)
    handle = strike(random, PLANK, 380, 0.1)
    return mix(0.4, (0, 0.8, snap), (0, 1, handle), (0.01, 0.7, head), (0.1, 0.4, pieces))


def equip(random: RandomStream) -> Signal:
    cloth = grains(random, swell(0.18, 0.04, 0.12), 2000, 350, 2000)
    buckles = clatter(random, PLATE, 1100, 0.09, 0.2, 4)
    return mix(0.27, (0, 0.7, cloth), (0.07, 0.7, buckles), (0.07, 1, thump(170, 0.1)))


def shear(random: RandomStream) -> Signal:
    def snip(pitch: float) -> Signal:
        blades = whoosh(random, swell(0.07, 0.05, 0.02), pitch * 1.6, pitch * 2.6)
        wool = hiss(random, decay(0.05), 600, 2500)
        return mix(0.13, (0, 0.6, blades), (0.055, 1, strike(random, PLATE, pitch, 0.07)), (0.05, 0.4, wool))

    return mix(0.28, (0, 1, snip(1250)), (0.14, 0.85, snip(1120)))


SOUNDS = {
    "bow_draw": Sound(Level.QUIET, bow_draw),
    "bow_shoot": Sound(Level.MODEST, bow_shoot),
    "arrow_hit": Sound(Level.MODEST, arrow_hit),
    "tool_break": Sound(Level.FIRM, tool_break),
    "equip": Sound(Level.QUIET, equip),
    "shear": Sound(Level.QUIET, shear),
}
