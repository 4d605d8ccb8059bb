"""The packed forms that meshing writes and rendering reads. Every number here is also a shader `#define`.

A quad is four 32-bit words:

    0  its lowest cell (x, y, z in the column), its size less one along each axis, and a flag
       that splits it along its other diagonal
    1  its face (a row of the face table), and its column's x and z modulo WRAP
    2  the light of corners 0 and 1, 16 bits each: sky and block light in quarter levels, and occlusion
    3  the light of corners 2 and 3

A fluid has no occlusion. In its place, four bits say how many sixteenths the corner sinks.

The face table gives the shader the rest, in four words for each corner of each face:

    0  x, y, z in the cell, ten bits each: STEPS_PER_BLOCK to a block, counted from a block outside it
    1  texture coordinates s and t, a byte each, in sixteenths, then a byte for the axis that each follows
    2  the number of its tile
    3  the direction, and flags
"""

# Word 0.
X_SHIFT, Y_SHIFT, Z_SHIFT = 0, 4, 12
SIZE_SHIFT = 16
FLIP_SHIFT = 28
# Word 1. The shader takes the column nearest to the camera that has this x and z modulo WRAP.
# So a column can be drawn only within WRAP / 2 columns of the camera.
FACE_BITS = 18
WRAP_BITS = 7
WRAP = 1 << WRAP_BITS
# One corner of words 2 and 3.
LIGHT_BITS = 6
OCCLUSION_SHIFT = 2 * LIGHT_BITS
GROUNDED = 15
"""A fluid's corner that is sunk this far, the most that fits, is drawn just above the ground."""

FACE_TABLE_WIDTH = 1024
"""Corners in each row of the table's texture. Any driver has a square this wide, which holds them all."""
POSITION_BITS, STEPS_PER_BLOCK = 10, 320
# Word 3 of the face table. A face's direction is one of the six, or this for a slanted plane.
SLANTED = 6
DIRECTIONS = 7
FLAG_GLOWS, FLAG_SWAYS, FLAG_FLOWS, FLAG_LEAVES = 8, 16, 32, 64
FLAG_PICTURE = 128
"""Its texture's opposite edges do not match, as with a tile of a painting, so they are never blended."""

# A section's quads are grouped by `layer * DIRECTIONS + direction`, so that whole groups can be skipped.
LAYER_OPAQUE, LAYER_LEAVES, LAYER_CUTOUT, LAYER_INNER, LAYER_TRANSLUCENT, LAYER_GLASS = range(6)
"""The inner layer is the faces between leaves, which are drawn only from nearby.
The translucent layer is fluids such as water, and the glass layer is whatever else is translucent."""
GROUPS = 6 * DIRECTIONS

# The two axes that span each direction's faces, ordered so that corners 0 to 3 wind anticlockwise.
U_AXIS = (2, 1, 0, 2, 1, 0)
V_AXIS = (1, 2, 2, 0, 0, 1)
# For each corner, whether it is at the low end (0) or the high end (1) of u and of v.
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))

OCCLUDER_SIZE, OCCLUDERS_ACROSS = 4, 4
"""Blocks along the side of a square with one slab of `ChunkMesh.occluders`, and squares along a column."""

FAR_WRAP_BITS = 14
FAR_WRAP = 1 << FAR_WRAP_BITS
"""The far land's quads know their x and z modulo this. See `systems/rendering/horizon/meshing.py`."""

OVERLAP, FAR_OVERLAP = 0.0005, 0.0004
"""Each opaque quad is grown by this share of its distance, to close the pinholes at T-junctions."""
FAR_WATER_DROP = 0.125
"""The surface of far water is this far below the top of its box."""
