"""A save's work follows what has changed, and still notices what is changed in place."""

import sys
from collections import Counter
from dataclasses import dataclass, field

import esper
import pytest
from pyglm import glm

from components import DroppedItem, Inventory, ItemStack, Position
from components.change_tracker import MAX_EMPTY_PER_CHECK, ChangeTracker
from game.saves import block_data, entity_codec
from game.testing import Sandbox
from game.world_file.tables import STORAGE
from systems import FurnaceSystem, TimerSystem
from tests.game.saves import gems

CHEST = 3, 64, 3


@dataclass
class Log:
    lines: list[list[int]] = field(default_factory=lambda: [[1]])
    place: glm.dvec3 = field(default_factory=glm.dvec3)
    count: int = 0


def logs(mod):
    mod.add_component(Log)
    mod.add_timer("ring", lambda world, timer: world.say(timer.data))


def count_calls(monkeypatch, calls, owner, name):
    original = getattr(owner, name)

    def counted(*arguments, **options):
        calls[name] += 1
        return original(*arguments, **options)

    monkeypatch.setattr(owner, name, counted)


def furnish(box):
    for x in range(40):
        box.blocks[x, 64, 3] = "chest"
        box.inventory((x, 64, 3)).add(ItemStack("dirt", 1, {"name": "old"}))
        box.blocks[x, 64, 5] = "furnace"
        box.inventory((x, 64, 5)).add(ItemStack("sand"))
        box.drop("iron_pickaxe", at=(x + 0.5, 64, 8.5))
        box.world.after(1000 + x, "test_only_what_changed:ring", cell=(x, 64, 3))
    gems.storage["mined"] = list(range(100))
    box.run(2)
    box.save()


def test_a_save_packs_and_writes_only_what_has_changed(path, monkeypatch):
    with Sandbox(mods=[gems, logs], generator="flat", world=path) as box:
        furnish(box)
        calls, saves = Counter(), []
        count_calls(monkeypatch, calls, block_data, "_checked_pack")
        count_calls(monkeypatch, calls, entity_codec.EntityCodec, "encode")
        write = box.saved.file.write
        monkeypatch.setattr(box.saved.file, "write", lambda changes: write(saves.append(changes) or changes))
        box.run(2)
        box.save()
        assert (calls, saves[-1].columns, saves[-1].entities) == ({}, {}, {})
        assert (STORAGE, "gems") not in saves[-1].named_rows
        box.inventory(CHEST).take(0)
        box.drop("dirt", at=(0, 70, 0))
        box.save()
        assert (calls, list(saves[-1].columns)) == ({"_checked_pack": 1, "encode": 1}, [(0, 0)])


def test_waiting_timers_and_idle_containers_are_not_visited_in_a_tick(path, monkeypatch):
    with Sandbox([TimerSystem, FurnaceSystem], mods=[gems, logs], generator="flat", world=path) as box:
        furnish(box)
        calls = Counter()
        for owner, name in (FurnaceSystem, "_update"), (TimerSystem, "_fire"), (TimerSystem, "_add"):
            count_calls(monkeypatch, calls, owner, name)
        box.run(2)
        assert calls == {}
        box.inventory((7, 64, 5)).slots[1] = ItemStack("coal")
        box.run(11)
        assert box.count((7, 64, 5), "glass") == 1


def saved_state(box):
    box.blocks.load((0, 0), 1)
    return repr(
        (
            box.world.blocks.data(*CHEST),
            [(position.value, log) for _, (position, log) in esper.get_components(Position, Log)],
            [item.stack for _, item in esper.get_component(DroppedItem)],
            gems.storage,
        )
    )


@pytest.mark.parametrize(
    "change",
    [
        "data.values['deep']['list'].append(2)",
        "data.values['new'] = 1",
        "data.values = {}",
        "data.inventory.slots[0].data['name'] = 'new'",
        "data.inventory.slots[1].data['first'] = 1",
        "data.inventory.slots[5] = ItemStack('coal')",
        "data.inventory.slots.reverse()",
        "data.inventory.slots = [None] * 27",
        "data.inventory = Inventory([None] * 27)",
        "log.lines[0].append(2)",
        "log.place.x += 1",
        "log.count += 1",
        "box.get(entity, Position).value.x += 1",
        "esper.add_component(entity, Log(count=9))",
        "esper.remove_component(entity, Log)",
        "esper.add_component(item, Log())",
        "esper.delete_entity(item, immediate=True)",
        "box.get(item, DroppedItem).stack.data['name'] = 'new'",
        "box.get(item, DroppedItem).stack = ItemStack('coal')",
        "gems.storage['mined'][0] = 'changed'",
    ],
)
def test_an_autosave_notices_what_a_mod_changes_in_place(path, change):
    with Sandbox([], mods=[gems, logs], generator="flat", world=path) as box:
        box.blocks[CHEST] = "chest"
        data = box.world.blocks.data(*CHEST)
        data.values["deep"] = {"list": [1]}
        data.inventory.slots[:2] = ItemStack("dirt", 1, {"name": "old"}), ItemStack("sand")
        entity = box.add(Position((1, 64, 1)), log := Log())
        item = box.drop("dirt", at=(2, 64, 2))
        gems.storage["mined"] = [1]
        box.save()
        before = saved_state(box)
        names = {"box": box, "data": data, "entity": entity, "log": log, "item": item, "Inventory": Inventory}
        exec(change, globals() | names)
        after = saved_state(box)
        box.save()
        # The last save looks at everything, so the file is taken as a kill would leave it.
        box.saved.file.copy_to(killed := path.with_name("killed.world"))
    with Sandbox([], mods=[gems, logs], world=killed) as box:
        assert saved_state(box) == after != before


def test_among_very_many_stacks_a_write_to_ones_data_is_noticed_within_a_few_checks():
    stacks = [ItemStack("dirt") for _ in range(3 * MAX_EMPTY_PER_CHECK)]
    tracker = ChangeTracker()
    for key in range(0, len(stacks), 1024):
        tracker.watch(key, stacks[key : key + 1024])
        stacks[key].data["first"] = 1
    assert set().union(*(tracker.changed() for _ in range(4))) == set(range(0, len(stacks), 1024))


def test_saving_creatures_and_items_again_and_again_leaks_nothing(path):
    with Sandbox(generator="flat", world=path) as box:
        box.add_player()
        for number in range(40):
            box.spawn("woolback", at=(number % 8, 64, number // 8))
            box.drop("iron_pickaxe", at=(20 + number, 64, 0))
        blocks = []
        for _ in range(2):
            for _ in range(100):
                box.saved.save(last=True)
            blocks.append(sys.getallocatedblocks())
        assert blocks[1] - blocks[0] < 1000
