"""The arrays that the kernels work on.

Rays are cast in batches, and each stage is a short loop over a whole batch. A batch keeps each of its
fields in an array of its own (a structure of arrays). So a loop that only does arithmetic compiles to SIMD
instructions, which work on four or eight rays at once, and only the loops that look things up go one by one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

BATCH_SIZE = 256
"""In pixels. A batch fits in the CPU's nearest cache, and a pixel's number within it fits in a byte."""
PADDING = 16
"""Arrays that lay a power of two apart would all compete for the same few lines of the cache."""
NOWHERE = -1


def _arrays(**fields: type) -> np.dtype[np.void]:
    return np.dtype([(name, dtype, BATCH_SIZE + PADDING) for name, dtype in fields.items()])


# The rays that are still on their way, packed at the start of each array.
WAVE = _arrays(
    x=np.float32,  # Its direction.
    y=np.float32,
    z=np.float32,
    travelled=np.float32,  # How far it has come.
    cell=np.int32,  # The mirrored cell that it is in.
    box=np.int32,  # The box that it is to leap out of next, as in empty_boxes.py.
    # Where the last leap has brought it.
    distance=np.float32,
    box_index=np.uint32,  # Where to find the cell's box. Modulo `PLACES`, it is the cell's own place.
    side=np.uint32,  # The side by which it came in.
    cell_x=np.float32,  # The point, from 0 to 1 within the cell.
    cell_y=np.float32,
    cell_z=np.float32,
    pixel=np.uint8,
)

# All that is known of each pixel of a batch. Renderers call this a G-buffer.
PIXELS = _arrays(
    # The picture so far.
    red=np.float64,
    green=np.float64,
    blue=np.float64,
    showing=np.float64,  # How much of the next surface shows through those that the ray has passed.
    # Its ray.
    x=np.float32,
    y=np.float32,
    z=np.float32,
    limit=np.float32,  # The distance to a figure, or else to the end of the view.
    medium=np.int32,  # The block that it passes through with nothing to see.
    fluid=np.int32,  # The fluid that it is in.
    resume_distance=np.float32,  # Where it goes on from, behind a translucent surface.
    resume_cell=np.int32,
    resume_box=np.int32,
    # Where the ray has stopped.
    distance=np.float32,
    face=np.int32,  # `NOWHERE` if it reached its limit.
    place=np.int32,
    cell_x=np.float32,
    cell_y=np.float32,
    cell_z=np.float32,
    # The surface there.
    texel=np.uint32,  # Its colour, a byte for each channel, with red the lowest.
    lit_as=np.int32,  # A direction, or `SLANTED`, `GLOWING` or `SKY`.
    opacity=np.float32,
    mirror=np.float32,  # How much of its colour is a reflection.
    sky_light=np.float32,  # These two are from 0 to 15.
    block_light=np.float32,
    occlusion=np.float32,  # The share of light that the blocks beside it leave.
    ambient_share=np.float32,  # These three are its row of `LIGHT_SHARES`.
    sun_share=np.float32,
    torch_share=np.float32,
)
GLOWING, SKY = 7, 8
WORKSPACE = np.dtype([("wave", WAVE), ("pixels", PIXELS)])

# The nearest figure in one pixel of the whole picture.
FIGURE_PIXEL = np.dtype([("texel", np.uint32), ("lit_as", np.uint8), ("light", np.uint8)], align=True)


class Scene(NamedTuple):
    """What there is to see. The first three are the flattened arrays of the grid."""

    blocks: NDArray[np.uint16]
    light: NDArray[np.uint8]
    boxes: NDArray[np.uint8]
    """Those of empty_boxes.py, one octant after another."""
    kinds: NDArray[np.void]
    faces: NDArray[np.void]
    texels: NDArray[np.uint32]
    """These three are the arrays of a `FaceTable`."""
    figure_pixels: NDArray[np.void]
    light_shares: NDArray[np.void]
    cracked_place: int
    """The block that is being dug, or `NOWHERE`."""
    crack_face: int
