"""Culling single quads, as is done with no graphics card: fewer quads, and the same picture."""

from contextlib import closing, contextmanager
from itertools import product
from math import cos, sin
from random import Random

import esper
import numpy as np
import pytest
from pyglm import glm

from components import Camera, Position, View, Viewer
from components.land import FarView
from game.scheduling.factory import create
from game.screens.capture.screenshot import framebuffer, read_pixels
from game.testing import Sandbox
from systems import HorizonSystem, LightingSystem, MeshingSystem, RenderSystem, StreamingSystem
from systems.chunks.horizon.quadtree import tiles_around
from systems.rendering.display import Display
from systems.rendering.graphics import Graphics
from systems.rendering.report import RenderReport

SIZE = (300, 170)
"""The width is not a whole number of words."""


class Stage:
    """Draws one loaded place, with and without the culling."""

    def __init__(self, camera, display, report, rendering):
        self.camera, self.display, self.report, self.rendering = camera, display, report, rendering

    def draw(self, culling):
        """Gives the picture, and the numbers of near and far quads in it."""
        from pyglet import gl

        gl.glClearColor(1, 0, 1, 1)  # Any pixel that is left out will show.
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glClearColor(0, 0, 0, 0)
        self.display.culls_each_quad = culling
        self.rendering.process(0.0)
        return np.asarray(read_pixels(SIZE), int), self.report.quads_drawn, self.report.far_quads_drawn

    def changed_pixels(self):
        return int((abs(self.draw(True)[0] - self.draw(False)[0]).max(axis=2) > 8).sum())


@contextmanager
def staged(box, eye, distance=3, horizon=0):
    simulation, camera, report = box.simulation, Camera(eye=glm.dvec3(eye)), RenderReport()
    with simulation.active(), framebuffer(SIZE) as target:
        display = Display(*SIZE, offscreen=target, graphics=Graphics(horizon=horizon))
        services = simulation.services | {Display: display, RenderReport: report}
        esper.create_entity(Position(camera.eye), Viewer(distance), camera, FarView(horizon, fine=False))
        with closing(create(RenderSystem, box.world, services)) as rendering:
            loading = [simulation.system(kind) for kind in (StreamingSystem, LightingSystem, HorizonSystem)]
            simulation.settle([*loading, create(MeshingSystem, box.world, services)])
            rendering.upload_meshes()
            while rendering.pending:
                rendering.upload_meshes()
            yield Stage(camera, display, report, rendering)


@pytest.fixture(autouse=True)
def context(gl):
    gl.switch_to()


@pytest.fixture
def yard():
    """A wall of leaves across the view north from the origin. Behind it, a floor of 64 odd blocks."""
    with Sandbox([]) as box:
        box.blocks.fill((-40, 40, -20), (40, 90, -20), "oak_leaves")
        for x, z in product(range(0, 16, 2), repeat=2):
            box.blocks[x - 8, 60, z - 48] = "stone"
        yield box


def test_a_forest_and_its_horizon_look_the_same_from_anywhere_in_a_fraction_of_the_quads():
    random = Random(1)
    with Sandbox([], seed=12345) as box:
        eye = box.world.spawn_point + glm.dvec3(0, 1.6, 0)
        with staged(box, eye, distance=4, horizon=1024) as stage:
            (_, near, far), (_, all_near, all_far) = stage.draw(True), stage.draw(False)
            assert 0 < near < all_near / 2
            assert 0 < far < all_far / 4
            for rise in (0, 0, 0, -6, 2, 15, 60, 250):
                stage.camera.eye = eye + glm.dvec3(random.uniform(-9, 9), rise, random.uniform(-9, 9))
                stage.camera.yaw, stage.camera.pitch = random.uniform(0, 360), random.uniform(-40, 10)
                stage.camera.field_of_view = random.choice([40, 70, 110])
                # Where two quads overlap by a fraction of a pixel, either may show.
                assert stage.changed_pixels() < 25


def test_what_a_wall_hides_is_left_out_and_what_a_gap_shows_is_not(yard):
    with staged(yard, (0.5, 66, 0.5)) as stage:
        hidden = stage.draw(False)[1] - stage.draw(True)[1]
        assert hidden >= 2 * 64  # The top and the south face of each block.
    yard.blocks[0, 63, -20] = "air"
    with staged(yard, (0.5, 66, 0.5)) as stage:
        assert stage.draw(False)[1] - stage.draw(True)[1] > 0
        assert stage.changed_pixels() == 0


@pytest.mark.parametrize("block", ["glass", "oak_fence", "tall_grass", "water", "lava", "stone_slab"])
def test_a_block_that_can_be_seen_past_hides_only_what_it_covers(yard, block):
    yard.blocks.fill((-6, 60, -20), (6, 70, -20), "air")
    for y in range(60, 70, 2):
        yard.blocks.fill((-6, y, -20), (6, y, -20), block)
    with staged(yard, (0.5, 66, 0.5)) as stage:
        assert stage.changed_pixels() < 3


def test_a_wall_that_the_near_plane_cuts_away_hides_nothing(yard):
    yard.blocks.fill((-40, 40, -20), (40, 90, -20), "stone")
    yard.blocks.fill((-8, 60, -21), (8, 70, -21), "air")
    yard.blocks.fill((-8, 60, -33), (8, 70, -33), "bricks")
    with staged(yard, (0.5, 66.5, -18.97)) as stage:
        assert stage.changed_pixels() == 0


@pytest.mark.parametrize("effect", ["anti_aliasing", "lush_leaves", None])
def test_every_quad_is_drawn_with_some_effects_and_in_the_isometric_view(yard, effect):
    with staged(yard, (0.5, 66, -16)) as stage:
        if effect:
            stage.display.graphics = Graphics(**{effect: True})
        else:
            stage.camera.view, stage.camera.pitch = View.ISOMETRIC, -30
        assert stage.draw(True)[1] == stage.draw(False)[1] > 0


@pytest.mark.parametrize("fine", [False, True])
def test_any_line_of_sight_meets_the_far_tiles_in_their_order(fine):
    from systems.rendering.horizon.meshes import front_to_back

    random = Random(2)
    eye = glm.dvec3(-700.3, 70, 1234.6)
    tiles = tiles_around(-690, 1250, 4096, fine)
    order = front_to_back(np.array([tile[:2] for tile in tiles], float), eye)
    wests, norths, sides = np.array([tiles[number][:3] for number in order]).T
    distances = np.arange(0, 4000, 4.0)[:, None]
    for bearing in (random.uniform(0, 6.3) for _ in range(100)):
        x, z = eye.x + cos(bearing) * distances - wests, eye.z + sin(bearing) * distances - norths
        met = ((x >= 0) & (x < sides) & (z >= 0) & (z < sides)).argmax(axis=1)
        assert (np.diff(met) >= 0).all()
