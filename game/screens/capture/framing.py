"""Placing the camera for a screenshot, and fitting an isometric one to a build."""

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

MARGIN = 1.12
"""The picture is this many times as large as the blocks in it."""
MIN_ZOOM, DEFAULT_ZOOM = 2.0, 18.0
"""Blocks from the middle of an isometric picture to its top."""
DEFAULT_YAW = -45.0
"""From the south-east, which the sun lights for most of the day."""
DEFAULT_YAW_BIAS = 1.5
"""Another corner is chosen only if it shows this many times as many blocks."""
MIN_PITCH_SINE = 0.3
"""The sine of the shallowest pitch at which the ground is what lies behind the subject."""
Points = NDArray[np.float64]
"""Rows of x, y and z."""


def framed_camera(
    world: World,
    view: View,
    at: glm.dvec3 | None,
    look: tuple[float, float] | None,
    subject: CellBox | None,
    aspect: float,
) -> Camera:
    """A camera at `at`, with `look` as its yaw and pitch. Whatever is not given is as the player has it.

    An isometric camera is instead aimed and zoomed to show all of the blocks in `subject`, if there is one.
    """
    camera = _first_player_camera(world)
    if at is not None:
        camera.eye = at
    if view is not View.ISOMETRIC:
        if look:
            camera.yaw, camera.pitch = look
        return camera

    yaw, pitch = look or (DEFAULT_YAW, ISOMETRIC_PITCH)
    camera = Camera(view=view, eye=camera.eye, yaw=yaw, pitch=pitch, zoom=DEFAULT_ZOOM)
    if subject:
        blocks = _top_and_bottom_blocks(world, subject)
        if not look:
            camera.yaw = _best_yaw(blocks)
        _zoom_to_fit(camera, blocks, aspect, may_move=at is None)
    return camera


def columns_to_fill(camera: Camera, aspect: float) -> int:
    """The view distance, in columns, that keeps the fog out of an isometric picture."""
    # The shallower the pitch, the more ground the picture's height covers.
    foreshortening = 1 / max(abs(sin(radians(camera.pitch))), MIN_PITCH_SINE)
    blocks_to_corner = camera.zoom * hypot(aspect, foreshortening)
    return int(blocks_to_corner / FOG_START / SIZE) + 1


def _first_player_camera(world: World) -> Camera:
    """From the first player's eyes, or those of someone standing at the spawn point."""
    if (player := first_player()) is None:
        return Camera(eye=world.spawn_point + glm.dvec3(0, Body().eye_height, 0))
    intent = esper.component_for_entity(player, Intent)
    return Camera(eye=eye_of(player), yaw=intent.yaw, pitch=intent.pitch)


def _top_and_bottom_blocks(world: World, box: CellBox) -> Points:
    """The middles of the lowest and highest block at each x and z. A box of air counts as full."""
    region = world.blocks.read(*box)
    filled = np.array([name != "air" for name in region.palette])[region.cells]
    if not filled.any():
        filled[:] = True
    x, z = np.nonzero(filled.any(axis=1))
    lowest = filled.argmax(axis=1)
    highest = box.size[1] - 1 - filled[:, ::-1].argmax(axis=1)
    cells = np.vstack([np.column_stack([x, y[x, z], z]) for y in (lowest, highest)])
    return np.asarray(cells + box.low + 0.5)


def _best_yaw(blocks: Points) -> float:
    """The default corner to look from, unless the blocks hide one another from there."""

    def score(yaw: float) -> float:
        # Slide each block along the diagonal line of sight to y = 0. Those that hide one another meet.
        diagonal = np.sign(look_direction(yaw, ISOMETRIC_PITCH).to_list())
        x, _, z = (blocks + blocks[:, 1:2] * diagonal).T
        visible = len(np.unique(x + 1j * z))  # As complex numbers, pairs can be compared quickly.
        return visible * DEFAULT_YAW_BIAS if yaw == DEFAULT_YAW else visible

    return max((DEFAULT_YAW + turn for turn in (0, 90, -90, 180)), key=score)


def _zoom_to_fit(camera: Camera, blocks: Points, aspect: float, may_move: bool) -> None:
    """Zoom an isometric camera out until all of the blocks show, and centre it on them if it `may_move`."""
    right = look_direction(camera.yaw + 90, 0)
    up = look_direction(camera.yaw, camera.pitch + 90)
    forward = look_direction(camera.yaw, camera.pitch)
    axes = np.array([right.to_list(), up.to_list(), forward.to_list()])
    # The blocks' bounding box, measured along the camera's axes.
    middles = blocks @ axes.T
    half_block = abs(axes).sum(axis=1) / 2
    low = middles.min(axis=0) - half_block
    high = middles.max(axis=0) + half_block
    if may_move:
        middle = (low + high) / 2 @ axes
        if forward.y < -MIN_PITCH_SINE:
            # Fog is measured from the eye, so the eye goes on along its line of sight to the ground.
            middle += axes[2] * (blocks[:, 1].min() - middle[1]) / forward.y
        camera.eye = glm.dvec3(*middle)
    eye = axes @ camera.eye.to_list()
    half_width, half_height, _ = np.maximum(high - eye, eye - low).tolist()
    camera.zoom = max(half_height, half_width / aspect, MIN_ZOOM) * MARGIN
