from collections import Counter, defaultdict
from itertools import product
from random import Random

import esper
import pytest

from components import Camera, ChunkMesh, Viewer
from components.events.builtin import ColumnMeshed
from components.voxels.grid import DOWN, EAST, STEPS, UP, WEST
from game.testing import Sandbox
from systems import LightingSystem, MeshingSystem, teleport
from systems.shared.chunks.block_models import models_of
from systems.shared.chunks.quads import CORNERS, FACE_BITS, GROUPS, U_AXIS, V_AXIS

OPAQUE = ["stone", "dirt", "oak_log", "glowstone"]
SEE_THROUGH = ["glass", "oak_leaves", "air"]


@pytest.fixture
def box():
    with Sandbox([LightingSystem, MeshingSystem]) as box:
        yield box


def mesh_of(box, key=(0, 0)):
    box.settle()
    return box.get(box.world.blocks.chunks[key].entity, ChunkMesh)


def unit_faces(box):
    """Each quad of the column at the origin, cut back into (cell, face, block name, corner light)."""
    models = models_of(box.world.content)
    for place, face, *light in mesh_of(box).quads.tolist():
        low = place & 15, place >> 4 & 255, place >> 12 & 15
        size = [(place >> 16 + 4 * axis & 15) + 1 for axis in range(3)]
        corners = [light[corner // 2] >> 16 * (corner % 2) & 0xFFFF for corner in range(4)]
        index = face & (1 << FACE_BITS) - 1
        for cell in product(*(range(start, start + length) for start, length in zip(low, size, strict=True))):
            yield cell, models.faces[index], models.owners[index].name, corners


def step(cell, offset):
    return tuple(a + b for a, b in zip(cell, offset, strict=True))


def scatter(box, seed, kinds):
    random = Random(seed)
    for _ in range(70):
        low = random.randint(-3, 16), random.randint(0, 30), random.randint(-3, 16)
        box.blocks.fill(low, step(low, [random.choice([0, 1, 3, 9]) for _ in range(3)]), random.choice(kinds))


@pytest.mark.parametrize("seed", range(6))
def test_greedy_quads_cover_exactly_the_visible_faces(box, seed):
    scatter(box, seed, OPAQUE + SEE_THROUGH)
    expected = Counter()
    for cell in product(range(16), range(48), range(16)):
        if (block := box.world.blocks[cell]) not in ("air", None):
            for direction, offset in enumerate(STEPS):
                beside = box.blocks[step(cell, offset)]
                if beside not in OPAQUE and not block == beside == "glass":
                    expected[cell, direction, block] += 1
    assert Counter((cell, face.direction, name) for cell, face, name, _ in unit_faces(box)) == expected
    assert len(mesh_of(box).quads) < expected.total()


def reference_corner(box, cell, direction, along):
    """The mean light, in quarter levels, and the occlusion where four cells meet in front of a face."""
    front, u, v = step(cell, STEPS[direction]), [0, 0, 0], [0, 0, 0]
    u[U_AXIS[direction]], v[V_AXIS[direction]] = 2 * along[0] - 1, 2 * along[1] - 1
    sides, diagonal = [step(front, u), step(front, v)], step(step(front, u), v)
    solid = [box.world.blocks[c] == "stone" for c in (*sides, diagonal)]
    solid[2] |= solid[0] and solid[1]
    lit = [front, *(c for c, blocked in zip((*sides, diagonal), solid, strict=True) if not blocked)]
    sky, block_light = (sum(box.world.blocks.light(*c)[kind] for c in lit) * 4 // len(lit) for kind in (0, 1))
    return sky | block_light << 6 | sum(solid) << 12


@pytest.mark.parametrize("seed", range(3))
def test_merging_never_changes_the_light_or_occlusion_at_a_corner(box, seed):
    scatter(box, seed, ["stone", "stone", "air"])
    box.blocks[8, 15, 8] = box.blocks[-1, 4, 3] = "torch"
    faces = [(cell, face, corners) for cell, face, name, corners in unit_faces(box) if name == "stone"]
    assert len(faces) > 500
    for cell, face, corners in faces:
        assert corners == [reference_corner(box, cell, face.direction, along) for along in CORNERS]


def test_an_evenly_lit_floor_is_one_quad_on_top(box):
    box.blocks.fill((-16, 0, -16), (31, 0, 31), "stone")
    starts = mesh_of(box).starts
    assert starts[UP + 1] - starts[UP] == 1


@pytest.mark.parametrize(
    ("blocks", "faces"),
    [
        ({0: "oak_slab"}, 6),
        ({0: "oak_slab", 1: "oak_slab"}, 10),
        ({0: "oak_slab", 1: "oak_slab[half=top]"}, 12),
        ({0: "oak_slab", 1: "stone"}, 11),
        ({0: "oak_stairs"}, 11),
        ({0: "oak_stairs[facing=east]", 1: "stone"}, 14),
        ({0: "poppy"}, 4),
        ({0: "torch"}, 6),
        ({0: "water", 1: "water"}, 10),
        ({0: "water", 1: "stone"}, 11),
    ],
)
def test_a_shape_hides_only_the_faces_that_it_covers(box, blocks, faces):
    for x, block in blocks.items():
        box.blocks[4 + x, 4, 4] = block
    assert len(list(unit_faces(box))) == faces


def fluid_corners(box):
    """The heights, in sixteenths, that fluid faces give to each upper corner of a cell."""
    heights = defaultdict(set)
    for cell, face, _, corners in unit_faces(box):
        for (x, y, z), packed in zip(face.corners, corners, strict=True):
            if y == 16:
                heights[cell[0] + x // 16, cell[1], cell[2] + z // 16].add(16 - (packed >> 12))
    return heights


def test_water_fills_its_cell_except_at_the_surface(box):
    box.blocks.fill((4, 4, 4), (4, 5, 4), "water")
    assert (fluid_corners(box)[4, 4, 4], fluid_corners(box)[4, 5, 4]) == ({16}, {14})


def test_running_water_slopes_with_no_gaps_and_no_walls_inside_it(box):
    for level in range(8):
        box.blocks[2 + level, 4, 4] = f"water[level={level}]"
    heights = fluid_corners(box)
    assert [heights[x, 4, 4] for x in range(2, 11)] == [{h} for h in (14, 14, 12, 10, 9, 7, 5, 1, 1)]
    assert sum(face.direction in (WEST, EAST) for _, face, *_ in unit_faces(box)) == 2


def test_shallow_water_keeps_its_depth_between_walls_and_runs_out_to_nothing_in_the_open(box):
    box.blocks.fill((2, 4, 3), (4, 4, 5), "stone")
    for x, level in ((2, 5), (3, 6), (4, 7)):
        box.blocks[x, 4, 4] = f"water[level={level}]"
    heights = fluid_corners(box)
    assert [heights[x, 4, 4] for x in (3, 4, 5)] == [{5, 16}, {4, 16}, {1, 16}]  # The walls are 16 high.


def test_an_edit_at_a_corner_remeshes_its_four_columns_in_the_same_tick(box):
    box.blocks.fill((-20, 0, -20), (20, 5, 20), "stone")
    box.settle()
    before = len(box.events(ColumnMeshed))
    box.blocks[0, 5, 0] = "air"
    box.step()
    assert sorted(meshed.key for meshed in box.events(ColumnMeshed)[before:]) == [
        (-1, -1),
        (-1, 0),
        (0, -1),
        (0, 0),
    ]


def test_a_torch_remeshes_every_column_that_it_lights(box):
    box.blocks.fill((-20, 0, -20), (35, 0, 35), "stone")
    box.settle()
    before = len(box.events(ColumnMeshed))
    box.blocks[8, 1, 8] = "torch"
    box.step()
    assert {meshed.key for meshed in box.events(ColumnMeshed)[before:]} == {
        (0, 0),
        (1, 0),
        (-1, 0),
        (0, 1),
        (0, -1),
    }


def test_a_tunnel_lets_sight_through_only_from_end_to_end(box):
    box.blocks.fill((0, 0, 0), (15, 15, 15), "stone")
    box.blocks.fill((0, 8, 8), (15, 8, 8), "air")
    mesh = mesh_of(box)
    assert (mesh.exits[0, WEST], mesh.exits[0, DOWN], mesh.exits[1, DOWN]) == (1 << WEST | 1 << EAST, 0, 63)
    assert mesh.starts[GROUPS] == len(mesh.quads)


def test_the_worst_case_column_fits(box):
    box.blocks.fill((0, 0, 0), (15, 255, 15), "oak_leaves")
    assert len(list(unit_faces(box))) == 6 * 16 * 256 * 16


def watch_from(box, x, distance=8):
    """A camera that wants full-detail meshes one column each way."""
    viewer = box.add_player(at=(x, 60, 8))
    esper.add_component(viewer, Camera(detail=1))
    box.get(viewer, Viewer).distance = distance
    return viewer


@pytest.mark.parametrize("seed", range(3))
def test_a_far_column_has_every_face_but_those_between_leaves_in_fewer_quads(box, seed):
    scatter(box, seed, OPAQUE + SEE_THROUGH)
    viewer = watch_from(box, 8)
    detailed, detailed_quads = list(unit_faces(box)), len(mesh_of(box).quads)
    outer = [
        (cell, face)
        for cell, face, name, _ in detailed
        if not name == box.blocks[step(cell, STEPS[face.direction])] == "oak_leaves"
    ]
    teleport(viewer, (40, 60, 8))
    assert Counter(face[:2] for face in unit_faces(box)) == Counter(outer)
    assert len(mesh_of(box).quads) < 0.75 * detailed_quads
    teleport(viewer, (24, 60, 8))
    assert list(unit_faces(box)) == detailed


def test_a_step_into_the_next_column_remeshes_only_the_two_edges_of_the_full_detail_square(box):
    box.blocks.fill((-64, 0, -48), (79, 0, 63), "stone")
    viewer = watch_from(box, 8)
    box.settle()
    before = len(box.events(ColumnMeshed))
    teleport(viewer, (24, 60, 8))
    box.settle()
    assert sorted(meshed.key for meshed in box.events(ColumnMeshed)[before:]) == list(
        product((-1, 2), (-1, 0, 1))
    )


def test_a_view_that_widens_meshes_the_far_columns_that_were_lit_already(box):
    viewer = watch_from(box, 8, distance=1)
    box.blocks[100, 0, 8] = "stone"
    box.settle()
    assert (6, 0) not in {meshed.key for meshed in box.events(ColumnMeshed)}
    box.get(viewer, Viewer).distance = 8
    box.settle()
    assert (6, 0) in {meshed.key for meshed in box.events(ColumnMeshed)}


def test_terrain_that_is_loaded_for_someone_else_is_not_meshed(box):
    watch_from(box, 8, distance=2)
    box.blocks[8, 0, 8] = box.blocks[1000, 0, 8] = "stone"
    box.settle()
    meshed = {meshed.key for meshed in box.events(ColumnMeshed)}
    assert (0, 0) in meshed
    assert max(x for x, _ in meshed) <= 4


def test_a_waterlogged_block_in_a_pool_leaves_the_water_as_it_was(box):
    def water_faces():
        return {(cell, face.direction, *light) for cell, face, _, light in unit_faces(box) if face.flows}

    box.blocks.fill((0, 10, 0), (4, 13, 4), "stone")
    box.blocks.fill((1, 11, 1), (3, 13, 3), "water")
    before = water_faces()
    box.blocks[2, 13, 2] = box.blocks[1, 12, 1] = "oak_fence[waterlogged=yes]"
    assert water_faces() == before
    assert {direction for _, direction, *_ in before} == {UP}


@pytest.mark.parametrize("solid_share", [0.6, 0.7, 0.8])
def test_two_sides_see_each_other_only_if_one_pocket_of_air_touches_both(box, solid_share):
    random = Random(1)
    cells = list(product(range(16), repeat=3))
    unvisited = {cell for cell in cells if random.random() > solid_share}
    for cell in set(cells) - unvisited:
        box.blocks[cell] = "stone"
    expected = [0] * 6
    while unvisited:
        pocket = [unvisited.pop()]
        for cell in pocket:
            beside = unvisited & {step(cell, offset) for offset in STEPS}
            unvisited -= beside
            pocket += beside
        sides = [side for side in range(6) if any(cell[side >> 1] == 15 * (side & 1) for cell in pocket)]
        for side in sides:
            expected[side] |= sum(1 << other for other in sides)
    assert mesh_of(box).exits[0].tolist() == expected
