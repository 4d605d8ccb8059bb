"""What the renderer draws, checked on small screenshots."""

import shutil
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image
from pyglm import glm

from components import GameError, ItemStack
from game.testing import Sandbox
from systems import AnimationSystem, place_block
from systems.rendering import culling
from systems.rendering.gl.free_list import FreeList
from tests.machine import ROOT


@pytest.fixture
def look(gl, tmp_path):
    def look(box, at, look=(0, 0), distance=2):
        box.screenshot(tmp_path / "view.png", at=at, look=look, size=(160, 120), distance=distance)
        return np.asarray(Image.open(tmp_path / "view.png"), int)

    return look


def test_grass_is_green_below_a_blue_sky_and_both_go_dark_at_night(look):
    with Sandbox([], generator="flat") as box:
        day = look(box, (0, 66, 0))
        box.world.clock.hour = 0
        night = look(box, (0, 66, 0))
    assert (np.median(day[:30], (0, 1)).argmax(), day[-20:].mean((0, 1)).argmax()) == (2, 1)
    assert 15 < night[-20:].mean() < day[-20:].mean() / 2
    assert night[:30].mean() < day[:30].mean() / 4


def test_fog_hides_the_edge_of_the_world(look):
    with Sandbox([], generator="flat") as box:
        horizon = look(box, (15.9, 72, 15.9), (135, 0))[60:, 80, 2]
    assert horizon[0] - horizon[-1] > 100
    assert np.abs(np.diff(horizon)).max() < 20


