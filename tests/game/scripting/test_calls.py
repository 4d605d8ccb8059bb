"""The real `mcpi` client, through every call that it can make."""

import runpy

import esper
import pytest
from mcpi import block, entity
from mcpi.connection import RequestError
from mcpi.vec3 import Vec3

from components import Camera, Fuse, Intent, Player, View
from systems import CameraSystem
from tests.game.scripting.conftest import ServerHarness
from tests.machine import ROOT
from tests.play import tap

EVERY_ID = sorted({each.id for each in vars(block).values() if isinstance(each, block.Block)})
COMMON = {
    1: "stone",
    2: "grass_block",
    3: "dirt",
    4: "cobblestone",
    5: "oak_planks",
    7: "bedrock",
    9: "water",
    11: "lava",
    12: "sand",
    13: "gravel",
    14: "gold_ore",
    15: "iron_ore",
    16: "coal_ore",
    17: "oak_log",
    18: "oak_leaves",
    20: "glass",
    21: "lapis_ore",
    22: "lapis_block",
    24: "sandstone",
    35: "white_wool",
    41: "gold_block",
    42: "iron_block",
    45: "bricks",
    46: "tnt",
    47: "bookshelf",
    49: "obsidian",
    56: "diamond_ore",
    57: "diamond_block",
    73: "redstone_ore",
    78: "snow",
    79: "ice",
    80: "snow_block",
    89: "glowstone",
    103: "melon",
    129: "emerald_ore",
}
WOOLS = (
    "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black"
)


def sync(mc):
    """Setters have no reply, so only a getter's shows that they are done."""
    mc.getBlock(0, 0, 0)


def test_coordinates_count_from_the_spawn_point_and_are_floored(mc, meadow):
    mc.setBlock(1.9, 2, -0.1, block.GOLD_BLOCK)
    assert mc.getBlock(1, 2, -1) == 41
    assert meadow.blocks[1, 66, -1] == "gold_block"
    assert (mc.getHeight(1, -1), mc.getHeight(5, 5)) == (2, -1)


@pytest.mark.parametrize(("number", "name"), COMMON.items())
def test_a_common_block_is_its_own_and_reads_back_as_set(mc, meadow, number, name):
    mc.setBlock(3, 0, 0, number)
    assert mc.getBlock(3, 0, 0) == number
    assert meadow.blocks[3, 64, 0] == name


def test_wool_has_its_sixteen_colours(mc, meadow):
    for data, colour in enumerate(WOOLS.split()):
        mc.setBlock(3, 0, 0, block.WOOL.withData(data))
        assert mc.getBlockWithData(3, 0, 0) == block.Block(35, data)
        assert meadow.blocks[3, 64, 0] == f"{colour}_wool"


def test_every_id_with_every_data_value_is_some_block(mc, meadow, harness):
    for number in EVERY_ID:
        for data in range(16):
            mc.setBlock(number, 5, data, number, data)
        sync(mc)
    names = {(number, meadow.blocks[number, 69, data]) for number in EVERY_ID for data in range(16)}
    assert {number for number, name in names if name == "air"} == {0}
    assert harness.chat() == []


@pytest.mark.parametrize(
    ("number", "data", "properties"),
    [
        (53, 0, {"facing": "east", "half": "bottom"}),
        (53, 7, {"facing": "north", "half": "top"}),
        (17, 4, {"axis": "x"}),
        (65, 4, {"facing": "east"}),  # Ours names the wall that it hangs on.
        (44, 8, {"half": "top"}),
    ],
)
def test_data_values_turn_a_block_and_read_back(mc, meadow, number, data, properties):
    mc.setBlock(3, 0, 0, number, data)
    assert mc.getBlockWithData(3, 0, 0) == block.Block(number, data)
    assert meadow.blocks.state(3, 64, 0).items() >= properties.items()


def test_a_box_has_both_corners_in_any_order_and_is_listed_y_then_x_then_z(mc):
    mc.setBlocks(3, 1, 3, 2, 0, 2, block.STONE)
    mc.setBlock(2, 0, 3, block.DIRT)
    mc.setBlock(3, 1, 2, block.SAND)
    assert list(mc.getBlocks(3, 1, 3, 2, 0, 2)) == [1, 3, 1, 1, 1, 1, 12, 1]


def test_a_call_far_away_loads_the_land(mc):
    assert (mc.getBlock(9000, -1, 9000), mc.getHeight(-9000, 9000)) == (2, -1)


