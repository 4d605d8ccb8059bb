"""Grass gets its random ticks wherever it could spread, and a listener hears them anywhere."""

import pytest

from components import RandomTick
from systems import BlockUpdateSystem
from systems.shared.blocks.soil import BareSoil


@pytest.mark.parametrize("y", [0, 15, 16, 100, 254, 255])
@pytest.mark.parametrize("above", ["air", "glass", "stone", "water"])
def test_soil_is_bare_unless_something_covers_it(sandbox, y, above):
    box = sandbox([])
    box.blocks[0, 0, 0] = "stone"
    soil = BareSoil(box.world)
    assert not soil.is_in_or_beside((0, 0))
    box.blocks[3, y, 5] = "dirt"
    if y < 255:
        box.blocks[3, y + 1, 5] = above
    assert soil.is_in_or_beside((0, 0)) == (above in ("air", "glass") or y == 255)
    box.blocks[3, y, 5] = "stone"
    assert not soil.is_in_or_beside((0, 0))


def test_only_the_grass_in_and_beside_a_column_with_bare_soil_is_ticked(sandbox):
    box = sandbox([BlockUpdateSystem], generator="flat")
    box.blocks.read((-48, 63, -48), (63, 63, 63))
    box.run(seconds=4)
    assert box.events(RandomTick) == []
    box.blocks[0, 63, 0] = "dirt"
    box.run(seconds=4)
    ticked = {(tick.cell[0] >> 4, tick.cell[2] >> 4) for tick in box.events(RandomTick)}
    assert ticked == {(x, z) for x in (-1, 0, 1) for z in (-1, 0, 1)}


def test_a_listener_hears_of_grass_that_has_nowhere_to_spread(sandbox):
    heard = []

    def setup(mod):
        mod.on(RandomTick, lambda world, tick: heard.append(tick.block), block="grass_block")

    box = sandbox([BlockUpdateSystem], mods=[setup], generator="flat")
    assert box.blocks[0, 63, 0] == "grass_block"
    box.run(seconds=4)
    assert set(heard) == {"grass_block"}
