"""From what a body is doing to how its model is bent."""

from math import exp, hypot, pi, sin

import esper
from pyglm import glm

from components import (
    Appearance,
    Body,
    Camera,
    Damaged,
    Dead,
    Hand,
    Intent,
    Mind,
    Position,
    Riding,
    Swung,
    Velocity,
)
from components.entities.creature import MAX_ROOM, Pose, Remains
from components.entities.intent import look_angles, look_direction
from components.players.player import FULL_DRAW
from components.players.survival import Sleeping
from components.rules import TICK
from systems.core.system import System
from systems.shared.physics.raycast import SOLIDS, block_along, eye_of

EASING = 10.0
"""E-foldings a second."""
SWING, FLASH, TOPPLE = 0.27, 0.4, 0.3
"""Seconds."""
SMOOTH_WITHIN, ANIMATED_WITHIN = 16.0, 64.0


class AnimationSystem(System):
    """Reads bodies, intents, `Swung` and `Damaged`. Writes the `Pose` of each `Appearance`."""

    def __init__(self) -> None:
        self.swings, self.hurts = self.world.events.reader(Swung), self.world.events.reader(Damaged)
        self.frames = 0

    def process(self, dt: float) -> None:
        swung, hurt = {event.entity for event in self.swings}, {event.entity for event in self.hurts}
        lying = {entity for kind in (Dead, Sleeping) for entity, _ in esper.get_component(kind)}
        self.frames += 1
        eyes = [camera.eye for _, camera in esper.get_component(Camera)]
        for entity, (look, position) in esper.get_components(Appearance, Position):
            pose = look.pose
            pose.swing = 0.0 if entity in swung else min(pose.swing + dt / SWING, 1.0)
            pose.hurt = 1.0 if entity in hurt else max(pose.hurt - dt / FLASH, 0.0)
            pose.fallen = min(pose.fallen + dt / TOPPLE, 1.0) if entity in lying else 0.0
            distance = glm.distance(eyes[0], position.value) if eyes and pose.yaw is not None else 0.0
            # Far limbs are a few pixels long, so those bodies take turns.
            turns = 1 + int(distance / SMOOTH_WITHIN)
            if distance < ANIMATED_WITHIN and (entity + self.frames) % turns == 0:
                self._bend(entity, pose, position, dt * turns)
                if turns == 1 and pose.yaw is not None and esper.has_components(entity, Mind, Body):
                    self._feel_ahead(entity, pose, look_direction(pose.yaw, 0), dt)
        for _, remains in esper.get_component(Remains):
            pose = remains.appearance.pose
            pose.hurt, pose.fallen = 1.0, min(pose.fallen + dt / TOPPLE, 1.0)

    def _feel_ahead(self, entity: int, pose: Pose, ahead: glm.dvec3, dt: float) -> None:
        eye = eye_of(entity)
        wall = block_along(self.world.blocks, eye, ahead, MAX_ROOM, SOLIDS)
        room = glm.distance(eye, wall.point) if wall else MAX_ROOM
        pose.room += (room - pose.room) * (1 - exp(-2 * EASING * dt))

    def _bend(self, entity: int, pose: Pose, position: Position, dt: float) -> None:
        drivers, ease = pose.drivers, 1 - exp(-EASING * dt)
        seconds = self.world.clock.seconds + self.world.clock.fraction * TICK + entity * 1.7
        drivers["idle"] = sin(seconds * 1.6)
        intent, body = esper.try_component(entity, Intent), esper.try_component(entity, Body)
        if intent is None or body is None:
            # What has no will of its own points the way that it is going.
            velocity = esper.try_component(entity, Velocity)
            if velocity and glm.length(velocity.value) > 1:
                pose.yaw, pitch = look_angles(velocity.value)
                drivers["look"] = pitch / 90
            return

        pose.yaw = (
            intent.yaw if pose.yaw is None else pose.yaw + ((intent.yaw - pose.yaw + 180) % 360 - 180) * ease
        )
        moved, riding = position.value - position.previous, esper.has_component(entity, Riding)
        speed = 0.0 if riding or body.flying else hypot(moved.x, moved.z) / TICK
        pose.stride += speed**0.5 * dt * 6.5 / body.height**0.5
        pose.vigor += (min(speed / 2.5, 1.0) ** 0.7 - pose.vigor) * ease
        mind, hand = esper.try_component(entity, Mind), esper.try_component(entity, Hand)
        wanted = {
            "look": intent.pitch / 90,
            "air": body.flying or not (body.on_ground or body.submerged or body.climbing or riding),
            "graze": bool(mind and mind.grazing and not mind.route),
            "aim": min(hand.engaged_for / FULL_DRAW, 1.0) if hand else 0.0,
            "sneak": body.sneaking,
            "sit": riding,
        }
        for name, value in wanted.items():
            drivers[name] += (value - drivers[name]) * ease
        drivers["walk"], drivers["attack"] = sin(pose.stride) * pose.vigor, sin(pose.swing * pi)
        # Big wings beat slowly.
        drivers["flap"] = sin(seconds * 10 / body.width) * drivers["air"]
