"""Snapshots and single values as plain data, which may be damaged or come from other mods."""

from collections import deque
from contextlib import suppress
from random import Random

import esper
import numpy as np
import pytest
from msgspec import msgpack
from pyglm import glm

from components import BlockBroken, Click, Health, Intent, Mode, Phrase, Position, Slot
from game import snapshots
from game.snapshots import SnapshotError, ValueCodec
from game.snapshots.tags import Tag
from game.testing import Sandbox
from systems import BlockUpdateSystem, PowerSystem
from tests.game.snapshots import hoard
from tests.game.snapshots.conftest import as_data, restore_data
from tests.systems.circuits.conftest import CLOCK, draw

SYSTEMS = [PowerSystem, BlockUpdateSystem]


@pytest.fixture(scope="module")
def packed():
    """A world with a running circuit, as bytes."""
    with Sandbox(SYSTEMS) as box:
        draw(box, " ".join(CLOCK), at=(4, 4, 4))
        box.add(Position(), Health())
        box.step(9)
        return msgpack.encode(snapshots.to_data(box.snapshot()))


def rows(data, tag):
    return [row for row in data["table"] if row[0] == tag]


def test_single_values_come_back_equal_and_of_their_own_types(sandbox):
    box = sandbox([])
    codec = ValueCodec(box.simulation)
    values = [
        *(
            None,
            True,
            -7,
            2**70,
            0.1,
            "text",
            b"bytes",
            (1, (2,)),
            [1],
            {(1, 2): {3}},
            frozenset("ab"),
            range(3),
        ),
        *(
            Mode.CREATIVE,
            glm.dvec3(0.1, 2, 3),
            glm.mat4(2),
            deque([1], 4),
            Phrase("Hello, {name}", name="Ann"),
        ),
        *(Click(Slot("pack", 3)), BlockBroken((1, 2, 3), "stone", None), Intent(yaw=3, held={"a:b"})),
        *(box.world.content.block("stone"), box.world.content.creatures["gloam"]),
    ]
    for value in values:
        back = codec.decode(msgpack.decode(msgpack.encode(codec.encode(value))))
        assert (back, type(back)) == (value, type(value))
    assert codec.decode(codec.encode(Phrase("{count} left", count=2))).arguments == {"count": 2}
    assert codec.decode(codec.encode(np.eye(2, dtype=np.int8))).tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    "name",
    [
        "subprocess:Popen",
        "systems.core.workers:Workers",
        "systems.core.world:World",
        "systems.core.workers:Thread",
        "game.world_file.file:WorldFile",
        "components.voxels.sections:Sections",
    ],
)
def test_only_the_classes_that_are_state_are_built(sandbox, name):
    with pytest.raises(SnapshotError):
        ValueCodec(sandbox([]).simulation).decode([[Tag.OBJECT, 0], [[Tag.RECORD, name, {}]]])


def test_no_function_of_the_game_can_be_named(sandbox):
    with pytest.raises(SnapshotError):
        ValueCodec(sandbox([]).simulation).decode([[Tag.FUNCTION, "game.base_game:setup"], []])


def unknown_block(data):
    rows(data, Tag.SECTION)[0][1] = b"\xff\xff"


def short_section(data):
    rows(data, Tag.SECTION)[0][1] = bytes(100)


def unknown_block_on_the_board(data):
    for row in rows(data, Tag.ARRAY):
        if row[1] == "<u2":
            row[3] = b"\xff" * len(row[3])


def timer_off_the_board(data):
    stepper = next(row[2] for row in rows(data, Tag.RECORD) if row[1].endswith(":Stepper"))
    data["table"][stepper["_timers"][1]][2:4] = [1], (2**40).to_bytes(8, "little")


def endless_health(data):
    next(row[2] for row in rows(data, Tag.RECORD) if row[1].endswith(":Health"))["points"] = float("inf")


def column_with_no_entity(data):
    del data["entities"][0]


def ids_used_again(data):
    data["next_entity"] = 1


def newer_format(data):
    data["format"] += 1


@pytest.mark.parametrize(
    "damage",
    [
        *(unknown_block, short_section, unknown_block_on_the_board, timer_off_the_board),
        *(endless_health, column_with_no_entity, ids_used_again, newer_format, dict.clear),
    ],
)
def test_damaged_data_is_refused_and_changes_nothing(sandbox, packed, damage):
    box = sandbox(SYSTEMS)
    data, digest = msgpack.decode(packed), box.digest()
    damage(data)
    with pytest.raises(SnapshotError):
        snapshots.from_data(data, box.simulation)
    assert box.digest() == digest


def test_any_one_wrong_value_is_either_refused_or_can_be_restored(sandbox, packed):
    box, chance = sandbox(SYSTEMS), Random(1)
    start = box.snapshot()
    for _ in range(40):
        data = msgpack.decode(packed)
        holder = chance.choice([data["table"], data["roots"], data["entities"]])
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], list | dict) and holder[key] and chance.random() < 0.85):
                break
            holder = holder[key]
        holder[key] = chance.choice([None, -1, 3, 2**40, "text", b"", [], {}, [Tag.OBJECT, 0]])
        with suppress(SnapshotError):
            restore_data(box, data)
        box.restore(start)


def test_the_world_of_a_snapshot_with_other_mods_can_still_be_opened(sandbox):
    with Sandbox([hoard.HoardSystem], mods=[hoard]) as modded:
        modded.blocks[0, 5, 0] = "hoard:ore"
        entity = modded.add(Health(7), hoard.Gem())
        modded.step(3)
        data = as_data(modded.snapshot())
    box = sandbox(mods=[lambda mod: mod.add_block("jade", color="green")])
    with pytest.raises(SnapshotError, match="hoard:Gem"):
        restore_data(box, data)
    restore_data(box, data, world_only=True)
    box.step(10)
    assert (box.blocks[0, 5, 0], box.blocks.light(0, 5, 0)) == ("hoard:ore", (0, 0))
    assert esper.components_for_entity(entity) == (Health(7),)
