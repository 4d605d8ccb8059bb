"""The horizon, shadows, water, weather and post-processing, checked on small screenshots."""

import shutil
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from pyglm import glm

from components import Camera, Notice, Position, Sky, View, Viewer
from components.land import FarView
from game.scheduling.factory import create
from game.screens.capture.screenshot import take_screenshot
from game.testing import Sandbox
from systems import HorizonSystem, RenderSystem, start_weather
from systems.rendering.display import Display
from systems.rendering.graphics import PRESETS, SOFT_SHADOWS, Graphics, Quality
from systems.rendering.light.shadow_views import STEPS_PER_HOUR, ShadowViews
from systems.rendering.report import RenderReport
from tests.machine import ROOT

SIZE = (160, 120)
SHADOWS = Graphics(shadows=SOFT_SHADOWS)
FAR = Graphics(horizon=4096)


@pytest.fixture
def look(gl):
    def look(box, at, look=(0, 0), graphics=PRESETS[Quality.LOW], distance=2, **fields):
        camera = Camera(eye=glm.dvec3(*at), yaw=look[0], pitch=look[1], **fields)
        with box.simulation.active():
            return np.asarray(take_screenshot(box.simulation, camera, SIZE, distance, graphics=graphics), int)

    return look


@pytest.fixture
def box():
    with Sandbox([], generator="flat") as box:
        yield box


@pytest.mark.parametrize("fine", [False, True])
def test_the_far_land_meets_the_terrain_with_no_gap_and_no_step_in_colour(box, look, fine):
    picture = look(box, (3, 84, 5), (30, -20), replace(FAR, fine_horizon=fine))
    ground = picture[36:]
    assert (ground.argmax(axis=2) == 1).all()
    assert np.abs(np.diff(ground.mean(axis=1), axis=0)).max() < 5
    assert (look(box, (3, 84, 5), (30, -20))[36:45].argmax(axis=2) == 2).all()  # Without it, that is fog.


def test_a_tower_is_seen_from_a_thousand_blocks(box, look):
    before = look(box, (0, 70, 0), graphics=FAR, field_of_view=40)
    box.blocks.fill((0, 64, -1003), (3, 130, -1000), "red_wool")
    rows, columns = np.nonzero((look(box, (0, 70, 0), graphics=FAR, field_of_view=40) - before)[..., 2] < -30)
    assert rows.min() <= 51
    assert 79 <= columns.min() <= columns.max() <= 84


def test_the_far_land_never_shows_down_a_long_cave_or_through_a_wall(box, look):
    box.blocks.fill((-3, 40, -200), (3, 46, 3), "air")
    box.blocks.fill((-40, 64, 10), (40, 120, 10), "bricks")
    for at, yaw in (((0, 43, 0), 0), ((0, 70, 7), 180)):
        picture = look(box, at, (yaw, 0), FAR)[:70]
        assert (picture[..., 1] <= picture[..., 0] + 12).all()  # Neither grass nor sky.


@pytest.mark.parametrize("fine", [False, True])
def test_far_land_beside_the_camera_is_not_drawn_over_near_blocks(box, look, fine):
    box.blocks.fill((-9, 63, -4), (9, 68, -4), "stone")
    box.blocks.fill((-9, 63, -4), (9, 63, 3), "stone")
    picture = look(box, (0.5, 65.9, 1.2), (0, -4), replace(FAR, fine_horizon=fine))[45:]
    assert (picture[..., 1] <= picture[..., 0] + 12).all()


def test_the_far_sea_does_not_hide_the_bed_under_near_water(look):
    with Sandbox([], seed=1) as box:
        assert box.world.biome_at(-896, 1088) == "coral_reef"
        with_far, without = (
            look(box, (-896, 64.6, 1088), (0, -35), each)[50:80] for each in (FAR, Graphics())
        )
    detail_with_far, detail_without = (np.abs(np.diff(each, axis=1)).mean() for each in (with_far, without))
    assert detail_with_far > 0.7 * detail_without


