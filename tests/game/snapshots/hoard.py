"""A mod that keeps state in every way that a snapshot covers."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum
from random import Random

import esper
import numpy as np
from pyglm import glm

from systems import System, transient


class Mood(Enum):
    CALM = 1
    CROSS = 2


@dataclass
class Gem:
    """It is not registered, and so not saved."""

    carats: float = 1.0
    owners: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Found:
    carats: float


class Vault:
    def __init__(self):
        self.coins = 0


@transient("cache")
class HoardSystem(System):
    def __init__(self, vault: Vault):
        self.vault = vault
        self.finds = self.world.events.reader(Found)
        self.runs = 0
        self.mood = Mood.CALM
        self.latest = deque(maxlen=3)
        self.by_mood = defaultdict(list)
        self.tally = Counter()
        self.heat = np.zeros(4)
        self.drift = glm.vec2()
        self.chance = Random(1)
        self.noise = np.random.default_rng(1)
        self.favourite = None
        self.behaviour = self.gather
        self.cache = iter(())

    def process(self, dt):
        self.runs += 1
        self.mood = self.chance.choice(list(Mood))
        self.heat += self.noise.random(4)
        self.drift += glm.vec2(self.heat[0], 1)
        self.behaviour()
        self.world.events.emit(Found(float(self.drift.x)))

    def gather(self):
        for find in self.finds:
            self.favourite = Gem(find.carats)
            esper.create_entity(self.favourite)
            self.latest.append(find)
            self.behaviour = self.polish

    def polish(self):
        self.favourite.owners.append(self.mood.name)
        self.by_mood[self.mood].append(self.runs)
        self.tally[self.mood] += 1
        self.vault.coins += len(self.latest)
        self.behaviour = self.gather

    def after_restore(self):
        self.cache = "refreshed"


def setup(mod):
    finds = mod.storage().setdefault("finds", [])
    mod.setting("greed", 1)
    mod.add_block("ore", color="red")
    mod.provide(Vault, Vault())
    mod.add_system(HoardSystem)
    mod.add_timer("ring", lambda world, timer: None)
    mod.on(Found, lambda world, find: finds.append(find.carats))
