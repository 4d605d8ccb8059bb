"""The copy of a replay's land that is drawn."""

from contextlib import closing

import numpy as np
import pytest
from pyglm import glm

from game.engine.mod_loading import load_registry
from game.screens.replay.terrain import MirroredTerrain

ORIGIN = glm.dvec3(0, 64, 0)


@pytest.fixture
def box(sandbox):
    return sandbox([], generator="flat")


@pytest.fixture
def terrain(box):
    registry = load_registry()
    with closing(
        MirroredTerrain(box.world, registry, registry.generator("flat", 0), 0, threads=0)
    ) as terrain:
        terrain.viewer.distance = 1
        yield terrain


def settle(terrain):
    while terrain.update(ORIGIN):
        pass


def test_blocks_and_light_follow_the_replay_forwards_and_back_and_change_nothing_there(box, terrain):
    random = np.random.default_rng(1)
    box.blocks.load((0, 0), 3)
    moments = []
    for _ in range(3):
        box.settle()
        moments.append(box.snapshot())
        box.blocks.fill((-6, 68, -6), (6, 68, 6), random.choice(["stone", "glass", "air"]).item())
        for x, z in random.integers(-8, 8, (6, 2)).tolist():
            box.blocks[x, 64, z] = random.choice(["glowstone", "stone"]).item()
    for index in (0, 2, 1, 2, 0):
        box.restore(moments[index])
        before = box.digest()
        settle(terrain)
        assert box.digest() == before
        for key in ((0, 0), (-1, 0), (0, -1), (-1, -1)):
            mirrored, original = terrain.world.blocks.chunks[key], box.world.blocks.chunks[key]
            assert np.array_equal(mirrored.blocks.array(), original.blocks.array())
            assert np.array_equal(mirrored.light.array(), original.light.array())


def test_land_that_the_replay_lacks_is_as_generated_even_if_it_is_built_on_later(box, terrain):
    start = box.snapshot()
    box.blocks[20, 64, 0] = "oak_sign"
    box.blocks.data(20, 64, 0).values["text"] = "Later"
    settle(terrain)
    blocks = terrain.world.blocks
    assert list(blocks.sign_texts([(1, 0)])) == [((20, 64, 0), "Later")]
    box.restore(start)
    terrain.forget_the_future()
    settle(terrain)
    assert (blocks[20, 64, 0], blocks[20, 63, 0], list(blocks.sign_texts([(1, 0)]))) == (
        "air",
        "grass_block",
        [],
    )
    assert not box.world.blocks.chunks
