"""Greedy meshing: from a column's blocks and light to as few quads as show the same picture.

A quad for each face of each block would be far too many, so for each 16 x 16 x 16 section:

1. Faces that a neighbour hides are dropped, and the visible ones are shaded.
2. A face that fills the side of its cell is written on a mask: a 16 x 16 grid for its direction and depth.
   Other faces (plants, torches, the sides of slabs) become quads at once.
3. Each mask is covered greedily with rectangles of like faces, and each rectangle becomes one quad.
4. The quads are sorted into groups by layer and direction, and packed as `quads.py` lays them out.

Faces are alike if they have the same face key, and their merged light differs by no more than a tolerance.
The face key is `face * GROUPS + group + 1`, so that 0 means no face. In full detail the merged light is just
the four packed corners, and the tolerance is 0. `level_of_detail.py` has the looser rule for far columns.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components import ChunkMesh
from components.chunk import AIR
from components.voxels.grid import ALL_SIDES, SECTIONS, SIZE, UP, ColumnKey
from systems.chunks.meshing.fluid_surface import lower_corners
from systems.chunks.meshing.level_of_detail import (
    ANY_LIGHT,
    DAYLIGHT_QUARTER_LEVELS,
    LEAF_TOLERANCE,
    PATCH_SIZE,
    TOLERANCE,
    mean_corners,
    merged_light_of,
    outer_corners,
)
from systems.chunks.meshing.occluders import RUN_START, extend_occluders
from systems.chunks.meshing.occlusion_graph import build_occlusion_graph
from systems.chunks.meshing.padded import (
    DRAWN_BITS,
    IDS,
    OFFSETS,
    PADDED_CELLS,
    PADDED_ROWS,
    PADDED_SIZE,
    SOLID_BITS,
    TRAITS,
    WHOLE_LINE,
    Padded,
    fill_padded,
    line_index,
    padded_index,
)
from systems.chunks.meshing.shading import LEVEL_MASK, corner_of, flips_diagonal, shade
from systems.chunks.meshing.tables import (
    COVERS,
    DIRECTION,
    END_FACE,
    FIRST_FACE,
    FLOWS,
    FLUID_KIND,
    FLUSH,
    GLASS,
    GLAZES,
    HAS_INNER_FACES,
    HIDES_OWN_KIND,
    KIND,
    LAYER,
    MERGES,
    NEEDS,
    UNBUILT,
    LazyTables,
    MeshTables,
)
from systems.core.kernel import helper, inlined, kernel, scratch
from systems.shared.chunks.quads import (
    DIRECTIONS,
    FACE_BITS,
    FLIP_SHIFT,
    GROUPS,
    LAYER_CUTOUT,
    LAYER_GLASS,
    LAYER_INNER,
    LAYER_LEAVES,
    LAYER_OPAQUE,
    LAYER_TRANSLUCENT,
    OCCLUDERS_ACROSS,
    SIZE_SHIFT,
    U_AXIS,
    V_AXIS,
    WRAP,
    WRAP_BITS,
    X_SHIFT,
    Y_SHIFT,
    Z_SHIFT,
)

Int64s = NDArray[np.int64]
AXIS_SHIFTS = (X_SHIFT, Y_SHIFT, Z_SHIFT)
WORD_MASK = 0xFFFFFFFF

# `found` is [quad, field], for one section's quads before they are sorted.
FACE_KEY, LIGHT, PLACE = range(3)
MERGED_LIGHT = PLACE  # On a mask, a face's place is its index, so that field has another use.


class Masks(NamedTuple):
    """Merging takes every face off a mask, so each section finds the masks blank."""

    cells: Int64s
    """[direction, depth, v, u, field]."""
    filled: NDArray[np.uint16]
    """[direction, depth, v]: a bit for each u that has a face. Most rows have none, and are never read."""


def mesh_column(
    key: ColumnKey,
    blocks: NDArray[np.uint16],
    light: NDArray[np.uint8],
    sections: int,
    lazy_tables: LazyTables,
    full_detail: bool,
) -> ChunkMesh:
    """Mesh the lowest `sections` of the middle of nine columns, which are indexed [column, y, z, x].

    Without `full_detail` the mesh is for seeing from afar: it has no faces between leaves, and merges more.
    """
    mesh = mesh_with_tables(key, blocks, light, sections, lazy_tables.tables, full_detail)
    if mesh is None:
        mesh = mesh_with_tables(key, blocks, light, sections, lazy_tables.for_blocks(blocks), full_detail)
    assert mesh is not None
    return mesh


def mesh_with_tables(
    key: ColumnKey,
    blocks: NDArray[np.uint16],
    light: NDArray[np.uint8],
    sections: int,
    tables: MeshTables,
    full_detail: bool,
) -> ChunkMesh | None:
    """As `mesh_column`, but None if the tables lack the rows of some block."""
    max_section_quads = SIZE**3 * tables.max_faces
    quads = scratch("quads", (max_section_quads * SECTIONS, 4), np.uint32)
    starts = np.zeros(SECTIONS * GROUPS + 1, np.int32)
    exits = np.full((SECTIONS, 6), ALL_SIDES, np.uint8)
    column_bits = (key[0] % WRAP | key[1] % WRAP << WRAP_BITS) << FACE_BITS
    work = (
        scratch("padded", (PADDED_ROWS, PADDED_CELLS), np.int32),
        Masks(scratch("masks", (6, SIZE, SIZE, SIZE, 3), np.int64), np.zeros((6, SIZE, SIZE), np.uint16)),
        scratch("found", (max_section_quads, 3), np.int64),
    )
    slabs = np.zeros((OCCLUDERS_ACROSS, OCCLUDERS_ACROSS, RUN_START + 1), np.int16)
    if not _mesh(
        blocks, light, sections, column_bits, full_detail, tables, work, quads, starts, exits, slabs
    ):
        return None
    return ChunkMesh(quads[: starts[-1]].copy(), starts, exits, slabs[..., :RUN_START])


@inlined
def _face_key(padded: Padded, cell: int, face: int, tables: MeshTables) -> int:
    """The key of a face of the block at `cell`, or 0 if the neighbouring block hides the face."""
    direction, layer = tables.faces[face, DIRECTION], tables.faces[face, LAYER]
    if tables.faces[face, FLUSH] or tables.faces[face, FLOWS]:
        near = cell + OFFSETS[direction]
        block, neighbour = padded[IDS, cell], padded[IDS, near]
        covered = not tables.faces[face, NEEDS] & ~tables.blocks[neighbour, COVERS + (direction ^ 1)]
        if covered and tables.faces[face, FLUSH]:
            return 0
        if tables.faces[face, FLOWS]:
            if tables.blocks[neighbour, FLUID_KIND] == tables.blocks[block, FLUID_KIND]:
                return 0
        elif tables.blocks[neighbour, KIND] == tables.blocks[block, KIND]:
            glazed = not tables.faces[face, NEEDS] & ~tables.blocks[neighbour, GLAZES + (direction ^ 1)]
            if padded[TRAITS, cell] & HIDES_OWN_KIND or (layer == LAYER_GLASS and glazed):
                return 0
        if padded[TRAITS, cell] & padded[TRAITS, near] & HAS_INNER_FACES:
            layer = LAYER_INNER
    return int(face * GROUPS + layer * DIRECTIONS + direction + 1)


@helper
def _group_of(face_key: int) -> int:
    return (face_key - 1) % GROUPS


@helper
def _exposed_cells(padded: Padded, y: int, z: int) -> int:
    """A bit for each cell of a line that has faces, and is not a solid cube among six others."""
    line = line_index(y, z)
    solid = padded[SOLID_BITS]
    buried = solid[line] & solid[line] << 1 & solid[line] >> 1
    buried &= solid[line - 1] & solid[line + 1] & solid[line - PADDED_SIZE] & solid[line + PADDED_SIZE]
    return int((padded[DRAWN_BITS, line] & ~buried) >> 1 & WHOLE_LINE)


@helper
def _is_among_its_own(padded: Padded, cell: int) -> bool:
    """Whether a block's six neighbours all have its id."""
    differences = 0
    for offset in OFFSETS:
        differences |= padded[IDS, np.uint64(cell)] ^ padded[IDS, np.uint64(cell + offset)]
    return not differences