def test_the_picture_is_the_same_twenty_million_blocks_away(look):
    pictures = []
    for origin in (0, 20_000_000 // 768 * 768):  # The clouds repeat every 768 blocks.
        with Sandbox([], generator="flat") as box:
            box.blocks[origin, 64, origin - 3] = "oak_stairs"
            box.drop("bricks", at=(origin + 1.5, 64, origin - 2))
            pictures.append(look(box, (origin + 0.25, 65.5, origin + 0.125), (10, -20)))
    assert np.abs(pictures[0] - pictures[1]).max() <= 1


def test_a_torch_warms_a_dark_room(look):
    with Sandbox([]) as box:
        box.blocks.fill((-4, 0, -4), (4, 5, 4), "stone")
        box.blocks.fill((-3, 1, -3), (3, 4, 3), "air")
        dark = look(box, (0, 2.5, 2)).mean((0, 1))
        box.blocks[0, 1, -1] = "torch"
        red, _, blue = look(box, (0, 2.5, 2)).mean((0, 1))
    assert dark.max() < 25
    assert red > 60 > blue * 0.7


def test_a_held_torch_lights_the_room_round_its_holder(look, monkeypatch):
    with Sandbox([]) as box:
        box.blocks.fill((-4, 0, -30), (4, 5, 4), "stone")
        box.blocks.fill((-3, 1, -29), (3, 4, 3), "air")
        dark = look(box, (0, 2.5, 2))
        monkeypatch.setattr("systems.rendering.light.light_sampling.held", lambda viewer: ItemStack("torch"))
        gain = (look(box, (0, 2.5, 2)) - dark).mean(axis=2)
    assert gain[-10:].mean() > 20
    assert not gain[58:62, 78:82].any()


def test_under_water_the_sky_is_hidden_in_blue(look):
    with Sandbox([]) as box:
        box.blocks.fill((-30, 50, -30), (30, 60, 30), "water")
        red, _, blue = look(box, (0, 58, 0), (0, -30)).mean((0, 1))
    assert blue > 2 * red
    assert blue < 170


def test_from_outside_the_far_side_of_water_does_not_darken_it(look):
    with Sandbox([]) as box:
        box.blocks.fill((-3, 60, -4), (3, 66, -4), "glowstone")
        box.blocks.fill((-3, 60, -2), (3, 66, -2), "water")
        with_a_far_side = look(box, (0.5, 63.5, 1))
        box.blocks.fill((-3, 60, -3), (3, 66, -3), "water")
        assert np.abs(look(box, (0.5, 63.5, 1)) - with_a_far_side)[50:70, 70:90].max() <= 2


def test_the_sun_glints_on_water_through_glass_but_not_through_stone(look):
    with Sandbox([], generator="flat") as box:
        box.world.clock.hour = 7
        box.blocks.fill((0, 63, -12), (20, 63, 12), "water")
        box.blocks.fill((28, 64, -12), (28, 80, 12), "glass")
        glinting = look(box, (0, 66, 0), (90, -15))[50:70, 60:100, 0]
        box.blocks.fill((28, 64, -12), (28, 80, 12), "stone")
        shaded = look(box, (0, 66, 0), (90, -15))[50:70, 60:100, 0]
    assert (glinting - shaded).max() > 40


def test_a_creature_does_not_put_its_head_through_a_door(look):
    with Sandbox([], generator="flat") as box:
        place_block(box.world, (0, 64, -3), "oak_door[facing=south]")
        box.blocks.fill((1, 64, -6), (1, 66, -4), "stone")
        along_the_door = (3, 65.4, -2.85), (270, 0)
        bare = look(box, *along_the_door)
        box.act(box.spawn("gloam", at=(0.5, 64, -3.3)), yaw=180)
        assert (look(box, *along_the_door) - bare).any()
        box.simulation.system(AnimationSystem).process(1.0)
        assert not (look(box, *along_the_door) - bare).any()


def test_a_creature_keeps_its_skin_when_the_first_sign_is_drawn(look):
    with Sandbox([], generator="flat") as box:
        bare = look(box, (0, 65, 0))
        box.spawn("woolback", at=(-1.5, 64, -3))
        place_block(box.world, (1, 64, -3), "oak_sign[facing=north]")
        blank = look(box, (0, 65, 0))
        box.blocks.data(1, 64, -3).values["text"] = "Hello"
        written = look(box, (0, 65, 0))
    left, right = np.s_[:, :80], np.s_[:, 80:]
    assert (blank - bare)[left].any()
    assert not (written - blank)[left].any()
    assert (written - blank)[right].any()


def test_items_round_the_camera_do_not_fill_the_picture(look):
    with Sandbox([], generator="flat") as box:
        bare = look(box, (0, 64.4, 0))
        for item in ("red_wool", "stone_pickaxe"):
            box.drop(item, at=(0, 64, -0.3))
        assert not (look(box, (0, 64.4, 0)) - bare).any()


def test_a_dropped_item_is_drawn(look):
    with Sandbox([], generator="flat") as box:
        box.drop("red_wool", at=(0, 64.8, -1))
        assert look(box, (0, 65, 0))[58:62, 78:82].mean((0, 1)).argmax() == 0


@pytest.mark.parametrize("height", [30, 75, 300])
def test_culling_changes_no_pixel_and_leaves_out_most_quads(look, monkeypatch, height):
    drawn = []
    put, cull = culling.TerrainCuller.put, culling.TerrainCuller.cull

    def counted(self, *arguments):
        found = cull(self, *arguments)
        drawn.append(sum(runs[culling.COUNT].sum() for runs in found))
        return found

    def see_through(self, key, mesh, first):
        mesh.exits[:] = 63
        mesh.occluders[:] = 0
        put(self, key, mesh, first)

    monkeypatch.setattr(culling.TerrainCuller, "cull", counted)
    with Sandbox([], seed=42) as box:
        box.blocks.fill((0, 29, 0), (40, 31, 1), "air")
        view = {"at": (0.5, height, 0.5), "look": (90, -80 if height > 256 else -15), "distance": 4}
        culled = look(box, **view)
        monkeypatch.setattr(culling.TerrainCuller, "put", see_through)
        monkeypatch.setattr(culling, "_search", without_frustum(culling._search))
        assert (culled != look(box, **view)).any(axis=2).sum() <= 4  # Ties in depth fall by drawing order.
    assert drawn[0] < drawn[1] * (0.5 if height < 256 else 1)


def test_a_hill_hides_the_quads_behind_it_but_not_those_seen_through_a_tunnel(look, monkeypatch):
    drawn, cull = [], culling.TerrainCuller.cull

    def counted(self, view):
        found = cull(self, view)
        drawn.append(found.opaque[culling.COUNT].sum())
        return found

    monkeypatch.setattr(culling.TerrainCuller, "cull", counted)
    with Sandbox([], generator="flat") as box:
        box.blocks.fill((-16, 64, -12), (15, 72, -5), "stone")
        look(box, (0.5, 65.5, 0.5), distance=4)
        for x, y in np.ndindex(9, 5):
            box.blocks[2 * x - 8, 65 + 2 * y, -50] = "red_wool"
        look(box, (0.5, 65.5, 0.5), distance=4)
        assert drawn[1] == drawn[0]
        box.blocks.fill((0, 65, -12), (0, 65, -5), "air")
        red, green, _ = look(box, (0.5, 65.5, 0.5), distance=4)[60, 80]
        assert red > green + 20


@pytest.mark.parametrize("seed", [3, 42])
def test_the_skyline_changes_no_pixel_from_anywhere(look, monkeypatch, seed):
    random, put = Random(seed), culling.TerrainCuller.put
    with Sandbox([], seed=seed) as box:
        for _ in range(3):
            eye = box.world.spawn_point + glm.dvec3(0.2, random.uniform(1, 4), 0.1)
            view = {"at": eye, "look": (random.uniform(0, 360), random.uniform(-25, 5)), "distance": 4}
            culled = look(box, **view)
            with monkeypatch.context() as patch:
                patch.setattr(
                    culling.TerrainCuller,
                    "put",
                    lambda self, key, mesh, first: put(self, key, replace(mesh, occluders=None), first),
                )
                assert (culled != look(box, **view)).any(axis=2).sum() <= 2


def test_a_forest_by_a_lake_takes_three_draws_and_a_fraction_of_its_quads(look, monkeypatch):
    from systems.rendering.gl.driver import current_driver
    from systems.rendering.renderer import Renderer

    counts, draw = [], Renderer.draw

    def counted(self, *arguments):
        draw(self, *arguments)
        report = self._report
        counts.append((report.draw_calls, report.quads_drawn, sum(report.columns.values())))

    monkeypatch.setattr(Renderer, "draw", counted)
    with Sandbox([], seed=12345) as box:
        look(box, box.world.spawn_point + glm.dvec3(0, 2, 0), distance=5)
    [(draws, drawn, meshed)] = counts
    assert draws == 3 + current_driver().is_software  # That is handed the nearest quads by themselves.
    assert drawn < meshed / 8


def without_frustum(search):
    """The culling kernel, given a frustum that holds everything."""

    def search_everywhere(table, skyline, x, z, eye, setback, planes, *rest):
        search(table, skyline, x, z, eye, setback, planes * 0, *rest)

    return search_everywhere


def test_the_pool_of_quads_can_grow_without_changing_the_picture(look, monkeypatch):
    with Sandbox([], seed=1) as box:
        roomy = look(box, (0, 90, 0), (0, -40))
        monkeypatch.setattr("systems.rendering.gl.quad_pool.INITIAL_QUADS", 64)
        assert (look(box, (0, 90, 0), (0, -40)) == roomy).all()


def test_a_broken_shader_is_named_with_its_line_even_in_an_included_file(look, tmp_path, monkeypatch):
    shaders = shutil.copytree(ROOT / "shaders", tmp_path / "shaders")
    lines = (shaders / "face.glsl").read_text().splitlines()
    (shaders / "face.glsl").write_text("\n".join([*lines[:3], "float oops = missing;", *lines[3:]]))
    monkeypatch.setattr("systems.rendering.gl.program.SHADERS", shaders)
    with Sandbox([]) as box, pytest.raises(GameError, match=r"^shaders/face.glsl:4: .*missing"):
        look(box, (0, 0, 0))


def test_a_shader_warning_is_not_an_error(look, tmp_path, monkeypatch):
    shaders = shutil.copytree(ROOT / "shaders", tmp_path / "shaders")
    (shaders / "vertex_color.frag").write_text(
        "#extension GL_not_real : warn\n" + (shaders / "vertex_color.frag").read_text()
    )
    monkeypatch.setattr("systems.rendering.gl.program.SHADERS", shaders)
    with Sandbox([]) as box:
        assert look(box, (0, 64, 0))[..., 2].min() > 150


def test_a_damaged_texture_is_named(tmp_path):
    (tmp_path / "gem.png").write_text("not a picture")

    def setup(mod):
        mod.add_textures(tmp_path)
        mod.add_block("gem")

    with pytest.raises(GameError, match=r"gem\.png cannot be read"):
        Sandbox([], mods=[setup])


def test_the_free_list_never_hands_out_a_quad_twice_and_closes_up_again():
    random, free, used = Random(1), FreeList(), []
    free.release(range(1000))
    for _ in range(2000):
        if used and random.random() < 0.5:
            free.release(used.pop(random.randrange(len(used))))
        elif (place := free.allocate(random.randint(0, 60))) is not None:
            assert not any(set(place) & set(other) for other in used)
            used.append(place)
    for place in used:
        free.release(place)
    assert free.gaps == [range(1000)]
