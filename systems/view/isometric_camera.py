"""The isometric camera, and how much it cuts away."""

from math import exp, floor

import esper
from pyglm import glm

from components import Body, Camera, Position, View
from components.content.states import BlockState
from components.entities.intent import look_direction
from components.players.player import ISOMETRIC_PITCH
from components.voxels.grid import Box
from systems.core.system import System
from systems.shared.physics.raycast import block_along

EASING, RISING = 12.0, 5.0
"""E-foldings a second: for turning and zooming, and for following a climb, so that a jump barely shows."""
HEADROOM, ROOF_WITHIN, LOOK_BACK = 2, 40.0, 48.0
RELUCTANCE = 0.7
"""Seconds that a cut stays after it is needed, so that a walk through a wood does not flicker."""


class OverheadSystem(System):
    """Reads `Position`, `Body` and blocks. Writes a `Camera` whose view is isometric."""

    def __init__(self) -> None:
        self.in_the_open = RELUCTANCE
        self.floor = 0
        self.following = False

    def process(self, dt: float) -> None:
        for _, (camera, position, body) in esper.get_components(Camera, Position, Body):
            following, self.following = self.following, camera.view is View.ISOMETRIC
            if not self.following:
                camera.ceiling = None
                continue
            feet = position.between_ticks(self.world.clock.fraction)
            middle, yaw = feet + glm.dvec3(0, body.height / 2, 0), 45.0 + 90 * camera.quarter
            ease = 1 - exp(-EASING * dt) if following else 1.0
            if following and abs(middle.y - camera.eye.y) < 4:
                middle.y += (camera.eye.y - middle.y) * exp(-RISING * dt)
            camera.yaw += ((yaw - camera.yaw + 180) % 360 - 180) * ease
            camera.zoom += (camera.wanted_zoom - camera.zoom) * ease
            camera.eye, camera.pitch, camera.roll = middle, ISOMETRIC_PITCH, 0.0

            jumping = following and not (body.on_ground or body.flying or body.submerged or body.climbing)
            level = floor(feet.y + 0.5)
            self.floor = min(self.floor, level) if jumping and level - self.floor <= 1 else level
            self.in_the_open = 0.0 if self._hidden(feet, body, yaw) else self.in_the_open + dt
            camera.ceiling = self.floor + HEADROOM if self.in_the_open < RELUCTANCE else None

    def _hidden(self, feet: glm.dvec3, body: Body, yaw: float) -> bool:
        """Whether a roof is over the player, or anything is between their head and the camera."""
        blocks, head = self.world.blocks, feet + glm.dvec3(0, body.height - 0.1, 0)
        back = -look_direction(yaw, ISOMETRIC_PITCH)
        return bool(
            block_along(blocks, head, glm.dvec3(0, 1, 0), ROOF_WITHIN, _cover)
            or block_along(blocks, head, back, LOOK_BACK, _cover)
        )


def _cover(state: BlockState) -> tuple[Box, ...]:
    return () if state.shape.arms else state.solids
