"""Light for far columns, whose faces are merged although their light differs a little.

Occlusion makes nearly every face of a tree or a slope unlike the next, so exact merging leaves most alone.
From afar only the sum shows, so a merged quad takes the mean of its faces at each corner.
"""

import numpy as np
from numpy.typing import NDArray

from systems.chunks.meshing.shading import LEVEL_MASK
from systems.core.kernel import helper
from systems.shared.chunks.quads import CORNERS, LIGHT_BITS, OCCLUSION_SHIFT

SLACK, LEAF_SLACK = 26, 64
"""How far the tones in one quad may differ."""
PATCH, ANY_TONE = 2, (1 << 63) - 1
"""Shaded ground is merged in squares this wide, which keep the light at their own corners."""
DAYLIT = 36
"""Quarter levels of sky light."""
STEP = 6
"""The quarter levels of light that one step of occlusion looks like."""


@helper
def tone_of(corners: int) -> int:
    """About how bright a face is, summed over its corners."""
    tone = 0
    for corner in range(4):
        packed = corners >> 16 * corner & 0xFFFF
        tone += (
            (packed & LEVEL_MASK) + (packed >> LIGHT_BITS & LEVEL_MASK) - STEP * (packed >> OCCLUSION_SHIFT)
        )
    return tone


@helper
def mean_corners(faces: NDArray[np.int64]) -> int:
    """Of a rectangle of faces' corners. What is left over of the mean occlusion is taken from the light."""
    result, count = 0, faces.shape[0] * faces.shape[1]
    for corner in range(4):
        sky = block = occlusion = 0
        for v in range(faces.shape[0]):
            for u in range(faces.shape[1]):
                packed = faces[v, u] >> 16 * corner & 0xFFFF
                sky += packed & LEVEL_MASK
                block += packed >> LIGHT_BITS & LEVEL_MASK
                occlusion += packed >> OCCLUSION_SHIFT
        share = (1 - 0.08 * (occlusion % count) / count) / count
        mean = (
            int(sky * share + 0.5)
            | int(block * share + 0.5) << LIGHT_BITS
            | occlusion // count << OCCLUSION_SHIFT
        )
        result |= mean << 16 * corner
    return result


@helper
def outer_corners(faces: NDArray[np.int64]) -> int:
    """The corners of a rectangle of faces, [v, u], as a whole."""
    result = 0
    for corner in range(4):
        along_u, along_v = CORNERS[corner]
        result |= faces[-along_v, -along_u] & 0xFFFF << 16 * corner
    return int(result)