def test_a_name_can_stand_for_an_id_even_a_mods(sandbox):
    def gems(mod):
        mod.add_block("ruby", color="#c0203a")

    harness = ServerHarness(box := sandbox(generator="flat", mods=[gems]))
    mc, ruby = harness.client(), next(name for name in box.world.content.blocks if name.endswith(":ruby"))
    mc.conn.send(b"world.setBlock", 1, 0, 0, ruby)
    mc.conn.send(b"world.setBlocks", 2, 0, 0, 2, 1, 0, "oak_stairs[facing=east,half=top]")
    assert mc.conn.sendReceive(b"world.getBlockName", 1, 0, 0) == ruby
    assert mc.getBlockWithData(2, 1, 0) == block.Block(53, 4)
    harness.close()


def test_a_sign_holds_its_lines(mc, meadow):
    mc.setSign(3, 0, 0, 63, 0, "Café", "open")
    sync(mc)
    assert meadow.world.blocks.data(3, 64, 0).values["text"] == "Café open"


def test_tnt_with_data_one_goes_off_when_it_is_hit(mc, meadow, settler):
    mc.setBlock(0, 1, -2, block.TNT.withData(1))
    sync(mc)
    tap(meadow, settler, "attack", at=(0.5, 65.5, -1.5))
    meadow.run(0.5)
    assert [row[2] for row in mc.getEntities()] == ["PRIMED_TNT"]
    assert meadow.get(meadow.world.find(mc.getEntities()[0][0]), Fuse)


def test_a_player_is_moved_and_turned_alike_by_name_and_by_id(mc, meadow, settler):
    [number] = mc.getPlayerEntityIds()
    assert (mc.getPlayerEntityId("player"), mc.entity.getName(number)) == (number, "Player")
    for calls, who, x in ((mc.player, (), 4), (mc.entity, (number,), -7)):
        calls.setPos(*who, x + 0.25, 3.5, 2)
        assert calls.getPos(*who) == Vec3(x + 0.25, 3.5, 2)
        calls.setTilePos(*who, x, 0, -3)
        assert calls.getTilePos(*who) == Vec3(x, 0, -3)
        assert tuple(meadow.position(settler)) == (x + 0.5, 64, -2.5)
        calls.setRotation(*who, 90)
        calls.setPitch(*who, 0)
        assert tuple(calls.getDirection(*who)) == pytest.approx((-1, 0, 0))
        calls.setDirection(*who, 0, -1, 1)
        assert (calls.getRotation(*who), calls.getPitch(*who)) == pytest.approx((0, 45))
        assert meadow.get(settler, Intent).pitch == pytest.approx(-45)


def test_creatures_are_spawned_listed_and_removed(mc):
    types = {each.name: each.id for each in mc.getEntityTypes()}
    near, far = mc.spawnEntity(3, 0, 0, entity.SHEEP), mc.spawnEntity(30, 0, 0, entity.ZOMBIE)
    [player] = mc.getPlayerEntityIds()
    assert mc.getEntities(entity.SHEEP.id) == [[near, types["WOOLBACK"], "WOOLBACK", 3, 0, 0]]
    assert [row[0] for row in mc.player.getEntities()] == [near]
    assert [row[0] for row in mc.entity.getEntities(far, 40)] == [near]
    assert (mc.removeEntity(player), mc.removeEntity(far), mc.removeEntity(far)) == (0, 1, 0)
    assert (mc.entity.removeEntities(player, 1), mc.player.removeEntities(10)) == (0, 1)
    mc.spawnEntity(3, 0, 0, entity.PIG)
    assert (mc.removeEntities(), mc.getEntities()) == (1, [])


@pytest.mark.parametrize("family", ["events", "player", "entity"])
def test_sword_hits_chat_and_arrows_are_each_reported_once(mc, meadow, settler, family):
    [number] = mc.getPlayerEntityIds()
    calls = getattr(mc, family)
    who = [number] if family == "entity" else []
    meadow.blocks.fill((-1, 64, -3), (1, 66, -3), "stone")
    for item in ("wooden_sword", "bow", "arrow"):
        meadow.give(settler, item)
    tap(meadow, settler, at=(0.5, 65.5, -2))
    meadow.command(settler, "a, b | c")
    meadow.act(settler, slot=1, use=True)
    meadow.run(1.2)
    meadow.act(settler, use=False)
    meadow.run(0.5)
    assert [(hit.pos, hit.face, hit.entityId) for hit in calls.pollBlockHits(*who)] == [
        (Vec3(0, 1, -3), 3, number)
    ]
    assert [(post.entityId, post.message) for post in calls.pollChatPosts(*who)] == [(number, "a, b / c")]
    assert [shot.originName for shot in calls.pollProjectileHits(*who)] == ["Player"]
    assert calls.pollBlockHits(*who) == calls.pollProjectileHits(*who) == []
    meadow.command(settler, "forget this")
    clear = calls.clearAll if family == "events" else calls.clearEvents
    clear(*who)
    assert calls.pollChatPosts(*who) == []


