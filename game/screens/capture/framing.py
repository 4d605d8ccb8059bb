"""Where the camera goes for a picture."""

from math import hypot, radians, sin

import esper
import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from components import Body, Camera, Intent, View
from components.entities.intent import look_direction
from components.players.player import ISOMETRIC_PITCH
from components.voxels.grid import SIZE
from game.editing.boxes import CellBox
from systems import World, eye_of
from systems.actions.players import first_player
from systems.rendering.frame import FOG_START

MARGIN, LEAST_ZOOM, USUAL_ZOOM = 1.12, 2.0, 18.0
YAW = -45.0
"""From the south-east, which the sun lights for most of the day."""
MUCH_MORE = 1.5
"""Another corner is chosen only if it shows this many times as much."""
SHALLOW = 0.3
"""The sine of the least pitch at which the ground is a backdrop."""
Points = NDArray[np.float64]
"""Rows of x, y and z."""


def _players_view(world: World) -> Camera:
    """From the first player's eyes, or those of someone standing at the spawn point."""
    if (player := first_player()) is None:
        return Camera(eye=world.spawn_point + glm.dvec3(0, Body().eye_height, 0))
    intent = esper.component_for_entity(player, Intent)
    return Camera(eye=eye_of(player), yaw=intent.yaw, pitch=intent.pitch)


def framed_camera(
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
        yaw, pitch = look or (YAW, ISOMETRIC_PITCH)
        camera = Camera(
            view=view, eye=camera.eye if at is None else at, yaw=yaw, pitch=pitch, zoom=USUAL_ZOOM
        )
        if subject:
            blocks = _outermost(world, subject)
            camera.yaw = yaw if look else _best_yaw(blocks)
            _frame(camera, blocks, aspect, may_move=at is None)
        return camera
    camera.eye = camera.eye if at is None else at
    camera.yaw, camera.pitch = look or (camera.yaw, camera.pitch)
    return camera


def _outermost(world: World, box: CellBox) -> Points:
    """The middles of the lowest and highest block over each x and z. For a box of air, of its own cells."""
    region = world.blocks.read(*box)
    filled = np.array([name != "air" for name in region.palette])[region.cells]
    filled |= not filled.any()
    x, z = np.nonzero(filled.any(axis=1))
    heights = filled.argmax(axis=1), box.size[1] - 1 - filled[:, ::-1].argmax(axis=1)
    return np.asarray(np.vstack([np.column_stack([x, y[x, z], z]) for y in heights]) + box.low + 0.5)


def _best_yaw(blocks: Points) -> float:
    """The usual corner, unless the blocks hide one another from there."""

    def showing(yaw: float) -> float:
        # Blocks on one diagonal line of sight slide along it to the same spot on the floor.
        sight = np.sign(look_direction(yaw, ISOMETRIC_PITCH).to_list())
        x, _, z = (blocks + blocks[:, 1:2] * sight).T
        return len(np.unique(x + 1j * z)) * (MUCH_MORE if yaw == YAW else 1)

    return max((YAW, YAW + 90, YAW - 90, YAW + 180), key=showing)


def _frame(camera: Camera, blocks: Points, aspect: float, may_move: bool) -> None:
    """Draw an isometric camera back until all of the blocks show."""
    turns = ((90, 0), (0, camera.pitch + 90), (0, camera.pitch))
    axes = np.array([look_direction(camera.yaw + yaw, pitch).to_list() for yaw, pitch in turns])
    seen, reach = blocks @ axes.T, abs(axes).sum(axis=1) / 2
    low, high = seen.min(axis=0) - reach, seen.max(axis=0) + reach
    if may_move:
        middle, ahead = (low + high) / 2 @ axes, axes[2]
        if ahead[1] < -SHALLOW:
            # Haze is measured from the eye, so it goes on along its line of sight to the ground.
            middle += ahead * (blocks[:, 1].min() - middle[1]) / ahead[1]
        camera.eye = glm.dvec3(*middle)
    eye = axes @ camera.eye.to_list()
    wide, tall, _ = np.maximum(high - eye, eye - low).tolist()
    camera.zoom = max(tall, wide / aspect, LEAST_ZOOM) * MARGIN


def columns_to_fill(camera: Camera, aspect: float) -> int:
    """The view distance that keeps the haze out of an isometric picture."""
    depth = 1 / max(abs(sin(radians(camera.pitch))), SHALLOW)
    return int(camera.zoom * hypot(aspect, depth) / FOG_START / SIZE) + 1
