"""Where the camera goes for a picture."""

from math import radians, sin

import esper
from pyglm import glm

from components import Body, Camera, Intent, View
from components.grid import SIZE
from components.intent import look_direction
from components.player import ISOMETRIC_PITCH
from game.editing.boxes import CellBox
from systems import World, eye_of
from systems.actions.players import first_player
from systems.rendering.frame import FOG_START

MARGIN, LEAST_ZOOM, USUAL_ZOOM = 1.12, 2.0, 18.0
YAW = -45.0
"""From the south-east, which the sun lights for most of the day."""


def _players_view(world: World) -> Camera:
    """From the first player's eyes, or those of someone standing at the spawn point."""
    if (player := first_player()) is None:
        return Camera(eye=world.spawn_point + glm.dvec3(0, Body().eye_height, 0))
    intent = esper.component_for_entity(player, Intent)
    return Camera(eye=eye_of(player), yaw=intent.yaw, pitch=intent.pitch)


def aimed(
    world: World,
    view: View,
    at: glm.dvec3 | None,
    look: tuple[float, float] | None,
    subject: CellBox | None,
    aspect: float,
) -> Camera:
    """A camera for a picture. Whatever is not given is as the player has it."""
    camera = _players_view(world)
    if view is View.ISOMETRIC:
        return _from_above(camera.eye if at is None and not subject else at, subject, look, aspect)
    camera.eye = camera.eye if at is None else at
    camera.yaw, camera.pitch = look or (camera.yaw, camera.pitch)
    return camera


def _from_above(
    middle: glm.dvec3 | None, subject: CellBox | None, look: tuple[float, float] | None, aspect: float
) -> Camera:
    """An isometric camera on a point, or on the middle of a box, drawn back until all of the box shows."""
    yaw, pitch = look or (YAW, ISOMETRIC_PITCH)
    camera = Camera(
        view=View.ISOMETRIC,
        eye=glm.dvec3() if middle is None else middle,
        yaw=yaw,
        pitch=pitch,
        zoom=USUAL_ZOOM,
    )
    if subject:
        half = glm.dvec3(*subject.size) / 2
        centre = glm.dvec3(*subject.low) + half
        camera.eye = centre if middle is None else middle
        right, up = look_direction(yaw + 90, 0), look_direction(yaw, pitch + 90)
        wide, high = (
            glm.dot(glm.abs(axis), half) + abs(glm.dot(axis, centre - camera.eye)) for axis in (right, up)
        )
        camera.zoom = max(high, wide / aspect, LEAST_ZOOM) * MARGIN
    return camera


def columns_to_fill(camera: Camera, aspect: float) -> int:
    """The view distance that keeps the haze out of the middle of an isometric picture."""
    depth = 1 / max(abs(sin(radians(camera.pitch))), 0.3)
    return int(camera.zoom * max(aspect, depth) / FOG_START / SIZE) + 2
