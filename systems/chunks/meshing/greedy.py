"""The greedy mesher: from a column's blocks and light to as few quads as show the same picture.

For each section, every visible face is shaded. Those that fill the side of their cell are written
on a 16 x 16 sheet for their direction and depth, and then rectangles of equal faces are cut from
each sheet. The others (plants, torches, the sides of slabs) become quads at once.
"""

import numpy as np
from numpy.typing import NDArray

from components import ChunkMesh
from components.voxels.grid import ALL_SIDES, SECTIONS, SIZE, UP, ColumnKey
from systems.chunks.meshing.fluid_surface import sink
from systems.chunks.meshing.level_of_detail import (
    ANY_TONE,
    DAYLIT,
    LEAF_SLACK,
    PATCH,
    SLACK,
    mean_corners,
    outer_corners,
    tone_of,
)
from systems.chunks.meshing.occlusion_graph import find_exits
from systems.chunks.meshing.padded import (
    IDS,
    OFFSETS,
    PADDED_CELLS,
    TRAITS,
    Padded,
    fill_padded,
    padded_index,
)
from systems.chunks.meshing.shading import LEVEL_MASK, shade, splits_other_way
from systems.chunks.meshing.tables import (
    COVERS,
    DIRECTION,
    DRAWN,
    END_FACE,
    FIRST_FACE,
    FLUID,
    FLUSH,
    HAS_INNER_FACES,
    HIDES_OWN_KIND,
    KIND,
    LAYER,
    MERGES,
    NEEDS,
    SOLID_CUBE,
    Tables,
)
from systems.core.kernel import helper, kernel, scratch
from systems.shared.chunks.quads import (
    DIRECTIONS,
    FACE_BITS,
    FLIP_SHIFT,
    GROUPS,
    LAYER_CUTOUT,
    LAYER_INNER,
    LAYER_OPAQUE,
    SIZE_SHIFT,
    U_AXIS,
    V_AXIS,
    WRAP,
    WRAP_BITS,
    X_SHIFT,
    Y_SHIFT,
    Z_SHIFT,
)

Numbers = NDArray[np.int64]
SHIFTS = (X_SHIFT, Y_SHIFT, Z_SHIFT)
# A label is `face * GROUPS + group + 1`, so that 0 is no face. A found quad is three numbers:
PLACE, LABEL, LIGHT, TONE = range(4)
# A sheet is [v, u, LABEL, LIGHT or TONE]. The PLACE of its first cell counts the faces on it.
# A face that may merge only with its exact like has its LIGHT for its TONE.
# Cutting takes every face off a sheet, so each section finds the sheets blank.
SHEETS = (6, SIZE, SIZE, SIZE, 4)


def mesh_column(
    key: ColumnKey,
    blocks: NDArray[np.uint16],
    light: NDArray[np.uint8],
    sections: int,
    tables: Tables,
    fine: bool,
) -> ChunkMesh:
    """Mesh the lowest `sections` of the middle of nine columns, which are indexed [column, y, z, x].

    A mesh that is not `fine` is for seeing from afar: it has no faces between leaves, and merges more.
    """
    most = SIZE**3 * tables.most_faces
    quads = scratch("quads", (most * SECTIONS, 4), np.uint32)
    starts, exits = np.zeros(SECTIONS * GROUPS + 1, np.int32), np.full((SECTIONS, 6), ALL_SIDES, np.uint8)
    column = (key[0] % WRAP | key[1] % WRAP << WRAP_BITS) << FACE_BITS
    work = (
        scratch("padded", (5, PADDED_CELLS), np.int32),
        scratch("sheets", SHEETS, np.int64),
        scratch("found", (most, 3), np.int64),
    )
    _mesh(blocks, light, sections, column, fine, tables, work, quads, starts, exits)
    return ChunkMesh(quads[: starts[-1]].copy(), starts, exits)


