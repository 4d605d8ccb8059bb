"""Walking on, digging, breaking and placing each kind of block."""

from dataclasses import dataclass

from tools.sounds.envelopes import decay, wander
from tools.sounds.filters import low_pass
from tools.sounds.mastering import Level, Sound
from tools.sounds.modes import PANE, PLANK, PLATE, ROCK, Body, clatter, strike, thump
from tools.sounds.noise import grains, hiss
from tools.sounds.random_stream import RandomStream
from tools.sounds.signal import Signal, mix


@dataclass(frozen=True, slots=True)
class Solid:
    """A material that rings."""

    body: Body
    pitch: float
    ring: float  # Seconds for which a blow sounds.
    grit: float  # How much loose dust lies on it.
    weight: float  # How much thud lies under a blow.

    def step(self, random: RandomStream) -> Signal:
        pitch = random.near(self.pitch * 0.7)
        heel = strike(random, self.body, pitch, min(self.ring, 0.13), attack=0.004)
        toe = strike(random, self.body, pitch * 1.15, min(self.ring, 0.09), attack=0.005)
        scuff = grains(random, decay(0.13, 0.015), 900, 700, 3500)
        tread = thump(random.near(115), 0.08)
        layers = (0, 1, heel), (random.near(0.04, 0.2), 0.35, toe), (0, self.grit, scuff), (0, 0.9, tread)
        return low_pass(mix(0.14, *layers), 3400)

    def dig(self, random: RandomStream) -> Signal:
        return self._blow(
            random, random.near(self.pitch * 1.15), min(self.ring + 0.04, 0.16), self.weight / 2
        )

    def place(self, random: RandomStream) -> Signal:
        return self._blow(random, self.pitch * 0.8, max(self.ring, 0.15), self.weight * 1.4)

    def shatter(self, random: RandomStream) -> Signal:
        seconds = 0.26 + self.ring * 0.8
        crack = self._blow(random, self.pitch * 0.9, 0.16, self.weight)
        pieces = clatter(random, self.body, self.pitch * 1.25, self.ring * 0.7, seconds - 0.02, 12)
        dust = grains(random, decay(seconds, 0.006), 450, self.pitch, 4200)
        return mix(seconds, (0, 0.8, crack), (0.02, 1, pieces), (0, 0.35 + self.grit, dust))

    def _blow(self, random: RandomStream, pitch: float, seconds: float, weight: float) -> Signal:
        tone = strike(random, self.body, pitch, min(self.ring, seconds))
        chips = grains(random, decay(seconds), 700, 900, 4200)
        return mix(seconds, (0, 1, tone), (0, self.grit, chips), (0, weight, thump(135, 0.09)))


@dataclass(frozen=True, slots=True)
class Loose:
    """A material that gives way, as many small things rubbing together."""

    rate: float  # Grains a second.
    grain: float  # Seconds for which each sounds.
    low: float
    high: float
    weight: float  # How much thud lies under the rustle.

    def step(self, random: RandomStream) -> Signal:
        heel = self._press(random, 0.15, 0.016, 0.85, self.weight * 0.6)
        toe = self._press(random, 0.11, 0.02, 1.0, 0)
        return mix(0.16, (0, 1, heel), (random.near(0.045, 0.2), 0.5, toe))

    def dig(self, random: RandomStream) -> Signal:
        # Grains fall at random, so the tool's own bite is what keeps the taps on the beat.
        bite = hiss(random, decay(0.06), self.low, self.high)
        return mix(0.14, (0, 1, bite), (0, 0.7, self._press(random, 0.14, 0.005, 1.1, self.weight)))

    def place(self, random: RandomStream) -> Signal:
        return self._press(random, 0.18, 0.005, 0.85, self.weight + 0.7)

    def shatter(self, random: RandomStream) -> Signal:
        tear = self._press(random, 0.2, 0.005, 0.9, self.weight + 0.2)
        slump = self._press(random, 0.2, 0.015, 1.0, self.weight / 2)
        spill = self._press(random, 0.21, 0.025, 1.15, 0)
        return mix(0.32, (0, 1, tear), (0.05, 0.75, slump), (0.11, 0.4, spill))

    def _press(
        self, random: RandomStream, seconds: float, attack: float, brightness: float, weight: float
    ) -> Signal:
        scale = random.near(brightness)
        envelope = decay(seconds, attack) ** 0.75 * wander(random, seconds, 70, 0.35)
        rustle = grains(random, envelope, self.rate, self.low * scale, self.high * scale, self.grain)
        return mix(seconds, (0, 1, rustle), (0, weight, thump(random.near(120), 0.1, attack)))


MATERIALS: dict[str, Solid | Loose] = {
    "stone": Solid(ROCK, pitch=640, ring=0.06, grit=0.4, weight=0.8),
    "wood": Solid(PLANK, pitch=290, ring=0.12, grit=0.07, weight=0.6),
    "glass": Solid(PANE, pitch=1650, ring=0.2, grit=0.04, weight=0.45),
    "metal": Solid(PLATE, pitch=540, ring=0.26, grit=0.05, weight=0.6),
    "grass": Loose(rate=800, grain=0.008, low=900, high=4300, weight=0.8),
    "dirt": Loose(rate=500, grain=0.01, low=220, high=1700, weight=0.9),
    "sand": Loose(rate=5000, grain=0.004, low=700, high=3200, weight=0.35),
    "wool": Loose(rate=4000, grain=0.012, low=160, high=800, weight=0.8),
    "snow": Loose(rate=330, grain=0.004, low=650, high=2100, weight=0.45),
}

SOUNDS = {
    f"{action}_{name}": sound
    for name, material in MATERIALS.items()
    for action, sound in {
        "step": Sound(Level.FAINT, material.step, variants=3),
        "dig": Sound(Level.QUIET, material.dig, variants=2),
        "break": Sound(Level.MODEST, material.shatter),
        "place": Sound(Level.MODEST, material.place),
    }.items()
}