@pytest.mark.parametrize(("hour", "side"), [(9, -1), (15, 1), (21, -1)])
def test_a_pillar_casts_its_shadow_away_from_the_sun_or_the_moon(box, look, hour, side):
    box.world.clock.hour = hour
    before = look(box, (0.5, 78, 0.5), (0, -89.9), SHADOWS)
    box.blocks.fill((0, 64, 0), (1, 70, 1), "stone")
    darker = look(box, (0.5, 78, 0.5), (0, -89.9), SHADOWS)[..., 1] < 0.88 * before[..., 1]
    west, east = darker[:, :62].sum(), darker[:, 102:].sum()
    assert (east > 100 and west == 0) if side > 0 else (west > 100 and east == 0)


@pytest.mark.parametrize(("graphics", "offset"), [(SHADOWS, -1.3), (Graphics(), -0.5)])
def test_a_creature_has_a_real_shadow_or_else_a_blob(box, look, graphics, offset):
    box.world.clock.hour = 8.5
    before = look(box, (0.5 + offset, 67, 0.4), (0, -89.9), graphics)
    box.spawn("woolback", at=(0.5, 64, 0.5))
    assert look(box, (0.5 + offset, 67, 0.4), (0, -89.9), graphics)[60, 78, 1] < 0.92 * before[60, 78, 1]


def test_shadow_texels_stay_where_they_are_in_the_world_as_the_camera_moves():
    views, point, places = ShadowViews(SOFT_SHADOWS), glm.dvec3(5_000_003.3, 70.1, -9.7), []
    for step in range(6):
        eye = point + glm.dvec3(7.77, 0.31, -3.19) * step
        views.update(eye, hour=10.01, terrain_version=0)
        on_map = views.lookup_matrices(eye)[0] * glm.vec4(glm.vec3(point - eye), 1)
        places.append(np.array(on_map.xy) * SOFT_SHADOWS)
    moves = np.diff(places, axis=0)
    assert np.abs(moves).max() > 10
    assert np.abs(moves - moves.round()).max() < 0.01


def test_as_the_sun_moves_a_map_is_drawn_again_only_while_it_does_not_show():
    views = ShadowViews(SOFT_SHADOWS)
    views.update(glm.dvec3(), 10, 0)
    drawn = 0
    for frame in range(1, 300):
        before = views.blend
        views.update(glm.dvec3(), 10 + frame / 60 / STEPS_PER_HOUR, 0)
        assert abs(views.blend - before) < 0.02
        for layer in views.stale:
            drawn += 1
            assert abs(views.blend - layer) > 0.98
    assert drawn == 4


def test_rich_water_is_darker_where_it_is_deep_and_mirrors_its_bank(box, look):
    rich = Graphics(rich_water=True)
    box.blocks.fill((-20, 63, -20), (20, 63, 20), "water")
    box.blocks.fill((0, 50, -20), (20, 62, 20), "water")
    from_above = look(box, (0, 72, 0), (0, -89.9), rich)
    assert from_above[:, :60].mean() > 1.25 * from_above[:, 100:].mean()
    before = look(box, (10, 65.5, 0), graphics=rich)
    box.blocks.fill((0, 64, -21), (20, 72, -21), "red_wool")
    change = (look(box, (10, 65.5, 0), graphics=rich) - before)[70:76, 70:90].mean(axis=(0, 1))
    assert change[2] < -15


def test_eight_blocks_down_at_noon_the_sea_bed_is_bright_and_the_sky_shows(box, look):
    box.blocks.fill((-40, 53, -40), (40, 53, 40), "sand")
    box.blocks.fill((-40, 54, -40), (40, 63, 40), "water")
    assert look(box, (0, 56, 0), (0, -60)).mean() > 110
    assert look(box, (0, 56, 0), (0, 89))[..., 2].mean() > 190