@helper
def _find_faces(
    padded: Padded, tables: MeshTables, full_detail: bool, sorts: bool, masks: Masks, found: Int64s
) -> int:
    """Put each visible face on a mask, or in `found` if it cannot merge. Returns how many are in `found`.

    With `sorts`, translucent faces are not merged, so that they can be sorted by depth.
    """
    count = 0
    faceless = AIR  # A block, such as water, that has been found to show nothing among its own kind.
    for line in range(SIZE * SIZE):
        y, z = line >> 4, line & 15
        exposed = _exposed_cells(padded, y, z)
        for x in range(SIZE if exposed else 0):
            if not exposed >> x & 1:
                continue
            cell = padded_index(x, y, z)
            block = padded[IDS, cell]
            is_among_its_own = _is_among_its_own(padded, cell)
            if is_among_its_own and block == faceless:
                continue
            has_faces = False
            for face in range(tables.blocks[block, FIRST_FACE], tables.blocks[block, END_FACE]):
                face_key = _face_key(padded, cell, face, tables)
                if not face_key:
                    continue
                layer = _group_of(face_key) // DIRECTIONS
                if layer == LAYER_INNER and not full_detail:
                    continue
                has_faces = True
                corners = shade(padded, cell, tables.faces, face)
                flows = tables.faces[face, FLOWS] != 0
                if flows:
                    corners = lower_corners(padded, cell, tables, face, corners)
                if tables.faces[face, MERGES] and not (sorts and layer >= LAYER_TRANSLUCENT):
                    _put_on_mask(masks, (x, y, z), face_key, corners, exact=full_detail or flows)
                else:
                    found[count, PLACE] = x << X_SHIFT | y << Y_SHIFT | z << Z_SHIFT
                    found[count, FACE_KEY] = face_key
                    found[count, LIGHT] = corners
                    count += 1
            if is_among_its_own and not has_faces:
                faceless = block
    return count


