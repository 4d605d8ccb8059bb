"""Creatures do not stand inside each other, or inside a player."""

from collections import defaultdict
from itertools import combinations
from math import floor, hypot

import esper

from components import Body, Health, Player, Position, Riding, Velocity
from systems.core.system import System

SHOVE = 14.0
"""Blocks a second squared."""
BUCKET = 3.0
MAX_IN_A_BUCKET = 12


class CrowdingSystem(System):
    """Writes the `Velocity` of creatures that overlap. A player is never shoved."""

    def __init__(self) -> None:
        self.offset = 0.0

    def process(self, dt: float) -> None:
        # The buckets shift on each run, so that two on either side of a border still meet.
        self.offset = (self.offset + BUCKET / 3) % BUCKET
        buckets = defaultdict(list)
        for entity, (_, position, velocity, body) in esper.get_components(Health, Position, Velocity, Body):
            at = position.value
            buckets[floor((at.x + self.offset) / BUCKET), floor((at.z + self.offset) / BUCKET)].append(
                (entity, at, velocity, body)
            )
        for crowd in buckets.values():
            for pair in combinations(crowd[:MAX_IN_A_BUCKET], 2):
                (_, a, _, first), (_, b, _, second) = pair
                east, south = b.x - a.x or 0.01, b.z - a.z
                apart = hypot(east, south)
                if apart >= (first.width + second.width) / 2 or not -second.height < b.y - a.y < first.height:
                    continue
                if any(esper.has_component(entity, Riding) for entity, *_ in pair):
                    continue
                for (entity, _, velocity, _), way in zip(pair, (-1, 1), strict=True):
                    if not esper.has_component(entity, Player):
                        velocity.value.x += way * east / apart * SHOVE * dt
                        velocity.value.z += way * south / apart * SHOVE * dt