@pytest.mark.parametrize("field", ["rain", "snow"])
def test_nothing_falls_under_a_roof_even_of_glass(box, look, field):
    sky = box.get(box.add_player(at=(100, 64, 100)), Sky)
    sky.follows_weather, sky.fog_distance = False, 30

    def change(**view):
        pictures = []
        for strength in (0, 1):
            setattr(sky, field, strength)
            pictures.append(look(box, (0, 66, 0), (0, -40), **view))
        return np.abs(pictures[1] - pictures[0]).max()

    assert change() > 20
    box.blocks.fill((-20, 70, -20), (20, 70, 20), "glass")
    assert change() == 0
    assert change(view=View.ISOMETRIC, zoom=4, ceiling=66) == 0


def test_rain_greys_the_sky_and_a_mod_can_colour_it_and_dim_the_day(box, look):
    clear = look(box, (0, 66, 0))
    start_weather(box.world, "storm")
    assert np.ptp(np.median(look(box, (0, 66, 0))[:30], (0, 1))) < 30 < np.ptp(np.median(clear[:30], (0, 1)))
    start_weather(box.world, "clear")
    sky = box.get(box.add_player(at=(100, 64, 100)), Sky)
    sky.color, sky.fog_color, sky.daylight = "red", "red", 0.3
    red = look(box, (0, 66, 0))
    assert np.median(red[:30], (0, 1)).argmax() == 0
    assert red[-20:, :, 1].mean() < 0.6 * clear[-20:, :, 1].mean()


def test_bloom_spreads_only_from_what_glows(box, look):
    box.world.clock.hour = 0
    for block, glows in (("snow_block", False), ("glowstone", True)):
        box.blocks[0, 68, -6] = block
        gain = look(box, (0.5, 68.5, 0), graphics=Graphics(bloom=True)) - look(box, (0.5, 68.5, 0))
        assert (gain[46, 80].max() > 10) == glows


def test_shafts_of_light_are_cut_by_what_hides_the_sun(box, look):
    box.world.clock.hour = 17

    def gain():
        shafts = look(box, (0, 66, 0), (-90, 10), Graphics(light_shafts=True))
        return (shafts - look(box, (0, 66, 0), (-90, 10)))[80:90, 70:90].mean()

    assert gain() > 5
    box.blocks.fill((-10, 64, -20), (-10, 90, 20), "stone")
    assert gain() < 1


def test_a_torch_has_a_flame_and_fireflies_come_out_only_at_night(box, look):
    def particles(at):
        return np.abs(look(box, at) - look(box, at, graphics=Graphics(particles=False))).max(axis=2) > 30

    box.blocks.fill((-8, 64, -12), (8, 64, -2), "short_grass")
    assert not particles((0.5, 65, 0)).any()
    box.world.clock.hour = 0
    assert particles((0.5, 65, 0)).any()
    box.blocks[0, 64, 20] = "torch"
    rows, _ = np.nonzero(particles((0.5, 64.6, 22)))
    assert len(rows)
    assert np.median(rows) < 60


@pytest.mark.parametrize(
    "effect", [{"anti_aliasing": True}, {"render_scale": 0.5}, {"smooth_textures": True}]
)
def test_smoothing_softens_edges_and_leaves_the_picture_in_place(box, look, effect):
    box.blocks.fill((-2, 64, -6), (1, 67, -6), "bricks")
    plain, smooth = (
        look(box, (0, 66, 0), (20, -10), each, roll=17) for each in (Graphics(), Graphics(**effect))
    )
    assert np.abs((plain - smooth).reshape(30, 4, 40, 4, 3).mean(axis=(1, 3))).mean() < 4
    assert np.square(np.diff(smooth, axis=1)).mean() < 0.95 * np.square(np.diff(plain, axis=1)).mean()


def test_smooth_textures_leave_no_seam_between_the_tiles_of_a_painting(box, look):
    for x, column in enumerate(["left", "right"]):
        box.blocks[x, 66, -2] = f"beacon_painting[facing=north,row=top,column={column}]"
    picture = look(box, (1.001, 66.8, -1.7), graphics=Graphics(smooth_textures=True))
    night_sky = picture[50:70, 70:90]
    assert night_sky[..., 0].max() < 45  # Each tile's far edge is the gold frame.
    assert picture[..., 0].max() > 120