@inlined
def _put_on_mask(masks: Masks, xyz: tuple[int, int, int], face_key: int, corners: int, exact: bool) -> None:
    """Unless the face is `exact`, it may merge with those whose light is only nearly alike."""
    layer, direction = divmod(_group_of(face_key), DIRECTIONS)
    depth, u, v = xyz[direction >> 1], xyz[U_AXIS[direction]], xyz[V_AXIS[direction]]
    # Daylit ground is never averaged, because a shadow's soft edge shows from any distance.
    exact |= direction == UP and layer == LAYER_OPAQUE and corners & LEVEL_MASK > DAYLIGHT_QUARTER_LEVELS
    masks.cells[direction, depth, v, u, FACE_KEY] = face_key
    masks.cells[direction, depth, v, u, LIGHT] = corners
    masks.cells[direction, depth, v, u, MERGED_LIGHT] = corners if exact else merged_light_of(corners)
    masks.filled[direction, depth, v] |= 1 << u


@helper
def _run_length(mask: Int64s, v: int, u: int, longest: int, face_key: int, light: int, tolerance: int) -> int:
    """How many faces in row v, from u on, have this key, and a merged light within `tolerance` of `light`."""
    length = 0
    while length < longest and mask[v, u + length, FACE_KEY] == face_key:
        if not light - tolerance <= mask[v, u + length, MERGED_LIGHT] <= light + tolerance:
            break
        length += 1
    return length


