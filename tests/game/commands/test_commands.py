"""The chat line's commands, and undoing them."""

from functools import partial
from typing import Literal

import pytest

from components import Difficulty, ItemStack, Mode, Player
from components.entities.intent import MarkCorner
from game import BlockName
from game.chat import completion
from game.editing import history
from game.engine.mod_loading import load_registry


@pytest.fixture
def say(meadow, settler):
    return lambda line: " ".join(meadow.command(settler, line))


def test_help_lists_every_command_and_explains_each(say):
    names = [
        "help",
        "tp",
        "time",
        "give",
        "mode",
        "seed",
        "rule",
        "fill",
        "copy",
        "paste",
        "import",
        "export",
        "undo",
        "redo",
    ]
    assert all(f"/{name}" in say("/help") for name in names)
    assert say("/help tp") == "/tp X Y Z: Go somewhere."


def test_the_everyday_commands_do_what_they_say(say, meadow, settler):
    for line in ("/tp ~2 70 -3.5", "/TIME Midnight", "/give Torch 70", "/mode creative", "/rule gravity 5"):
        say(line)
    assert tuple(meadow.position(settler)) == (2.5, 70, -3.5)
    assert (meadow.world.clock.hour, meadow.count(settler, "torch")) == (0, 70)
    assert (meadow.get(settler, Player).mode, meadow.world.rules.gravity) == (Mode.CREATIVE, 5)
    assert say("/time 18:10") == "It is 18:10 on day 1."
    assert (say("/time 6.5"), say("/seed")) == ("It is 06:30 on day 1.", "The seed is 0.")
    assert say("/rule difficulty peaceful") == "Rules: difficulty peaceful"
    assert meadow.world.rules.difficulty is Difficulty.PEACEFUL


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/fil", 'did you mean "fill"'),
        ("/give stoen", 'did you mean "stone"'),
        ("/give stone 0", "count is from 1"),
        ("/tp 1 2", "Type /tp X Y Z"),
        ("/tp nan 0 0", "not a number"),
        ("/tp 99999999 0 0", "world's edge"),
        ("/give door", 'did you mean "oak_door"'),
        ("/time teatime", "Try 18:30, 18.5, or one of day, noon"),
        ("/time 25", "from 0 to 24"),
        ("/rule gravity -1", "from 0 to 500"),
        ("/fill stone", "Choose two corners"),
        ("/fill 0 0 0 9999 9 9999 stone", "too large"),
        ("/fill 0 250 0 1 300 1 stone", "height"),
        ("/paste", "Nothing has been copied"),
        ("/undo", "nothing to undo"),
        ("/import nothing.schem", "no such file"),
    ],
)
def test_a_mistake_is_answered_with_its_cause(say, line, cause):
    assert cause in say(line)


def test_corners_are_chosen_by_pointing_and_a_copy_is_pasted_where_one_points(say, meadow, settler):
    for second, point in ((False, (-1.5, 64, -8.5)), (True, (1.5, 64, -6.5))):
        meadow.look_at(settler, point)
        meadow.do(settler, MarkCorner(second))
    assert say("/fill oak_stairs[facing=west]").startswith("Filled 4 x 1 x 3")
    say("/copy")
    meadow.look_at(settler, (10.5, 64, 0.5))
    say("/paste")
    assert meadow.blocks.state(13, 64, 2)["facing"] == "west"
    assert meadow.blocks[14, 64, 2] == "air"


def test_undo_and_redo_go_back_and_forth_and_leave_later_work_beside_them_alone(say, meadow):
    say("/fill 2 63 2 20 70 20 stone")
    say("/fill 5 63 5 6 64 6 glass")
    meadow.blocks[21, 64, 20] = "bricks"
    seen = []
    for line in ("/undo", "/undo", "/redo", "/redo"):
        say(line)
        seen.append(meadow.blocks[5, 63, 5])
    assert seen == ["stone", "grass_block", "stone", "glass"]
    assert meadow.blocks[21, 64, 20] == "bricks"


def test_undo_brings_back_what_a_chest_held_once(say, meadow):
    meadow.blocks[3, 64, 0] = "chest"
    meadow.inventory((3, 64, 0)).slots[0] = ItemStack("diamond", 5)
    say("/fill 2 64 0 4 64 0 stone")
    say("/undo")
    assert meadow.count((3, 64, 0), "diamond") == 5


def test_a_change_past_the_undo_limit_says_so_and_older_ones_are_forgotten(say, meadow, monkeypatch):
    monkeypatch.setattr(history, "MAX_SECTIONS", 3)
    say("/fill 2 64 2 3 64 3 glass")
    say("/fill 0 80 0 63 80 0 stone")
    assert "changed too much" in say("/undo")
    assert "nothing to undo" in say("/undo")
    assert meadow.blocks[63, 80, 0] == "stone"


def test_words_are_completed_by_what_may_come_there(meadow):
    complete = partial(completion.complete, load_registry().commands, meadow.world)
    assert complete("/re") == ["/redo", "/release", "/replace", "/replay"]
    assert complete("/mode c") == ["/mode creative"]
    assert complete("/fill 0 0 0 1 1 1 obsi") == ["/fill 0 0 0 1 1 1 obsidian"]
    assert "/replace #log" in complete("/replace #lo")
    assert complete("/move 3 no") == ["/move 3 north"]
    assert complete("just talk") == []


def test_chat_loses_its_control_characters(say):
    assert say("\x1b[31m{b}<i>hi\x07") == "[31m{b}<i>hi"


def test_a_mod_adds_a_command_with_typed_arguments(sandbox):
    def tower(world, player, block: BlockName, height: int = 3, top: Literal["flat", "lit"] = "flat"):
        """Raise a tower."""
        world.blocks.fill((0, 0, 0), (0, height - 1, 0), block)
        return f"It is {top}."

    box = sandbox(mods=[lambda mod: mod.add_command("tower", tower)])
    player = box.add_player(at=(5, 5, 5))
    assert box.command(player, "/tower glass 2 lit") == ["It is lit."]
    assert [box.blocks[0, y, 0] for y in range(3)] == ["glass", "glass", "air"]
    assert box.command(player, "/help tower") == ["/tower BLOCK [HEIGHT] [flat|lit]: Raise a tower."]