def test_the_isometric_view_shows_a_tunnels_floor_and_draws_a_line_along_a_ledge(box, look):
    view = {"view": View.ISOMETRIC, "zoom": 4}
    box.blocks.fill((-8, 30, 0), (8, 31, 0), "air")
    box.blocks[0, 29, 0] = "red_wool"
    red, green, _ = look(box, (0.5, 30, 0.5), (45, -35.264), ceiling=32, **view)[60, 80]
    assert red > 2 * green
    box.blocks.fill((-20, 64, 0), (20, 64, 20), "grass_block")
    across_the_edge = look(box, (0.5, 65, 0), (45, -35.264), **view)[55:65, 80, 1]
    assert across_the_edge.min() < 0.7 * np.median(across_the_edge)


def test_a_second_picture_of_a_players_screen_has_the_horizon_too(box, gl, tmp_path):
    box.add_player()
    for name in ("first.png", "second.png"):
        box.screenshot(tmp_path / name, hud=True, horizon=512, distance=2)
    assert (tmp_path / "first.png").read_bytes() == (tmp_path / "second.png").read_bytes()


@pytest.fixture
def window(gl, box):
    """A display with no offscreen target, as the game's window is, and a function that draws to it."""
    gl.switch_to()
    display, report, simulation = (
        Display(16, 16, graphics=Graphics(horizon=512)),
        RenderReport(),
        box.simulation,
    )
    eye = glm.dvec3(0, 66, 0)
    box.add(Position(eye), Viewer(2), Camera(eye=eye), FarView(512, fine=False))
    services = simulation.services | {Display: display, RenderReport: report}
    with closing(create(RenderSystem, box.world, services)) as rendering:
        simulation.settle([simulation.system(HorizonSystem), rendering])
        yield display, report, rendering.process


def test_switching_an_effect_keeps_the_horizon(window):
    display, report, draw = window
    display.graphics = replace(display.graphics, bloom=True)
    draw(0.01)
    assert (report.horizon, report.far_quads_drawn > 0) == (pytest.approx(512), True)


@pytest.mark.parametrize("broken", ["bloom.frag", "shadow.frag"])
def test_an_effect_that_the_driver_refuses_is_switched_off_and_the_game_goes_on(
    window, broken, tmp_path, monkeypatch
):
    shaders = shutil.copytree(ROOT / "shaders", tmp_path / "shaders")
    (shaders / broken).write_text("nonsense")
    monkeypatch.setattr("systems.rendering.gl.program.SHADERS", shaders)
    display, report, draw = window
    display.graphics, report.frame = replace(SHADOWS, bloom=True), None
    draw(0.01)
    assert display.refusal.startswith(f"shaders/{broken}")
    assert display.graphics == Graphics()
    assert not report.frame.has_shadows


def post_pass_mod(folder, *sources):
    (folder / "tint").mkdir()
    calls = ""
    for number, source in enumerate(sources):
        (folder / "tint" / f"{number}.glsl").write_bytes(
            b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode()
        )
        calls += f"    mod.add_post_pass('p{number}', '{number}.glsl')\n"
    (folder / "tint" / "__init__.py").write_text(f"def setup(mod):\n{calls}")
    return folder / "tint"


def test_mods_passes_run_in_order_and_know_the_distance(look, tmp_path):
    measure = "vec3 shade(vec2 place) {\n return vec3(distance_at(place) / 255.0, 0.0, 0.0); }"
    swap = "vec3 shade(vec2 place) { return color_at(place).bgr; }"
    with Sandbox([], generator="flat", mods=[post_pass_mod(tmp_path, measure, swap)]) as box:
        assert look(box, (0, 84, 0), (0, -89.9))[60, 80].tolist() == [0, 0, 20]


def test_a_broken_pass_is_named_with_its_line_and_left_out(look, box, tmp_path):
    with Sandbox([], generator="flat", mods=[post_pass_mod(tmp_path, "// Oops.\nvec3 shade( {")]) as broken:
        assert np.abs(look(broken, (0, 66, 0)) - look(box, (0, 66, 0))).max() <= 1
        [notice] = broken.events(Notice)
    assert notice.text.startswith("tint/0.glsl:2:")
