from random import Random

import esper
import numpy as np
import pytest
from pyglm import glm

from components import Position, Viewer
from components.content.states import LightFilter
from components.players.player import Guest
from components.voxels.grid import around
from game.testing import Sandbox
from systems import LightingSystem


def joined(columns):
    """A square of [y, z, x] arrays, listed row by row, as one."""
    side = round(len(columns) ** 0.5)
    return np.block([columns[row * side : (row + 1) * side] for row in range(side)])


def reference_light(states, ids):
    """The rules of light, applied to every cell until nothing changes."""
    filters = np.array([state.filter for state in states])[ids]
    loss = np.select([filters == LightFilter.OPAQUE, filters == LightFilter.DIM], [99, 2], 1).astype(np.int8)
    open_sky = np.logical_and.accumulate((filters == LightFilter.CLEAR)[::-1])[::-1]
    results = []
    for level, above in [(open_sky * 15, 15), (np.array([state.light for state in states])[ids], 0)]:
        level = level.astype(np.int8)
        for _ in range(15):
            p = np.pad(np.where(filters == LightFilter.SHIELD, np.int8(0), level), 1)
            p[-1] = above
            inner = slice(1, -1)
            beside = [p[:-2, inner, inner], p[2:, inner, inner], p[inner, :-2, inner], p[inner, 2:, inner]]
            brightest = np.maximum.reduce([*beside, p[inner, inner, :-2], p[inner, inner, 2:]])
            level = np.maximum(level, brightest - loss)
        results.append(level.astype(np.uint8))
    return results[0] << 4 | results[1]


def assert_light_is_exact(box, height):
    for key in around((0, 0), 2):
        box.blocks.load(key, 0)
    box.settle()
    chunks = box.world.blocks.chunks
    ids = joined([chunks[key].blocks.array()[:height] for key in around((0, 0), 2)])
    light = joined([chunks[key].light.array()[:height] for key in around((0, 0))])
    assert (
        np.argwhere(light != reference_light(box.world.content.states, ids)[:, 16:-16, 16:-16]).tolist() == []
    )


@pytest.mark.parametrize("seed", range(8))
def test_light_after_any_edits_in_any_load_order_equals_a_plain_recomputation(seed):
    random = Random(seed)
    kinds = ["stone", "stone", "air", "air", "water", "oak_leaves", "glass", "oak_slab"]
    with Sandbox([LightingSystem]) as box:
        for _ in range(4):
            for _ in range(40):
                x, y, z = random.randint(-20, 30), random.randint(0, 22), random.randint(-20, 30)
                roll = random.random()
                if roll < 0.4:
                    far = x + random.randint(0, 14), y + random.choice([0, 0, 5]), z + random.randint(0, 14)
                    box.world.blocks.fill((x, y, z), far, random.choice(kinds))
                elif roll < 0.7:
                    box.world.blocks[x, y, z] = random.choice(
                        ["torch", "glowstone", "lava", "glowcap", "air"]
                    )
                elif roll < 0.8:
                    box.world.blocks.detach({(x >> 4, z >> 4)} & box.world.blocks.chunks.keys())
                else:
                    box.step()
            assert_light_is_exact(box, 48)


def test_generated_terrain_is_lit_as_a_plain_recomputation_would():
    with Sandbox([LightingSystem], seed=42) as box:
        assert_light_is_exact(box, 192)


@pytest.fixture
def cave():
    with Sandbox([LightingSystem]) as box:
        box.blocks.fill((-20, 0, -4), (20, 8, 4), "stone")
        box.blocks.fill((-19, 1, 0), (19, 1, 0), "air")
        box.settle()
        yield box


def test_a_torch_lights_across_a_border_in_one_tick_and_leaves_nothing_behind(cave):
    light = cave.world.blocks.light
    cave.blocks[-2, 1, 0] = "torch"
    cave.step()
    assert [light(x, 1, 0) for x in (-2, -1, 0, 11, 12)] == [(0, 14), (0, 13), (0, 12), (0, 1), (0, 0)]
    cave.blocks[-2, 1, 0] = "air"
    cave.step()
    assert {light(x, 1, 0) for x in range(-19, 20)} == {(0, 0)}


def test_sky_light_falls_undimmed_down_a_shaft_and_fades_sideways(cave):
    cave.blocks.fill((0, 2, 0), (0, 8, 0), "glass")
    assert [cave.blocks.light(x, 1, 0)[0] for x in (0, 1, -5)] == [15, 14, 10]


@pytest.mark.parametrize("block", ["water", "oak_leaves"])
def test_water_and_leaves_take_an_extra_level(cave, block):
    cave.blocks[0, 1, 0], cave.blocks[1, 1, 0] = "glowstone", block
    assert [cave.blocks.light(x, 1, 0)[1] for x in (0, 1, 2)] == [15, 13, 12]


def test_a_roof_of_slabs_keeps_out_the_sky(cave):
    cave.blocks.fill((0, 2, 0), (0, 7, 0), "air")
    cave.blocks[0, 8, 0] = "oak_slab"
    assert cave.blocks.light(0, 7, 0) == (0, 0)


def test_light_is_right_at_the_top_of_the_world():
    with Sandbox([LightingSystem]) as box:
        box.blocks.fill((-3, 255, -3), (20, 255, 20), "water")
        box.blocks[5, 254, 5] = "glowstone"
        assert_light_is_exact(box, 256)


def test_an_edit_still_lights_its_neighbours_if_its_column_unloads_while_a_worker_has_it():
    with Sandbox([LightingSystem]) as box:
        blocks = box.world.blocks
        esper.create_entity(Position(glm.dvec3(0, 5, 0)), Viewer(1), Guest())
        for key in around((0, 0), 4):
            blocks.load(key)
        box.settle()
        blocks[0, 5, 8] = "glowstone"
        box.step(3)
        assert box.simulation.system(LightingSystem).background_relight
        # This throws away light that the worker began from, so its result is no good.
        blocks[40, 5, 8] = "stone"
        blocks.detach([(0, 0), (2, 0)])
        box.step(30)
        for key in (0, 0), (2, 0):
            blocks.load(key)
        box.step(60)
        assert blocks.light(1, 5, 8) == blocks.light(-1, 5, 8) == (15, 14)