@inlined
def _merge_row(masks: Masks, row: tuple[int, int, int], full_detail: bool, found: Int64s, count: int) -> int:
    """Move the faces in one row of a mask to `found` as rectangles, each as wide as can be and then as tall.

    `count` is how many quads `found` already holds. Returns how many it holds afterwards.
    """
    direction, depth, v = row
    mask, filled = masks.cells[direction, depth], masks.filled[direction, depth]
    u_axis, v_axis = U_AXIS[direction], V_AXIS[direction]
    for u in range(SIZE):
        if not filled[v] >> u & 1:
            continue
        face_key = mask[v, u, FACE_KEY]
        corners = mask[v, u, LIGHT]
        merged_light = mask[v, u, MERGED_LIGHT]
        layer = _group_of(face_key) // DIRECTIONS
        if merged_light == corners:
            tolerance = 0
        elif layer in (LAYER_LEAVES, LAYER_CUTOUT):
            tolerance = LEAF_TOLERANCE
        else:
            tolerance = TOLERANCE

        # Stretching a quad stretches its light, so an exact one may grow only the way that its light is even.
        c0, c1 = corner_of(corners, 0), corner_of(corners, 1)
        c2, c3 = corner_of(corners, 2), corner_of(corners, 3)
        width = height = 1
        if tolerance or (c0 == c1 and c2 == c3):
            width = _run_length(mask, v, u, SIZE - u, face_key, merged_light, tolerance)
        if tolerance or (c0 == c3 and c1 == c2):
            while v + height < SIZE:
                if _run_length(mask, v + height, u, width, face_key, merged_light, tolerance) < width:
                    break
                height += 1

        far_ground = layer == LAYER_OPAQUE and direction == UP and not full_detail
        if tolerance and width * height > 1:
            corners = mean_corners(mask[v : v + height, u : u + width, LIGHT])
        elif far_ground and not tolerance and width * height <= PATCH_SIZE:
            # Uneven light has kept this quad small, so it takes the rest of its patch whatever the light.
            width = _run_length(mask, v, u, PATCH_SIZE - u % PATCH_SIZE, face_key, 0, ANY_LIGHT)
            height = 1
            while (v + height) % PATCH_SIZE:
                if _run_length(mask, v + height, u, width, face_key, 0, ANY_LIGHT) < width:
                    break
                height += 1
            corners = outer_corners(mask[v : v + height, u : u + width, LIGHT])

        for taken_v in range(v, v + height):
            filled[taken_v] &= ~((1 << width) - 1 << u)
            for taken_u in range(u, u + width):
                mask[taken_v, taken_u, FACE_KEY] = 0
        place = depth << AXIS_SHIFTS[direction >> 1] | u << AXIS_SHIFTS[u_axis] | v << AXIS_SHIFTS[v_axis]
        size = (width - 1) << 4 * u_axis | (height - 1) << 4 * v_axis  # Four bits for each axis.
        found[count, PLACE] = place | size << SIZE_SHIFT
        found[count, FACE_KEY] = face_key
        found[count, LIGHT] = corners
        count += 1
    return count


@helper
def _pack(
    found: Int64s, section: int, column_bits: int, starts: NDArray[np.int32], quads: NDArray[np.uint32]
) -> None:
    """Append a section's quads in group order, by a counting sort. `starts` begins at its first group."""
    # Entry `group + 1` holds first the group's size, then its start, which filling moves on to its end.
    # That is the start of the next group, as the entry should finally be.
    for index in range(len(found)):
        starts[_group_of(found[index, FACE_KEY]) + 1] += 1
    total = starts[0]
    for group in range(GROUPS):
        size = starts[group + 1]
        starts[group + 1] = total
        total += size
    for index in range(len(found)):
        face_key, corners = found[index, FACE_KEY], found[index, LIGHT]
        face, group = (face_key - 1) // GROUPS, _group_of(face_key)
        quad = starts[group + 1]
        starts[group + 1] += 1
        quads[quad, 0] = (
            found[index, PLACE] | section * SIZE << Y_SHIFT | flips_diagonal(corners) << FLIP_SHIFT
        )
        quads[quad, 1] = face | column_bits
        quads[quad, 2] = corners & WORD_MASK
        quads[quad, 3] = corners >> 32 & WORD_MASK


@kernel
def _mesh(
    blocks: NDArray[np.uint16],
    light: NDArray[np.uint8],
    sections: int,
    column_bits: int,
    full_detail: bool,
    tables: MeshTables,
    work: tuple[Padded, Masks, Int64s],
    quads: NDArray[np.uint32],
    starts: NDArray[np.int32],
    exits: NDArray[np.uint8],
    slabs: NDArray[np.int16],
) -> bool:
    """Fill the last four arguments, which become the fields of a `ChunkMesh`. `work` is scratch space.

    Returns False if it has met a block whose rows the tables lack.
    """
    padded, masks, found = work
    for section in range(SECTIONS):
        count = 0
        if section < sections:
            traits = fill_padded(padded, section, blocks, light, tables.traits)
            if traits & UNBUILT:
                return False
            build_occlusion_graph(padded, exits[section])
            extend_occluders(padded, section, slabs)
            count = _find_faces(
                padded, tables, full_detail, full_detail and traits & GLASS != 0, masks, found
            )
            for index in range(6 * SIZE * SIZE):
                row = index >> 8, index >> 4 & 15, index & 15
                if masks.filled[row]:
                    count = _merge_row(masks, row, full_detail, found, count)
        _pack(found[:count], section, column_bits, starts[section * GROUPS :], quads)
    return True
