"""The ray caster's pictures: against a plain ray caster, against the window's, and as the world changes."""

import subprocess
import sys
from itertools import product
from random import Random

import esper
import numpy as np
import pytest
from PIL import Image

pytest.importorskip("gymnasium")

from components import Appearance, Equipment, Hand, ItemStack, Position, Sky
from components.entities.intent import look_direction
from game.agents.observations.image import ImageSensor
from systems import InteractionSystem, LightingSystem, StreamingSystem, eye_of
from systems.rendering.images import tile
from systems.shared.chunks.faces import block_faces

EYE_HEIGHT = 1.62
MIDDLE = 32, 32


@pytest.fixture(scope="module")
def camera():
    """One sensor serves every test's world, as it does every episode of an environment."""
    return ImageSensor()


@pytest.fixture
def box(sandbox):
    """A floor of stone at noon, and a player who looks north, with their eye among the cells at y = 11."""
    box = sandbox([StreamingSystem, LightingSystem, InteractionSystem])
    box.blocks.fill((-8, 9, -14), (8, 9, 3), "stone")
    box.player = box.add_player(at=(0.5, 10, 0.5))
    return box


@pytest.fixture
def look(box, camera):
    def look():
        box.settle()
        seen = camera.observe(box.world, box.player)
        return seen["image"].astype(int), seen["depth"]

    return look


def plain_depths(box, cells, eye, directions, distance):
    """The depth along each ray, from testing it against every face of every cell."""
    depths = np.full(len(directions), float(distance))
    for cell in cells:
        for face in block_faces(box.world.blocks.at(*cell)):
            if face.draw == "translucent":
                continue
            corner, end_of_u, _, end_of_v = np.array(face.corners) / 16 + cell - eye
            u_edge, v_edge = end_of_u - corner, end_of_v - corner
            normal = np.cross(u_edge, v_edge)
            along = corner @ normal / (directions @ normal)
            u, v = np.linalg.pinv(np.transpose([u_edge, v_edge])) @ (directions * along[:, None] - corner).T
            meets = (directions @ normal < 0) & (along > 0) & (abs(u - 0.5) <= 0.5) & (abs(v - 0.5) <= 0.5)
            if face.draw == "cutout" and meets.any():
                first, at_u, _, at_v = np.array(face.texels)
                s, t = (
                    (first + np.outer(u, at_u - first) + np.outer(v, at_v - first)).clip(0, 15).astype(int).T
                )
                meets &= np.asarray(tile(box.world.content, face.texture))[t, s, 3] >= 128
            depths[meets] = np.minimum(depths, along)[meets]
    return depths


def directions_of(yaw, pitch, width, height):
    forward, up = np.array(look_direction(yaw, pitch)), np.array(look_direction(yaw, pitch + 90))
    step = 2 * np.tan(np.radians(35)) / height
    rays = [
        forward + np.cross(forward, up) * (x + 0.5 - width / 2) * step + up * (height / 2 - y - 0.5) * step
        for y, x in product(range(height), range(width))
    ]
    return rays / np.linalg.norm(rays, axis=1, keepdims=True)


@pytest.mark.parametrize("middle", [(0, 64, 0), (-1000, 12, 127), (29_999_000, 243, -29_999_000)])
def test_depth_is_that_of_a_plain_ray_caster_whichever_way_the_eye_looks(sandbox, middle):
    box, random = sandbox([]), Random(middle[0])
    blocks = [
        "stone",
        "oak_stairs[facing=east]",
        "stone_slab[half=top]",
        "poppy",
        "torch",
        "water",
        "oak_fence",
    ]
    cells = {tuple(at + random.randint(-11, 11) for at in middle) for _ in range(120)}
    for cell in sorted(cells):
        box.blocks[cell] = random.choice(blocks)
    player = box.add_player(at=np.add(middle, (0.25, 0.005, 0.625)).tolist())
    sensor = ImageSensor((41, 30), distance=16)
    for yaw, pitch in (20, 5), (110, -50), (200, 60), (290, -10):
        box.act(player, yaw=yaw, pitch=pitch)
        with box.simulation.active():
            expected = plain_depths(
                box, cells, np.array(eye_of(player)), directions_of(yaw, pitch, 41, 30), 16
            )
        wrong = abs(sensor.observe(box.world, player)["depth"].ravel() - expected) > 0.01
        assert (expected < 16).sum() > 15
        assert wrong.sum() <= 1  # One may pass an edge by less than rounding.


def test_rays_along_the_edges_of_the_grid_do_not_leak_through_a_wall(box):
    box.blocks.fill((-3, 8, -3), (3, 14, 3), "stone")
    box.blocks.fill((-1, 10, -1), (0, 12, 0), "air")
    box.get(box.player, Position).value = 0, 11 - EYE_HEIGHT, 0
    sensor = ImageSensor((9, 9), field_of_view=90)
    for yaw, pitch in product(range(0, 360, 45), range(-90, 91, 45)):
        box.act(box.player, yaw=yaw, pitch=pitch)
        assert sensor.observe(box.world, box.player)["depth"].max() < 2.5


