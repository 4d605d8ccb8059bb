"""Pushing creatures apart, so that they do not stand inside each other or inside a player.

Testing every pair would take quadratic time. So this uses *spatial hashing*: bodies are sorted into the
square buckets of a horizontal grid, and only those in the same bucket are compared.
"""

from collections import defaultdict
from itertools import combinations
from math import floor, hypot

import esper

from components import Body, Health, Player, Position, Riding, Velocity
from systems.core.system import System

PUSH_ACCELERATION = 14.0
"""Blocks a second squared."""
BUCKET_WIDTH_BLOCKS = 3.0
MAX_COMPARED_PER_BUCKET = 12
TIE_BREAK_BLOCKS = 0.01
"""Two bodies at the same x count as this far apart, so that there is always a direction to push in."""


class CrowdingSystem(System):
    """Reads each living `Body`. Writes the `Velocity` of creatures that overlap. No player is pushed."""

    def __init__(self) -> None:
        self.grid_offset = 0.0

    def process(self, dt: float) -> None:
        # The grid shifts on each run, so that two bodies on either side of a border still meet.
        offset = self.grid_offset = (self.grid_offset + BUCKET_WIDTH_BLOCKS / 3) % BUCKET_WIDTH_BLOCKS
        buckets = defaultdict(list)
        for entity, (_, position, velocity, body) in esper.get_components(Health, Position, Velocity, Body):
            at = position.value
            key = floor((at.x + offset) / BUCKET_WIDTH_BLOCKS), floor((at.z + offset) / BUCKET_WIDTH_BLOCKS)
            buckets[key].append((entity, at, velocity, body))

        for bucket in buckets.values():
            if len(bucket) == 1:
                continue
            for first, second in combinations(bucket[:MAX_COMPARED_PER_BUCKET], 2):
                a, a_feet, a_velocity, a_body = first
                b, b_feet, b_velocity, b_body = second
                east = (b_feet.x - a_feet.x) or TIE_BREAK_BLOCKS
                south = b_feet.z - a_feet.z
                distance = hypot(east, south)
                if distance >= (a_body.width + b_body.width) / 2:
                    continue
                if not -b_body.height < b_feet.y - a_feet.y < a_body.height:
                    continue
                if esper.has_component(a, Riding) or esper.has_component(b, Riding):
                    continue
                push_x = east / distance * PUSH_ACCELERATION * dt
                push_z = south / distance * PUSH_ACCELERATION * dt
                _push(a, a_velocity, -push_x, -push_z)
                _push(b, b_velocity, push_x, push_z)


def _push(entity: int, velocity: Velocity, east: float, south: float) -> None:
    if not esper.has_component(entity, Player):
        velocity.value.x += east
        velocity.value.z += south
