"""Running water carries things along."""

from pyglm import glm

from components.voxels.grid import HEADINGS, cell_at, moved
from systems.core.queries import awake_bodies
from systems.core.system import System

PUSH = 9.0
"""Blocks a second squared."""


class CurrentSystem(System):
    """Reads `Body` and the fluid at its feet. Writes `Velocity`, towards where the fluid is shallower."""

    def process(self, dt: float) -> None:
        at = self.world.blocks.at
        for _, (position, velocity, body) in awake_bodies():
            if not body.submerged or body.flying or not (fluid := at(*(cell := cell_at(position.value)))):
                continue
            downhill = glm.dvec3()
            for step in HEADINGS.values():
                if (beside := at(*moved(cell, step))) and beside.name == fluid.name:
                    downhill += glm.dvec3(*step) * (fluid.depth - beside.depth)
            if slope := glm.length(downhill):
                velocity.value += downhill * (PUSH * dt / slope)
