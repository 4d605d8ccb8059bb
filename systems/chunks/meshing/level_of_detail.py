"""Level of detail (LOD): far columns merge faces whose light differs a little, and so take fewer quads.

Ambient occlusion makes nearly every face of a tree or a slope unlike the next, so exact merging leaves most
of them alone. From afar only a face's overall brightness shows. So a far face is compared by that one number,
its merged light, and a quad takes the mean of its faces at each corner. The shape is never simplified.
"""

import numpy as np
from numpy.typing import NDArray

from systems.chunks.meshing.shading import CORNER_BITS, CORNER_MASK, LEVEL_MASK, corner_of
from systems.core.kernel import helper
from systems.shared.chunks.quads import CORNERS, LIGHT_BITS, OCCLUSION_SHIFT

TOLERANCE = 26
"""How far a face's merged light may be from that of its quad's first face, in quarter levels."""
LEAF_TOLERANCE = 64
"""The same for leaves and other cut-out faces."""
ANY_LIGHT = (1 << 63) - 1
"""A tolerance so wide that light is ignored."""
PATCH_SIZE = 2
"""Unevenly lit ground is merged in squares this many blocks wide, which keep the light of their corners."""
DAYLIGHT_QUARTER_LEVELS = 36
"""Ground with more sky light than this counts as daylit."""
OCCLUSION_QUARTER_LEVELS = 6
"""The loss of light that one step of ambient occlusion looks like."""
OCCLUSION_DIMMING = 0.08
"""The same, as a fraction of the light."""


@helper
def merged_light_of(corners: int) -> int:
    """About how bright a face is: sky and block light, less occlusion, summed over its four corners."""
    total = 0
    for corner in range(4):
        packed = corner_of(corners, corner)
        light = (packed & LEVEL_MASK) + (packed >> LIGHT_BITS & LEVEL_MASK)
        total += light - OCCLUSION_QUARTER_LEVELS * (packed >> OCCLUSION_SHIFT)
    return total


@helper
def mean_corners(faces: NDArray[np.int64]) -> int:
    """The mean of each corner over a rectangle of faces, [v, u], packed as one face's corners are."""
    result = 0
    count = faces.shape[0] * faces.shape[1]
    for corner in range(4):
        sky = block = occlusion = 0
        for v in range(faces.shape[0]):
            for u in range(faces.shape[1]):
                packed = corner_of(faces[v, u], corner)
                sky += packed & LEVEL_MASK
                block += packed >> LIGHT_BITS & LEVEL_MASK
                occlusion += packed >> OCCLUSION_SHIFT
        # Occlusion is stored in whole steps, so the fraction of a step that is left dims the light instead.
        weight = (1 - OCCLUSION_DIMMING * (occlusion % count) / count) / count
        mean_sky = int(sky * weight + 0.5)
        mean_block = int(block * weight + 0.5)
        mean = mean_sky | mean_block << LIGHT_BITS | occlusion // count << OCCLUSION_SHIFT
        result |= mean << CORNER_BITS * corner
    return result


@helper
def outer_corners(faces: NDArray[np.int64]) -> int:
    """The light at the four outer corners of a rectangle of faces, [v, u], packed as one face's is."""
    result = 0
    for corner in range(4):
        along_u, along_v = CORNERS[corner]
        face = faces[-along_v, -along_u]  # An index of 0 is the first face, and -1 is the last.
        result |= face & (CORNER_MASK << CORNER_BITS * corner)
    return int(result)