@pytest.mark.parametrize("scene", ["noon", "night", "under water"])
def test_the_picture_is_nearly_the_one_that_the_window_shows(gl, box, tmp_path, scene):
    box.blocks.fill((-8, 10, -6), (8, 16, -6), "oak_planks")
    box.build("t.s", "c..", key={"t": "torch", "s": "oak_stairs", "c": "glass"}, at=(-1, 10, -5))
    if scene == "under water":
        box.blocks.fill((-8, 10, -5), (8, 16, 3), "water")
    box.blocks[2, 10, -3] = "crafting_table"
    box.act(box.spawn("snuffler", (-0.5, 10, -2)), yaw=140)
    box.act(box.player, pitch=-20)
    box.world.clock.hour = 0 if scene == "night" else 12
    box.settle()
    box.screenshot(tmp_path / "window.png", size=(96, 96), distance=2)
    window = np.asarray(Image.open(tmp_path / "window.png").convert("RGB"), int)
    difference = abs(ImageSensor((96, 96)).observe(box.world, box.player)["image"] - window)
    assert np.median(difference) <= 3
    assert difference.mean() < 8


def test_a_kept_sensor_sees_what_a_new_one_does_after_every_kind_of_change(box, camera):
    def check():
        nonlocal before
        seen = camera.observe(box.world, box.player)
        fresh = ImageSensor().observe(box.world, box.player)
        assert all(np.array_equal(seen[name], fresh[name]) for name in fresh)
        assert not np.array_equal(seen["image"], before)
        before = seen["image"]

    before = None
    box.blocks[0, 11, -3] = "redstone_lamp"
    box.settle()
    check()
    start = box.snapshot()
    for cell in (1, 11, -3), (2, 11, -3):  # The second is written into the section that the first has copied.
        box.blocks[cell] = "dirt"
        check()
    lit = np.array([box.world.content.block("redstone_lamp[lit=yes]").id], np.uint16)
    box.world.blocks.switch(box.world.blocks.chunks[0, -1], 0, np.array([11 << 8 | 13 << 4]), lit)
    check()
    box.world.blocks.detach([(0, -1)])
    check()
    box.restore(start)
    check()
    box.get(box.player, Position).value = 128.5, 10, 0.5  # The same place in the ring buffer.
    check()


def test_looking_changes_nothing(box, camera):
    box.spawn("woolback", (0.5, 10, -3))
    digest = box.digest()
    camera.observe(box.world, box.player)
    assert box.digest() == digest


def test_night_is_dark_and_a_torch_lights_it_whether_placed_or_held(box, look):
    def floor():
        return look()[0][50:].mean(axis=(0, 1))

    noon = floor()
    box.world.clock.hour = 0
    night = floor()
    assert night.sum() < noon.sum() * 0.6
    box.give(box.player, "torch")
    held = floor()
    box.act(box.player, slot=1)
    box.blocks[1, 10, -1] = "torch"
    for red, _, blue in held, floor():
        assert red > night[0] * 1.5
        assert red / blue > 1.2 * night[0] / night[2]


def test_a_mods_fog_hides_what_is_beyond_it(box, look):
    box.blocks[0, 11, -8] = "red_concrete"
    with box.simulation.active():
        esper.add_component(box.player, Sky(color="#00ff00", fog_color="#00ff00", fog_distance=5))
    red, green, _ = look()[0][MIDDLE]
    assert (red < 30, green > 240) == (True, True)


@pytest.mark.parametrize("pane", ["water", "blue_stained_glass"])
def test_what_is_translucent_tints_the_wall_behind_it_once_and_has_no_depth(box, look, pane):
    box.blocks.fill((-2, 10, -8), (2, 13, -8), "white_concrete")
    bare, depth = look()
    box.blocks.fill((0, 11, -3), (0, 12, -3), pane)
    thin, depth_behind = look()
    box.blocks.fill((0, 11, -5), (0, 12, -3), pane)
    thick, _ = look()
    assert thin[MIDDLE][0] < bare[MIDDLE][0] - 30
    assert abs(thick[MIDDLE] - thin[MIDDLE]).max() < 10
    assert depth_behind[MIDDLE] == pytest.approx(depth[MIDDLE])


def test_lava_is_seen_at_its_surface_below_the_top_of_its_cell(box, look):
    box.blocks[0, 9, 0] = "lava"
    box.act(box.player, pitch=-90)
    assert look()[1][MIDDLE] == pytest.approx(EYE_HEIGHT + 2 / 16, abs=0.01)


def test_near_leaves_have_holes_and_far_textures_are_blurred(box, look):
    box.blocks.fill((-2, 10, -2), (2, 13, -2), "oak_leaves")
    assert 0.02 < (look()[1][16:48, 16:48] > 3).mean() < 0.6
    box.blocks.fill((-2, 10, -2), (2, 13, -2), "cobblestone")
    near = look()[0][28:36, 28:36].std(axis=(0, 1))
    box.blocks.fill((-2, 10, -2), (2, 13, -2), "air")
    box.blocks.fill((-4, 8, -20), (4, 16, -20), "cobblestone")
    assert (look()[0][28:36, 28:36].std(axis=(0, 1)) < near / 3).all()


