"""The second stage of a batch: looking up the texture and the light of each surface that a ray has met."""

from typing import Any

import numpy as np

from components.chunk import MAX_LIGHT, SKY_SHIFT
from components.voxels.grid import UP
from game.agents.observations.image.batch import GLOWING, NOWHERE, SKY, Scene
from game.agents.observations.image.empty_boxes import place_at
from game.agents.observations.image.face_table import MIP_LEVELS, SOLID_CUBE, TRANSLUCENT
from game.agents.observations.image.intersection import ALPHA_SHIFT, texel_at, uv_of
from game.agents.observations.image.tracing import direction_of, point_in_cell
from game.agents.observations.image.vectors import Vector, along, dot, smooth, vector
from game.agents.observations.image.view import View
from systems.core.kernel import helper, inlined

HALF: Any = np.float32(0.5)
LIGHT_LIFT: Any = np.float32(0.01)
"""A face has the light of the cell that is this many blocks in front of it, and back along the ray."""
SMOOTH_LIGHT_DISTANCE = 12.0
"""Further away, a block is only a few pixels wide, so its whole face has one light."""
CORNER_SHADE = 0.6
"""Ambient occlusion: how much darker a face would be in the middle of a block that stood next to it."""


@helper
def look_up_surfaces(scene: Scene, view: View, pixels: np.void, count: int, first_pixel: int) -> None:
    """Fill in the surface of each pixel that is not finished. The batch starts at `first_pixel`."""
    # The CPU works on several turns of a short loop at once, so two loops are quicker than one long one.
    for pixel in range(count):
        if pixels["showing"][pixel] > 0 and pixels["face"][pixel] != NOWHERE:
            _look_up_texel(scene, view, pixels, pixel)
    eye = np.float32(view.eye[0]), np.float32(view.eye[1]), np.float32(view.eye[2])
    for pixel in range(count):
        if pixels["showing"][pixel] == 0:
            continue
        pixels["opacity"][pixel], pixels["mirror"][pixel], pixels["occlusion"][pixel] = 1, 0, 1
        if pixels["face"][pixel] != NOWHERE:
            _look_up_light(scene, eye, pixels, pixel)
            continue
        pixels["distance"][pixel] = pixels["limit"][pixel]
        if pixels["limit"][pixel] < view.distance:
            figure = scene.figure_pixels[first_pixel + pixel]
            pixels["texel"][pixel] = figure["texel"]
            _set_light(scene, pixels, pixel, figure["lit_as"], figure["light"])
        else:
            pixels["lit_as"][pixel] = SKY


@inlined
def _set_light(scene: Scene, pixels: np.void, pixel: int, lit_as: int, light: int) -> None:
    pixels["lit_as"][pixel] = lit_as
    pixels["sky_light"][pixel], pixels["block_light"][pixel] = light >> SKY_SHIFT, light & MAX_LIGHT
    shares = scene.light_shares[lit_as]
    pixels["ambient_share"][pixel] = shares["ambient"]
    pixels["sun_share"][pixel] = shares["sun"]
    pixels["torch_share"][pixel] = shares["torch"]


@inlined
def _look_up_texel(scene: Scene, view: View, pixels: np.void, pixel: int) -> None:
    face, point = scene.faces[np.uint32(pixels["face"][pixel])], point_in_cell(pixels, pixel)
    texels_across = pixels["distance"][pixel] * np.float32(view.pixel_size) * np.float32(face["side"])
    level = _mip_level(texels_across, abs(dot(direction_of(pixels, pixel), vector(face["plane"]))))
    pixels["texel"][pixel] = texel_at(face, scene.texels, point, level)
    if pixels["place"][pixel] == scene.cracked_place and not face["flows"]:
        u, v = uv_of(face, point)
        crack = texel_at(scene.faces[scene.crack_face], scene.texels, (u, v, HALF), 0)
        pixels["texel"][pixel] = _blended(pixels["texel"][pixel], crack)


@inlined
def _look_up_light(scene: Scene, eye: Any, pixels: np.void, pixel: int) -> None:
    face = scene.faces[np.uint32(pixels["face"][pixel])]
    direction, distance = direction_of(pixels, pixel), pixels["distance"][pixel]
    in_front = along(along(eye, direction, distance - LIGHT_LIFT), vector(face["plane"]), LIGHT_LIFT)
    light = scene.light[place_at(in_front)]
    _set_light(scene, pixels, pixel, GLOWING if face["glows"] else face["lit_as"], light)
    if face["is_whole"] and distance < SMOOTH_LIGHT_DISTANCE:
        u, v = uv_of(face, point_in_cell(pixels, pixel))
        _blend_light(scene, pixels, pixel, light, in_front, vector(face["u"]), u - HALF)
        _blend_light(scene, pixels, pixel, light, in_front, vector(face["v"]), v - HALF)

    if face["draw"] == TRANSLUCENT:
        pixels["opacity"][pixel] = (pixels["texel"][pixel] >> ALPHA_SHIFT) / 255
        if face["flows"] and face["lit_as"] == UP:
            _reflect(pixels, pixel, direction[1])


@inlined
def _mip_level(texels_across: float, cosine: float) -> int:
    """The level at which one texel is about as large as a pixel, which is `texels_across` wide.

    A pixel covers more of a face that it sees at a slant, by 1 / `cosine`.
    """
    level = 0
    for finer in range(MIP_LEVELS - 1):
        level += bool(texels_across * texels_across > cosine * np.float32(2 << 2 * finer))
    return level


@helper
def _blended(under: int, over: int) -> int:
    """One texel, with another laid over it."""
    alpha = over >> ALPHA_SHIFT
    texel = 0
    for shift in (0, 8, 16):
        texel |= ((under >> shift & 255) * (255 - alpha) + (over >> shift & 255) * alpha) // 255 << shift
    return texel


@inlined
def _blend_light(
    scene: Scene,
    pixels: np.void,
    pixel: int,
    own: int,
    point: Vector,
    axis: Vector,
    offset: float,
) -> None:
    """Smooth lighting: blend in the light of the nearer cell along an axis of a face.

    `offset` is how far the point is from the middle of the face.
    """
    place = place_at(along(point, axis, np.copysign(HALF, offset)))
    beside = scene.light[place]
    if beside == 0 and scene.kinds[scene.blocks[place]]["form"] == SOLID_CUBE:
        pixels["occlusion"][pixel] -= CORNER_SHADE * abs(offset)
    elif beside != own:
        pixels["sky_light"][pixel] += (np.int64(beside >> SKY_SHIFT) - (own >> SKY_SHIFT)) * abs(offset)
        pixels["block_light"][pixel] += (np.int64(beside & MAX_LIGHT) - (own & MAX_LIGHT)) * abs(offset)


@inlined
def _reflect(pixels: np.void, pixel: int, rise: float) -> None:
    """The lower the angle that water is seen from, the more it is like a mirror. `rise` is the ray's y."""
    if rise > 0:  # From below, the sky shows only through a round window overhead.
        window = smooth((rise - 0.3) / 0.3)
        pixels["mirror"][pixel], pixels["opacity"][pixel] = 1 - window, 0.9 - 0.68 * window
        return
    mirrored = 0.03 + 0.6 * (1 + rise) ** 3
    reflectance = 0.8 * mirrored * (pixels["sky_light"][pixel] / MAX_LIGHT) ** 2
    opacity = 1 - (1 - pixels["opacity"][pixel]) * (1 - 1.4 * mirrored) * (1 - reflectance)
    pixels["mirror"][pixel], pixels["opacity"][pixel] = reflectance / opacity, opacity
