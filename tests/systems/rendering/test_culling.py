"""Culling for any view. It needs no OpenGL."""

import numpy as np
import pytest
from pyglm import glm

from components import ChunkMesh
from components.voxels.grid import ALL_SIDES, DOWN, SECTIONS, UP
from systems.rendering.culling import FIRST, TerrainCuller
from systems.rendering.frustum import CullingView, frustum_planes
from systems.shared.chunks.quads import DIRECTIONS, GROUPS, LAYER_OPAQUE

EYE = glm.dvec3(8, 20, 8)
NORTH_QUAD, SOUTH_QUAD, UNDERSIDE_QUAD = range(3)


def one_quad(direction):
    """A mesh with a single opaque quad, in its lowest section."""
    starts = np.zeros(SECTIONS * GROUPS + 1, np.int32)
    starts[LAYER_OPAQUE * DIRECTIONS + direction + 1 :] = 1
    exits = np.full((SECTIONS, 6), ALL_SIDES, np.uint8)
    return ChunkMesh(quads=np.zeros((1, 4), np.uint32), starts=starts, exits=exits)


@pytest.fixture
def culler():
    """One quad faces up to the north of the eye, and one to the south. A third, to the north, faces down."""
    culler = TerrainCuller()
    culler.put((0, -3), one_quad(UP), NORTH_QUAD)
    culler.put((0, 3), one_quad(UP), SOUTH_QUAD)
    culler.put((0, -2), one_quad(DOWN), UNDERSIDE_QUAD)
    return culler


def camera_view(forward, max_distance=100):
    turn = glm.lookAt(glm.vec3(), glm.vec3(*forward), glm.vec3(0, 1, 0))
    projection = glm.perspective(glm.radians(70), 1, 0.1, 1000)
    return CullingView(EYE, frustum_planes(projection * turn), max_distance, max_distance)


def view_from_the_noon_sun():
    down = glm.vec3(0, -1, 0)
    turn = glm.lookAt(glm.vec3(), down, glm.vec3(0, 0, -1))
    projection = glm.ortho(-70, 70, -70, 70, -100, 100)
    return CullingView(EYE, frustum_planes(projection * turn), 140, 0, parallel_direction=glm.dvec3(down))


def quads_in(visible):
    return sorted(visible.opaque[FIRST])


def test_a_camera_sees_only_what_is_in_front_of_it_and_faces_it(culler):
    assert quads_in(culler.cull(camera_view((0, 0, -1)))) == [NORTH_QUAD]
    assert quads_in(culler.cull(camera_view((0, 0, 1)))) == [SOUTH_QUAD]


def test_nothing_is_seen_beyond_the_distance_of_a_view(culler):
    assert quads_in(culler.cull(camera_view((0, 0, -1), max_distance=30))) == []


def test_a_parallel_view_sees_all_that_faces_it_on_both_sides_of_its_eye(culler):
    assert quads_in(culler.cull(view_from_the_noon_sun())) == [NORTH_QUAD, SOUTH_QUAD]


def test_a_result_stays_valid_while_other_views_are_culled(culler):
    north = culler.cull(camera_view((0, 0, -1)))
    from_the_sun = culler.cull(view_from_the_noon_sun())
    south = culler.cull(camera_view((0, 0, 1)))
    assert quads_in(north) == [NORTH_QUAD]
    assert quads_in(from_the_sun) == [NORTH_QUAD, SOUTH_QUAD]
    assert quads_in(south) == [SOUTH_QUAD]
