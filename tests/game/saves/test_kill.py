"""A game that is killed at any instant leaves one consistent moment in its file."""

import time
from random import Random

import esper
import pytest

from components import DroppedItem, ItemStack, Player
from game.saves import autosave
from game.testing import Sandbox
from systems import CollisionSystem, GravitySystem, MergingSystem, PickupSystem, StreamingSystem, teleport
from tests.forking import CAN_FORK, context
from tests.game.saves import gems

SITES = [0, 400, 800]
TOTAL = 200


def chest(site):
    return site, 64, 3


def play_for_ever(path, seed, playing):
    """Shuffle 200 bricks between inventory, chests, ground and wall, at sites that unload each other."""
    autosave.AUTOSAVE_INTERVAL_SECONDS = 0.002
    random = Random(seed)
    systems = [GravitySystem, CollisionSystem, PickupSystem, MergingSystem, StreamingSystem]
    with Sandbox(systems, mods=[gems], world=path) as box:
        [(player, _)] = esper.get_component(Player)
        inventory = box.inventory(player)
        playing.set()
        while True:
            site = random.choice(SITES)
            teleport(player, (site + 0.5, 64, 0.5))
            for _ in range(random.randint(1, 12)):
                store, cell = box.inventory(chest(site)), (site + random.randint(-2, 2), 70, 0)
                if box.blocks[cell] == "bricks":
                    box.blocks[cell] = "air"
                    box.drop("bricks", at=(site + random.uniform(-1, 1), 64.5, 0.5))
                elif inventory.take(random.randrange(2)):
                    box.blocks[cell] = "bricks"
                source, target = random.sample([inventory, store], 2)
                if stack := source.take(random.randrange(3), random.randint(1, 30)):
                    target.add(stack)
                gems.storage["ticks"] = box.world.clock.ticks + 1
                box.step()
                box.saved.autosave()


def count_bricks_and_ticks(path):
    with Sandbox([], mods=[gems], world=path) as box:
        [(player, _)] = esper.get_component(Player)
        count = box.count(player, "bricks")
        for site in SITES:
            box.blocks.load((site >> 4, 0), 1)
            count += box.count(chest(site), "bricks")
            count += sum(box.blocks[site + x, 70, 0] == "bricks" for x in range(-2, 3))
        count += sum(item.stack.count for _, item in esper.get_component(DroppedItem))
        assert gems.storage.get("ticks", 0) == box.world.clock.ticks
        return count, box.world.clock.ticks


def test_fifty_kills_at_random_moments_never_make_or_lose_an_item(path, sql):
    if not CAN_FORK:
        pytest.skip("starting fifty games is too slow without fork")
    with Sandbox([], mods=[gems], generator="flat", world=path) as box:
        box.inventory(box.add_player()).add(ItemStack("bricks", TOTAL))
        for site in SITES:
            box.blocks[chest(site)] = "gems:chest"
    random, ticks, mid_save = Random(50), [], 0
    for seed in range(50):
        playing = context.Event()
        game = context.Process(target=play_for_ever, args=(path, seed, playing))
        game.start()
        assert playing.wait(60)
        time.sleep(random.uniform(0.01, 0.2))
        game.kill()
        game.join()
        assert game.exitcode == -9
        mid_save += path.with_name("test.world-journal").exists()
        count, tick = count_bricks_and_ticks(path)
        assert count == TOTAL
        ticks.append(tick)
    assert ticks == sorted(ticks)
    assert ticks[-1] > 100
    assert mid_save
    assert sql("PRAGMA integrity_check") == [("ok",)]