def test_chat_keeps_its_commas_and_brackets_and_is_never_run(mc, harness):
    mc.postToChat("/fill 0 64 0 1 64 1 stone, (or not)")
    assert mc.getBlock(0, 0, 0) == 0
    assert harness.chat() == ["/fill 0 64 0 1 64 1 stone, (or not)"]


def test_a_checkpoint_is_restored_even_on_land_that_was_not_loaded(mc):
    mc.setBlock(3, 0, 0, block.GOLD_BLOCK)
    mc.saveCheckpoint()
    mc.setBlocks(2, -1, 0, 4, 0, 0, block.MELON)
    mc.setBlock(5000, 0, 0, block.MELON)
    mc.restoreCheckpoint()
    assert [*mc.getBlocks(2, -1, 0, 4, 0, 0), mc.getBlock(5000, 0, 0)] == [2, 2, 2, 0, 41, 0, 0]


def test_settings_reach_the_rules_and_the_player(mc, meadow, settler):
    mc.setting("world_immutable", True)
    mc.setting("nametags_visible", False)
    mc.player.setting("autojump", True)
    sync(mc)
    assert (meadow.world.rules.name_tags, meadow.get(settler, Player).auto_jump) == (False, True)
    mc.entity.setting("autojump", False)
    sync(mc)
    assert meadow.get(settler, Player).auto_jump is False
    meadow.look_at(settler, (0.5, 63.5, -1.5))
    meadow.act(settler, attack=True)
    meadow.run(3)
    assert set(mc.getBlocks(-2, -1, -3, 2, -1, 2)) == {2}


def test_the_camera_follows_or_stays_where_it_is_put(mc, meadow, settler):
    def sync(mc):
        mc.getBlock(0, 0, 0)
        cameras.process(0)

    esper.add_component(settler, camera := Camera())
    cameras = meadow.simulation.system(CameraSystem)
    sheep = mc.spawnEntity(3, 0, 0, entity.SHEEP)
    mc.camera.setFollow(sheep)
    sync(mc)
    assert (camera.view, camera.subject) == (View.BEHIND, meadow.world.find(sheep))
    mc.camera.setFixed()
    mc.camera.setPos(1, 20, 2)
    sync(mc)
    assert (camera.view, tuple(camera.eye)) == (View.FIXED, (1, 84, 2))
    mc.camera.setNormal()
    sync(mc)
    assert (camera.view, camera.subject) == (View.FIRST_PERSON, None)


def test_a_bad_setter_is_shown_in_the_chat_and_a_bad_getter_fails(mc, harness):
    mc.setBlock(0, 0, 0, 4000)
    mc.player.setPos(float("nan"), 0, 0)
    assert mc.player.getTilePos() == Vec3(0, 0, 0)
    for call in (lambda: mc.getPlayerEntityId("nobody"), lambda: mc.entity.getPos(99), mc.getBlock):
        with pytest.raises(RequestError):
            call()
    assert mc.getBlock(0, -1, 0) == 2
    assert "no block with the id 4000" in harness.chat()[0]
    assert '"nan" is not a finite number' in harness.chat()[1]


def test_a_scripts_whole_run_is_undone_at_once(mc, meadow, settler):
    mc.setBlocks(2, -1, 2, 40, 5, 40, block.STONE)
    mc.setBlock(2, -1, 2, block.GLASS)
    sync(mc)
    assert meadow.command(settler, "/undo") == ["Undid a script's run."]
    assert (mc.getBlock(2, -1, 2), set(mc.getBlocks(2, 0, 2, 40, 5, 40))) == (2, {0})


@pytest.mark.parametrize(
    ("name", "box", "made_of"),
    [
        ("rainbow", (-24, 0, -30, 24, 24, -30), {35}),
        ("maze", (-1, -1, -1, 15, 1, 15), {24, 18, 41}),
        ("turtle_tree", (6, 0, -10, 26, 22, 10), {17, 18}),
    ],
)
def test_an_example_script_builds_its_thing(mc, harness, name, box, made_of):
    runpy.run_path(str(ROOT / "examples" / "scripts" / f"{name}.py"))["build"](mc)
    assert set(mc.getBlocks(*box)) == {0, *made_of}
    assert not any(chat.startswith("Script:") for chat in harness.chat())
