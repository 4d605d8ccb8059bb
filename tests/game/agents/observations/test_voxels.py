"""The voxels round a player, and what they know of themselves."""

from itertools import product
from random import Random

import numpy as np
import pytest

pytest.importorskip("gymnasium")

from components import Health, Hunger, Position
from game.agents.observations import VITALS, StatusSensor, VoxelSensor, names_of
from systems import LightingSystem, StreamingSystem


def plain_voxels(world, middle, radius):
    """The name and the light of each cell, asked for one by one."""
    cells = list(product(*(range(at - radius, at + radius + 1) for at in middle)))
    names = [world.blocks[cell] or "unknown" for cell in cells]
    return names, [list(world.blocks.light(*cell) or (15, 0)) for cell in cells]


@pytest.mark.parametrize("start", [(0, 2, 0), (-127, 253, 29_999_000)])
def test_voxels_are_the_worlds_own_as_it_is_edited_unloaded_and_restored(sandbox, start):
    box, random, sensor = sandbox([StreamingSystem, LightingSystem]), Random(1), VoxelSensor(3)
    player = box.add_player(at=start)
    box.settle()
    names, snapshot = names_of(box.world.content), box.snapshot()
    for turn in range(30):
        middle = [at + random.randint(-2, 2) for at in start]
        box.get(player, Position).value = np.add(middle, 0.25).tolist()
        cell = tuple(at + random.randint(-2, 2) for at in start)
        box.blocks[cell] = random.choice(["stone", "torch", "oak_stairs[facing=east]"])
        if turn % 10 == 3:
            box.settle()
        elif turn % 10 == 6:
            box.world.blocks.detach([(middle[0] >> 4, middle[2] >> 4)])
        elif turn % 10 == 9:
            box.restore(snapshot)
            middle = start
        seen = sensor.observe(box.world, player)
        found = [names[number] for number in seen["voxels"].ravel()], seen["light"].reshape(-1, 2).tolist()
        assert found == plain_voxels(box.world, middle, 3)


def test_creatures_players_and_items_are_in_the_cells_of_their_feet(sandbox):
    box = sandbox([])
    player = box.add_player(at=(-0.75, 10, 0.5))
    box.spawn("woolback", (1.5, 11, -1.5))
    box.add_player(at=(-5.9, 10, 0.5))
    box.drop("apple", at=(-0.5, 9.5, 5.9))
    box.spawn("woolback", (5.1, 10, 0.5))  # One cell too far.
    seen, names = VoxelSensor().observe(box.world, player), names_of(box.world.content)
    found = {tuple(cell - 5): names[seen["entities"][tuple(cell)]] for cell in np.argwhere(seen["entities"])}
    assert found == {(2, 1, -2): "woolback", (-5, 0, 0): "player", (0, -1, 5): "apple"}
    assert seen["offset"].tolist() == [0.25, 0, 0.5]


def test_a_sensor_follows_its_player_into_a_world_with_other_mods(sandbox):
    def setup(mod):
        mod.add_block("jade", color="#00ff00")

    sensor = VoxelSensor(1)
    for mods in [], [setup]:
        box = sandbox([], mods=mods)
        newest = list(box.world.content.blocks)[-1]
        box.blocks[0, 9, 0] = newest
        seen = sensor.observe(box.world, box.add_player(at=(0.5, 10, 0.5)))
        assert names_of(box.world.content)[seen["voxels"][1, 0, 1]] == newest
    assert newest.endswith(":jade")


def test_status_has_the_inventory_and_the_vital_signs(sandbox):
    box = sandbox([])
    player = box.add_player()
    box.give(player, "dirt", 70)
    box.act(player, slot=2, yaw=270, pitch=-30)
    box.get(player, Health).points, box.get(player, Hunger).points = 5, 10
    seen, names = StatusSensor().observe(box.world, player), names_of(box.world.content)
    assert [names[number] for number in seen["items"][:3]] == ["dirt", "dirt", "air"]
    assert seen["counts"][:3].tolist() == [64, 6, 0]
    assert (seen["slot"].tolist(), seen["look"].tolist()) == ([2], [-90, -30])
    vitals = dict(zip(VITALS, seen["vitals"], strict=True))
    assert [vitals[name] for name in ("health", "food", "breath", "time_of_day")] == [0.25, 0.5, 1, 0.5]


@pytest.mark.parametrize("make", [VoxelSensor, StatusSensor])
def test_the_arrays_are_as_the_fields_say_even_when_a_mod_overfills_a_bar(sandbox, make):
    box, sensor = sandbox([]), make()
    player = box.add_player(at=(-1e-12, 10, 0))
    box.get(player, Hunger).points = 99
    seen = sensor.observe(box.world, player)
    assert seen.keys() == sensor.fields.keys()
    for name, (low, high, shape, dtype) in sensor.fields.items():
        assert (seen[name].shape, seen[name].dtype) == (shape, dtype)
        assert low <= seen[name].min() <= seen[name].max() <= high


@pytest.mark.parametrize("radius", [0, 49, 2.5])
def test_an_impossible_radius_is_refused(radius):
    with pytest.raises(ValueError, match="from 1 to 48"):
        VoxelSensor(radius)