@helper
def _label(padded: Padded, cell: int, face: int, tables: Tables) -> int:
    """A face's label, or 0 if its neighbour hides it."""
    direction, layer = tables.faces[face, DIRECTION], tables.faces[face, LAYER]
    if tables.faces[face, FLUSH] or padded[TRAITS, cell] & FLUID:
        near = cell + OFFSETS[direction]
        block, beside = padded[IDS, cell], padded[IDS, near]
        covered = not tables.faces[face, NEEDS] & ~tables.blocks[beside, COVERS + (direction ^ 1)]
        if covered and tables.faces[face, FLUSH]:
            return 0
        if (
            padded[TRAITS, cell] & HIDES_OWN_KIND
            and tables.blocks[beside, KIND] == tables.blocks[block, KIND]
        ):
            return 0
        if padded[TRAITS, cell] & padded[TRAITS, near] & HAS_INNER_FACES:
            layer = LAYER_INNER
    return int(face * GROUPS + layer * DIRECTIONS + direction + 1)


@helper
def _find_faces(padded: Padded, tables: Tables, fine: bool, sheets: Numbers, found: Numbers) -> int:
    """Put each visible face on a sheet or in `found`. Returns how many are in `found`."""
    count, traits = 0, padded[TRAITS]
    for index in range(SIZE**3):
        at = (index & 15, index >> 8, index >> 4 & 15)
        cell = padded_index(at[0], at[1], at[2])
        walled_in = traits[np.uint64(cell)]
        if not walled_in & DRAWN:
            continue
        for side in range(6):
            walled_in &= traits[np.uint64(cell + OFFSETS[side])]
        if walled_in & SOLID_CUBE or (walled_in & HAS_INNER_FACES and not fine):
            continue
        block = padded[IDS, cell]
        for face in range(tables.blocks[block, FIRST_FACE], tables.blocks[block, END_FACE]):
            label = _label(padded, cell, face, tables)
            layer = (label - 1) % GROUPS // DIRECTIONS
            if not label or (layer == LAYER_INNER and not fine):
                continue
            corners = shade(padded, cell, tables.faces, face)
            if traits[cell] & FLUID:
                corners = sink(padded, cell, tables, face, corners)
            if tables.faces[face, MERGES]:
                direction = tables.faces[face, DIRECTION]
                depth, u, v = at[direction >> 1], at[U_AXIS[direction]], at[V_AXIS[direction]]
                sheets[direction, depth, v, u, LABEL], sheets[direction, depth, v, u, LIGHT] = label, corners
                sheets[direction, depth, 0, 0, PLACE] += 1
                # Daylit ground is never averaged, because a shadow's soft edge shows from any distance.
                ground = direction == UP and layer == LAYER_OPAQUE and corners & LEVEL_MASK > DAYLIT
                tone = corners if fine or ground or traits[cell] & FLUID else tone_of(corners)
                sheets[direction, depth, v, u, TONE] = tone
            else:
                found[count, PLACE] = at[0] << X_SHIFT | at[1] << Y_SHIFT | at[2] << Z_SHIFT
                found[count, LABEL], found[count, LIGHT] = label, corners
                count += 1
    return count


@helper
def _run(sheet: Numbers, v: int, u: int, longest: int, label: int, tone: int, slack: int) -> int:
    """How many faces in a row, from u on, have this label and are near enough to this tone."""
    length = 0
    while length < longest and sheet[v, u + length, LABEL] == label:
        if not tone - slack <= sheet[v, u + length, TONE] <= tone + slack:
            break
        length += 1
    return length


