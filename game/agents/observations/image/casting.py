"""The kernel that casts a ray through each pixel, and takes each batch of them through its stages."""

import numpy as np
from numpy.typing import NDArray

from components.chunk import AIR
from game.agents.observations.image.ambience import Ambience
from game.agents.observations.image.batch import BATCH_SIZE, NOWHERE, Scene
from game.agents.observations.image.empty_boxes import NO_BOX, PLACES, first_cell, octant_of, place_at
from game.agents.observations.image.shading import shade
from game.agents.observations.image.surfaces import look_up_surfaces
from game.agents.observations.image.tracing import NO_MEDIUM, direction_of, trace
from game.agents.observations.image.vectors import combined, least
from game.agents.observations.image.view import View
from systems.core.kernel import inlined, optional_kernel

MIN_SHOWING = 0.01
"""A ray ends once less than this shows through the glass and the water that it has passed."""


@optional_kernel
def cast_rays(
    scene: Scene,
    view: View,
    ambience: Ambience,
    rays: NDArray[np.float32],
    workspace: NDArray[np.void],
    image: NDArray[np.uint8],
    depth: NDArray[np.float32],
) -> None:
    """Fill in the flattened `image` and `depth`. That starts as `view.distance`, but for the figures.

    `workspace` is one record that has a `WAVE` and `PIXELS`.
    """
    wave, pixels = workspace[0]["wave"], workspace[0]["pixels"]
    for first in range(0, len(depth), BATCH_SIZE):
        count = min(BATCH_SIZE, len(depth) - first)
        _aim(view, ambience.fluid, rays[0][first:], rays[1][first:], rays[2][first:], pixels, count)
        _skip_first_lookup(scene, view, pixels, count)
        batch_image, batch_depth = image[3 * first :], depth[first:]
        for pixel in range(count):
            pixels["limit"][pixel] = batch_depth[pixel]

        # Most rays end at their first surface. Those that meet glass or water go round again.
        going_on = _send_on(pixels, count, wave)
        while going_on:
            trace(scene, view, wave, going_on, pixels)
            look_up_surfaces(scene, view, pixels, count, first)
            shade(ambience, pixels, count)
            going_on = _send_on(pixels, count, wave)

        for pixel in range(count):
            batch_image[3 * pixel] = _byte(pixels["red"][pixel])
            batch_image[3 * pixel + 1] = _byte(pixels["green"][pixel])
            batch_image[3 * pixel + 2] = _byte(pixels["blue"][pixel])
            batch_depth[pixel] = pixels["distance"][pixel]


@inlined
def _aim(
    view: View,
    fluid: int,
    right: NDArray[np.float32],
    up: NDArray[np.float32],
    forward: NDArray[np.float32],
    pixels: np.void,
    count: int,
) -> None:
    """Turn the rays of a batch from the camera's axes to the world's, and put them at the eye."""
    for pixel in range(count):
        direction = combined(view.axes, (right[pixel], up[pixel], forward[pixel]))
        pixels["x"][pixel], pixels["y"][pixel], pixels["z"][pixel] = direction
    for pixel in range(count):
        pixels["red"][pixel] = pixels["green"][pixel] = pixels["blue"][pixel] = 0
        pixels["showing"][pixel] = 1
        pixels["fluid"][pixel], pixels["medium"][pixel] = fluid, NO_MEDIUM if fluid else AIR
        pixels["resume_distance"][pixel], pixels["resume_box"][pixel] = 0, NO_BOX
        pixels["resume_cell"][pixel] = first_cell(view.eye, direction_of(pixels, pixel))


@inlined
def _skip_first_lookup(scene: Scene, view: View, pixels: np.void, count: int) -> None:
    """Nearly always, the eye is inside a cell of air. Then each ray can be given its box at once."""
    x, y, z = view.eye
    place = place_at(view.eye)
    if scene.blocks[place] == AIR and x % 1 and y % 1 and z % 1:
        for pixel in range(count):
            octant = octant_of(direction_of(pixels, pixel))
            pixels["resume_box"][pixel] = scene.boxes[np.uint32(octant * PLACES + place)]


@inlined
def _send_on(pixels: np.void, count: int, wave: np.void) -> int:
    """Put the ray of each pixel that is not finished in the wave, and say how many there are."""
    going_on = 0
    for pixel in range(count):
        if pixels["showing"][pixel] < MIN_SHOWING:
            pixels["showing"][pixel] = 0
            continue
        ray = np.uint8(going_on)
        wave["x"][ray], wave["y"][ray], wave["z"][ray] = direction_of(pixels, pixel)
        wave["travelled"][ray] = pixels["resume_distance"][pixel]
        wave["cell"][ray], wave["box"][ray] = pixels["resume_cell"][pixel], pixels["resume_box"][pixel]
        wave["pixel"][ray] = pixel
        pixels["face"][pixel] = NOWHERE
        going_on += 1
    return going_on


@inlined
def _byte(channel: float) -> np.int32:
    return np.int32(least(channel, 1.0) * 255 + 0.5)
