"""Where the picture is taken from."""

from math import cos, exp, hypot, pi, sin

import esper
from pyglm import glm

from components import Appearance, Body, Camera, CameraSet, Intent, Position, Riding, View
from components.ecs import components_of
from components.entities.creature import Pose
from components.entities.intent import look_direction
from components.rules import TICK
from components.voxels.grid import WORLD_EDGE
from systems.core.system import System
from systems.shared.physics.raycast import SOLIDS, block_along

EASING = 14.0
"""E-foldings a second, for crouching, steps, bobbing and the field of view."""
SPRINT_WIDENING = 1.1
STRIDE = 2.2
"""Blocks for each footfall."""
BOB = 0.045
FLINCH, SLUMP = 5.0, 35.0
"""Degrees of roll, when hurt and when dead."""
FOLLOW, CLEARANCE = 4.0, 0.3


class CameraSystem(System):
    """Reads `Position`, `Body`, `Intent` and `CameraSet`. Writes `Camera`, between the last two ticks."""

    def __init__(self) -> None:
        self.orders = self.world.events.reader(CameraSet)
        self.last_level: float | None = None
        self.lag = 0.0
        """How far the eye is from its true height, after a step or a crouch."""
        self.footfalls = 0.0
        self.sway = 0.0

    def process(self, dt: float) -> None:
        ease = 1 - exp(-EASING * dt)
        for order in self.orders:
            self._obey(order)
        for owner, (camera, _, _, _) in esper.get_components(Camera, Position, Body, Intent):
            if camera.view is View.FIXED:
                camera.yaw, camera.pitch, camera.roll = 0.0, -90.0, 0.0
            if camera.view in (View.FIXED, View.ISOMETRIC):
                continue
            subject = camera.subject or owner
            followed = esper.entity_exists(subject) and esper.has_components(subject, Position, Body, Intent)
            entity = subject if followed else owner
            position, body, intent = components_of(entity, Position, Body, Intent)
            eye = position.between_ticks(self.world.clock.fraction) + glm.dvec3(0, body.eye_height, 0)
            if self.last_level is not None and body.on_ground and abs(eye.y - self.last_level) < 1:
                self.lag = max(-0.6, min(0.35, self.lag + self.last_level - eye.y))
            self.last_level = eye.y if body.on_ground else None
            self.lag -= self.lag * ease

            moved = position.value - position.previous
            speed = hypot(moved.x, moved.z) / TICK if body.on_ground and camera.bobbing else 0.0
            self.footfalls += speed * dt / STRIDE
            self.sway += (min(speed / self.world.rules.walk_speed, 1.0) * BOB - self.sway) * ease
            right = look_direction(intent.yaw + 90, 0.0)
            bob = right * sin(self.footfalls * pi) * 0.6 + glm.dvec3(0, -abs(cos(self.footfalls * pi)), 0)

            camera.eye = eye + glm.dvec3(0, self.lag, 0) + bob * self.sway
            camera.yaw, camera.pitch = intent.yaw, intent.pitch
            pose = look.pose if (look := esper.try_component(entity, Appearance)) else Pose()
            camera.roll = 0.0
            if camera.view is View.FIRST_PERSON:
                camera.roll = FLINCH * sin(pose.hurt**2 * pi) * camera.bobbing + SLUMP * pose.fallen
                camera.eye.y -= (body.eye_height - 0.4) * pose.fallen
            else:
                self._pull_back(camera, FOLLOW * (2 if esper.has_component(entity, Riding) else 1))
            camera.widening += ((SPRINT_WIDENING if body.sprinting else 1.0) - camera.widening) * ease

    def _obey(self, order: CameraSet) -> None:
        if not (camera := esper.try_component(order.to, Camera)):
            return
        if order.view:
            camera.view, camera.subject = order.view, self.world.find(order.subject or 0)
        if order.eye is not None and camera.view is View.FIXED:
            camera.eye = glm.clamp(order.eye, -WORLD_EDGE, WORLD_EDGE)

    def _pull_back(self, camera: Camera, distance: float) -> None:
        """Move out to a third-person view, stopping short of any wall."""
        if camera.view is View.IN_FRONT:
            camera.yaw, camera.pitch = camera.yaw + 180, -camera.pitch
        back = -look_direction(camera.yaw, camera.pitch)
        if wall := block_along(self.world.blocks, camera.eye, back, distance, SOLIDS):
            # Off the face as well as back along the ray, which may only graze it.
            camera.eye = (
                wall.point
                + glm.dvec3(*wall.normal) * 0.15
                - back * min(CLEARANCE, glm.distance(camera.eye, wall.point))
            )
        else:
            camera.eye += back * distance