@helper
def _cut_rectangles(
    sheet: Numbers, direction: int, depth: int, fine: bool, found: Numbers, count: int
) -> int:
    """Move a sheet's faces to `found`, each rectangle as wide as it can be and then as tall."""
    u_axis, v_axis = U_AXIS[direction], V_AXIS[direction]
    for index in range(SIZE * SIZE):
        v, u = index >> 4, index & 15
        label = sheet[v, u, LABEL]
        if not label:
            continue
        corners, tone = sheet[v, u, LIGHT], sheet[v, u, TONE]
        # Stretching a quad stretches its light, so an exact one may grow only the way that its light is even.
        c0, c1, c2, c3 = (
            corners & 0xFFFF,
            corners >> 16 & 0xFFFF,
            corners >> 32 & 0xFFFF,
            corners >> 48 & 0xFFFF,
        )
        layer = (label - 1) % GROUPS // DIRECTIONS
        leafy, coarse_ground = layer == LAYER_CUTOUT, layer == LAYER_OPAQUE and direction == UP and not fine
        slack = 0 if tone == corners else LEAF_SLACK if leafy else SLACK
        width = _run(sheet, v, u, SIZE - u, label, tone, slack) if slack or (c0 == c1 and c2 == c3) else 1
        height, tallest = 1, SIZE - v if slack or (c0 == c3 and c1 == c2) else 1
        while height < tallest and _run(sheet, v + height, u, width, label, tone, slack) == width:
            height += 1
        if slack and width * height > 1:
            corners = mean_corners(sheet[v : v + height, u : u + width, LIGHT])
        elif coarse_ground and not slack and width * height <= PATCH:
            width = _run(sheet, v, u, PATCH - u % PATCH, label, 0, ANY_TONE)
            height = 1
            while (v + height) % PATCH and _run(sheet, v + height, u, width, label, 0, ANY_TONE) == width:
                height += 1
            corners = outer_corners(sheet[v : v + height, u : u + width, LIGHT])
        for row in range(v, v + height):
            for taken in range(u, u + width):
                sheet[row, taken, LABEL] = 0
        place = depth << SHIFTS[direction >> 1] | u << SHIFTS[u_axis] | v << SHIFTS[v_axis]
        size = (width - 1) << 4 * u_axis | (height - 1) << 4 * v_axis
        found[count, PLACE], found[count, LABEL], found[count, LIGHT] = (
            place | size << SIZE_SHIFT,
            label,
            corners,
        )
        count += 1
    sheet[0, 0, PLACE] = 0
    return count


@helper
def _pack(
    found: Numbers, section: int, column: int, starts: NDArray[np.int32], quads: NDArray[np.uint32]
) -> None:
    """Append a section's quads in group order, by a counting sort. `starts` begins at its first group."""
    for index in range(len(found)):
        starts[(found[index, LABEL] - 1) % GROUPS + 1] += 1
    # Each group's count becomes its start, kept one place along, where filling moves it on to its end.
    total = starts[0]
    for group in range(GROUPS):
        starts[group + 1], total = total, total + starts[group + 1]
    for index in range(len(found)):
        label, corners = found[index, LABEL] - 1, found[index, LIGHT]
        quad = starts[label % GROUPS + 1]
        starts[label % GROUPS + 1] += 1
        quads[quad, 0] = (
            found[index, PLACE] | section * SIZE << Y_SHIFT | splits_other_way(corners) << FLIP_SHIFT
        )
        quads[quad, 1] = label // GROUPS | column
        quads[quad, 2], quads[quad, 3] = corners & 0xFFFFFFFF, corners >> 32 & 0xFFFFFFFF


@kernel
def _mesh(
    blocks: NDArray[np.uint16],
    light: NDArray[np.uint8],
    sections: int,
    column: int,
    fine: bool,
    tables: Tables,
    work: tuple[Padded, Numbers, Numbers],
    quads: NDArray[np.uint32],
    starts: NDArray[np.int32],
    exits: NDArray[np.uint8],
) -> None:
    padded, sheets, found = work
    for section in range(SECTIONS):
        count = 0
        if section < sections:
            fill_padded(padded, section, blocks, light, tables.traits)
            find_exits(padded, exits[section], padded[3], padded[4])
            count = _find_faces(padded, tables, fine, sheets, found)
            for direction in range(6):
                for depth in range(SIZE):
                    if sheets[direction, depth, 0, 0, PLACE]:
                        count = _cut_rectangles(
                            sheets[direction, depth], direction, depth, fine, found, count
                        )
        _pack(found[:count], section, column, starts[section * GROUPS :], quads)
