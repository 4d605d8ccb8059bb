"""What the meshing kernels need to know of blocks and faces, as arrays."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components import Content
from components.content.states import FLUID_SURFACE, FULL_CUBE, BlockState, Filter
from systems.shared.chunks.block_models import Models
from systems.shared.chunks.faces import WHOLE, Rectangle
from systems.shared.chunks.quads import LAYER_CUTOUT, LAYER_OPAQUE, LAYER_TRANSLUCENT, SLANTED

# Bits of `Tables.traits`.
DRAWN, SOLID_CUBE, CARRIES_LIGHT, OCCLUDES, HIDES_OWN_KIND, HAS_INNER_FACES, FLUID = (
    1 << bit for bit in range(7)
)
# Columns of `Tables.blocks`. A fluid's levels are of one KIND. COVERS is one column for each direction.
FIRST_FACE, END_FACE, KIND, SINKS, COVERS = range(5)
# Columns of `Tables.faces`. AREA is followed by the three other numbers of its rectangle.
DIRECTION, LAYER, FLUSH, MERGES, GLOWS, NEEDS, AREA = range(7)

_LAYERS = {
    "opaque": LAYER_OPAQUE,
    "cutout": LAYER_CUTOUT,
    "leaves": LAYER_CUTOUT,
    "translucent": LAYER_TRANSLUCENT,
}


class Tables(NamedTuple):
    """A neighbour hides a face when the squares that it COVERS include all that the face NEEDS.

    Both are masks of a side cut into 8 x 8 squares.
    """

    traits: NDArray[np.uint8]
    blocks: NDArray[np.int64]
    faces: NDArray[np.int64]
    most_faces: int

    def extends(self, older: "Tables") -> bool:
        """Whether meshes made with `older` are still right."""
        pairs = (self.traits, older.traits), (self.blocks, older.blocks), (self.faces, older.faces)
        return all(np.array_equal(new[: len(old)], old) for new, old in pairs)


def build_tables(content: Content, models: Models) -> Tables:
    blocks = []
    for state, placed in zip(content.states, models.placed, strict=True):
        covers = [0] * 6
        if state.definition.draw == "opaque" and not state.definition.fluid:
            for face in models.faces[placed.start : placed.stop]:
                if face.flush:
                    covers[face.direction] |= _squares(face.area, face.direction, whole_only=True)
        kind = content.block(state.name).id if state.definition.fluid else state.id
        sinks = 16 - max(round(FLUID_SURFACE * 16 * state.depth), 1)
        blocks.append([placed.start, placed.stop, kind, sinks, *covers])
    faces = [
        [
            face.direction,
            _LAYERS[owner.definition.draw],
            face.flush,
            face.direction != SLANTED and face.area == WHOLE and (face.flush or len(owner.boxes) == 1),
            owner.light > 0,
            _squares(face.area, face.direction, whole_only=False) if face.flush else 0,
            *face.area,
        ]
        for face, owner in zip(models.faces, models.owners, strict=True)
    ]
    return Tables(
        np.array([_traits(state) for state in content.states], np.uint8),
        np.array(blocks, np.uint64).view(np.int64),
        np.array(faces, np.uint64).view(np.int64),
        models.most_faces,
    )


def _traits(state: BlockState) -> int:
    block = state.definition
    fills_cell = block.fluid or state.boxes == (FULL_CUBE,)
    return (
        DRAWN * bool(state.boxes)
        | SOLID_CUBE * (state.filter is Filter.OPAQUE)
        | CARRIES_LIGHT * (state.filter <= Filter.DIM)
        | OCCLUDES * ((state.filter is Filter.OPAQUE and not state.light) or block.draw == "leaves")
        | HIDES_OWN_KIND * (fills_cell and block.draw != "leaves")
        | HAS_INNER_FACES * (block.draw == "leaves")
        | FLUID * block.fluid
    )


@cache
def _squares(area: Rectangle, direction: int, whole_only: bool) -> int:
    """The squares that a face touches, or only those that it covers."""
    # Opposite sides have u and v swapped, and their masks must agree.
    u0, v0, u1, v1 = area if direction & 1 else (area[1], area[0], area[3], area[2])
    inward, outward = int(whole_only), int(not whole_only)
    row = sum(1 << u for u in range((u0 + inward) // 2, (u1 + outward) // 2))
    return sum(row << 8 * v for v in range((v0 + inward) // 2, (v1 + outward) // 2))