def test_cracks_spread_over_the_block_that_is_dug_and_no_other(box, look):
    box.blocks.fill((-1, 11, -2), (1, 11, -2), "oak_log")
    whole, _ = look()
    box.act(box.player, attack=True)
    cracked = []
    for _ in range(2):
        box.run(seconds=1)
        cracked.append((look()[0] != whole).any(axis=2))
    assert box.get(box.player, Hand).progress > 0.5
    assert 0 < cracked[0].sum() < cracked[1].sum()
    assert not cracked[1][:, :16].any()


def test_every_creature_shows_at_its_own_distance_unless_a_wall_hides_it(box, camera):
    empty = camera.observe(box.world, box.player)["depth"]
    for kind in box.world.content.creatures:
        creature = box.spawn(kind, (0.5, 10.5, -7.5))
        depth = camera.observe(box.world, box.player)["depth"]
        assert np.median(depth[depth != empty]) == pytest.approx(7.5, abs=2.5), kind
        box.get(creature, Position).value = 0.5, 10, 20
    box.blocks.fill((-8, 10, -3), (8, 16, -3), "stone")
    wall = camera.observe(box.world, box.player)["image"]
    box.spawn("woolback", (0.5, 10, -6))
    assert np.array_equal(camera.observe(box.world, box.player)["image"], wall)


def test_a_figure_at_the_edge_of_the_picture_is_not_cut_short(box):
    box.spawn("woolback", (1.5, 10.6, -0.2))
    narrow = ImageSensor((32, 32)).observe(box.world, box.player)["depth"]
    wide = ImageSensor((160, 32)).observe(box.world, box.player)["depth"]
    assert (narrow[:20] < 2).any()
    assert narrow == pytest.approx(wide[:, 64:96], abs=1e-3)


def test_another_player_shows_with_what_they_wear_and_hold_and_the_way_they_face(box, look):
    pictures = [look()[0]]
    other = box.add_player(at=(0.5, 10, -2))
    pictures.append(look()[0])
    box.act(other, yaw=120)
    pictures.append(look()[0])
    box.give(other, "diamond_sword")
    pictures.append(look()[0])
    box.get(other, Equipment).worn.slots[0] = ItemStack("iron_helmet")
    pictures.append(look()[0])
    assert len({picture.tobytes() for picture in pictures}) == 5


@pytest.mark.parametrize("item", ["apple", "red_concrete"])
def test_a_dropped_item_shows_in_its_own_colours(box, look, item):
    bare, _ = look()
    box.drop(item, at=(0.5, 10.5, -2))
    image, _ = look()
    red, green, _ = image[(image != bare).any(axis=2)].mean(axis=0)
    assert red > 1.5 * green


def test_a_mods_block_and_model_show_with_no_more_work(sandbox, camera, tmp_path):
    (mod := tmp_path / "gems").mkdir()
    (mod / "content.toml").write_text(
        '[blocks.jade]\ncolor = "#00ff00"\n'
        '[models.imp.parts.body]\nboxes = [{ at = [-8, 0, -8], size = [16, 16, 16], color = "#ff0000" }]\n'
    )
    box = sandbox([], mods=[mod])
    player = box.add_player(at=(0.5, 10, 0.5))
    box.blocks[0, 11, -6] = "gems:jade"
    assert camera.observe(box.world, player)["image"][MIDDLE].argmax() == 1
    box.add(Position((0.5, 11, -3)), Appearance("gems:imp"))
    seen = camera.observe(box.world, player)
    assert (seen["image"][MIDDLE].argmax(), seen["depth"][MIDDLE]) == (0, pytest.approx(3, abs=0.01))


def test_an_eye_can_be_in_a_mods_fluid_that_has_no_faces(sandbox, camera):
    def setup(mod):
        mod.add_block("mist", fluid=True, shape="none", solid=False, draw="translucent")

    box = sandbox([], mods=[setup])
    box.blocks.fill((-1, 10, -1), (1, 12, 1), list(box.world.content.blocks)[-1])
    player = box.add_player(at=(0.5, 10, 0.5))
    box.act(player, pitch=80)
    assert camera.observe(box.world, player)["depth"].min() == camera.distance


def test_the_arrays_are_as_the_fields_say_and_are_the_callers_to_keep(box):
    sensor = ImageSensor((50, 20), distance=8)
    first = sensor.observe(box.world, box.player)
    for name, (low, high, shape, dtype) in sensor.fields.items():
        assert (first[name].shape, first[name].dtype) == (shape, dtype)
        assert low <= first[name].min() <= first[name].max() <= high
        assert not np.shares_memory(first[name], sensor.observe(box.world, box.player)[name])
    assert first["image"].shape == (20, 50, 3)


@pytest.mark.parametrize(
    "options", [{"size": 64}, {"size": (0, 4)}, {"size": (9000, 4)}, {"distance": 49}, {"field_of_view": 180}]
)
def test_an_impossible_camera_is_refused_by_name(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        ImageSensor(**options)


def test_the_ray_caster_does_not_import_pyglet():
    code = """
import sys, game.agents.observations.image
assert "pyglet" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
