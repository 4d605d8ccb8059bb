"""An agent's actions are a player's, and obey the same rules."""

from collections import Counter

import pytest

pytest.importorskip("gymnasium")

from components import GameError, Intent, ItemStack, Workspace
from components.voxels.grid import cell_at, middle_of, moved
from game.agents import Environment, Task
from tests.game.agents.playing import act, on_flat_land
from tests.play import lying


def add_key(mod):
    mod.add_key("wave", "g")


@pytest.fixture(scope="module")
def meadow_env():
    with Environment(on_flat_land(Task, mods=[add_key]), obs="voxels", actions="full") as env:
        yield env


@pytest.fixture
def env(meadow_env):
    meadow_env.reset(seed=1)
    meadow_env.box.act(meadow_env.player, yaw=0)
    return meadow_env


def carried(env):
    return sum((Counter({s.item: s.count}) for s in env.box.inventory(env.player).slots if s), Counter())


def work(env, **jobs):
    env.step({job: env.action_names[job].index(item) for job, item in jobs.items()})


def face_a(env, block):
    cell = moved(cell_at(env.box.position(env.player)), (0, 0, -2))
    env.box.blocks[cell] = block
    env.box.look_at(env.player, middle_of(cell))
    return cell


def test_walking_turning_and_buttons_last_for_one_step(env):
    start, intent = env.box.position(env.player), env.box.get(env.player, Intent)
    for _ in range(4):
        env.step({"move": (1, 0)})
    assert (env.box.position(env.player) - start).x > 0.4
    env.step({"look": (5, -0.5), "sneak": 1})
    assert (intent.yaw, intent.pitch, intent.sneak, intent.strafe) == (45, -22.5, True, 0)
    env.step({})
    assert (intent.yaw, intent.sneak) == (45, False)


def test_a_mods_key_is_pressed_once_and_then_held(env):
    (key,) = (name for name in env.action_space if ":" in name)
    intent = env.box.get(env.player, Intent)
    for _ in range(2):
        env.step({key: 1})
    assert (intent.held, intent.pressed(key), intent.pressed(key)) == ({key}, True, False)
    env.step({})
    assert intent.held == set()


def test_a_slot_of_the_hotbar_is_selected_and_any_other_is_swapped_into_the_hand(env):
    slots = env.box.inventory(env.player).slots
    slots[2], slots[20] = ItemStack("dirt", 5), ItemStack("torch", 3)
    env.step({"slot": 3})
    env.step({"slot": 21, "drop": 1})
    assert (slots[2], slots[20]) == (ItemStack("torch", 2), ItemStack("dirt", 5))
    with env.box.simulation.active():
        assert lying() == {"torch": 1}


def test_a_large_recipe_needs_a_table_in_view_and_each_craft_makes_one_lot(env):
    env.box.give(env.player, "birch_planks", 9)
    work(env, craft="stick")
    work(env, craft="wooden_pickaxe")
    work(env, craft="furnace")
    assert carried(env) == {"birch_planks": 7, "stick": 4}
    face_a(env, "crafting_table")
    for _ in range(3):
        work(env, craft="wooden_pickaxe")
    assert carried(env) == {"birch_planks": 1, "wooden_pickaxe": 2}


def test_smelting_needs_a_furnace_in_view_takes_time_and_burns_only_what_it_needs(env):
    for item, count in (("iron_ore", 2), ("wooden_axe", 1), ("oak_planks", 6)):
        env.box.give(env.player, item, count)
    work(env, smelt="iron_ore")
    assert carried(env)["iron_ore"] == 2
    furnace = face_a(env, "furnace")
    for _ in range(3):
        work(env, smelt="iron_ore")
    assert carried(env) == {"wooden_axe": 1, "oak_planks": 4}
    for _ in range(200):
        env.step({})
    work(env, smelt="iron_ore")
    assert carried(env) == {"wooden_axe": 1, "oak_planks": 4, "iron_ingot": 1}
    assert env.box.count(furnace, "iron_ore") == 1


def test_a_screen_that_use_opens_is_closed_on_the_next_step(env):
    face_a(env, "chest")
    env.step({"use": 1})
    assert env.box.get(env.player, Workspace).screen
    env.step({})
    assert not env.box.get(env.player, Workspace).screen


def test_random_actions_make_nothing_from_nothing(env):
    env.box.world.rules.immutable = True
    face_a(env, "crafting_table")
    env.box.give(env.player, "diamond", 2)
    env.action_space.seed(1)
    for _ in range(40):
        env.step(env.action_space.sample())
    with env.box.simulation.active():
        assert carried(env) + lying() == {"diamond": 2}


@pytest.mark.parametrize(
    "action",
    [3, {"jupm": 1}, {"jump": 2}, {"slot": -1}, {"craft": "stick"}, {"move": 1}, {"look": [0, None]}],
)
def test_a_malformed_action_is_refused_and_no_time_passes(env, action):
    before = env.box.world.clock.ticks
    with pytest.raises((TypeError, ValueError, GameError), match=r"action|is two numbers|is a whole number"):
        env.step(action)
    assert env.box.world.clock.ticks == before


def test_discrete_actions_craft_and_hold_by_tag_and_refuse_a_number_that_is_not_theirs():
    with Environment(on_flat_land(Task, crafts=["#planks"], holds=["#planks"]), obs="voxels") as env:
        env.reset(seed=1)
        env.box.inventory(env.player).slots[:10] = [ItemStack("dirt")] * 9 + [ItemStack("spruce_log", 2)]
        act(env, "craft #planks", "hold #planks")
        assert env.box.inventory(env.player).slots[0] == ItemStack("spruce_planks", 4)
        for action in (-1, 12, 1.0, "wait"):
            with pytest.raises(ValueError, match="from 0 to 11"):
                env.step(action)
