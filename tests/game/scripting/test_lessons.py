"""What public lessons do: build in the air, and speak other servers' dialects."""

import esper
import pytest
from mcpi import block

from components import Chatted, DroppedItem, Kind, Player


@pytest.fixture
def ask(harness):
    """Send some lines, and give the reply to the last."""
    peer = harness.connect()
    return lambda *lines: harness.ask(peer, "".join(f"{line}\n" for line in lines).encode()).decode().strip()


@pytest.mark.parametrize(
    "placed",
    [block.FLOWER_CYAN, block.SAPLING, block.TORCH, block.LADDER, block.LEAVES, block.CACTUS, block.BED],
    ids=lambda each: str(each.id),
)
@pytest.mark.parametrize("as_a_box", [False, True])
def test_a_trail_that_a_script_lays_in_the_sky_stays(mc, meadow, placed, as_a_box):
    if as_a_box:
        mc.setBlocks(0, 9, 3, 5, 9, 3, placed)
    for x in range(6):
        if not as_a_box:
            mc.setBlock(x, 9, 3, placed)
        mc.setBlock(x, 9, 4, block.STONE)
        was = mc.getBlock(x, 9, 3)
        meadow.step(5)
    meadow.run(12)
    assert (was > 0, list(mc.getBlocks(0, 9, 3, 5, 9, 3))) == (True, [was] * 6)
    assert esper.get_component(DroppedItem) == []


@pytest.mark.parametrize("beside", [block.FENCE, block.GLASS_PANE, block.SAND], ids=lambda each: str(each.id))
def test_a_scripts_flowers_stay_beside_its_blocks_that_join_or_fall(mc, meadow, beside):
    mc.setBlocks(0, 9, 4, 5, 9, 4, beside)
    mc.setBlocks(0, 9, 3, 5, 9, 3, block.FLOWER_CYAN)
    mc.setBlocks(0, 1, 5, 5, 1, 5, block.FLOWER_CYAN)
    mc.setBlocks(0, 12, 4, 5, 12, 4, beside)
    mc.getBlock(0, 0, 0)
    meadow.run(4)
    assert 0 not in [*mc.getBlocks(0, 9, 3, 5, 9, 3), *mc.getBlocks(0, 1, 5, 5, 1, 5)]


def test_a_scripts_wheat_stays_in_the_sky(mc, meadow):
    mc.setBlocks(0, 9, 3, 9, 9, 12, 59)
    mc.getBlock(0, 0, 0)
    meadow.settle()
    meadow.run(20)
    assert 0 not in mc.getBlocks(0, 9, 3, 9, 9, 12)


def test_a_scripts_sand_still_falls_and_its_lava_still_flows(mc, meadow):
    mc.setBlock(3, 9, 3, block.SAND)
    mc.setBlock(9, 0, 9, block.LAVA_STATIONARY)
    mc.getBlock(0, 0, 0)
    meadow.run(4)
    assert (meadow.blocks[3, 64, 3], meadow.blocks[10, 64, 9]) == ("sand", "lava")


def test_a_player_who_digs_beside_a_scripts_flower_brings_it_down(mc, meadow):
    mc.setBlock(3, 0, 3, block.FLOWER_CYAN)
    mc.getBlock(0, 0, 0)
    meadow.blocks[3, 63, 3] = "air"
    meadow.run(1)
    assert meadow.blocks[3, 64, 3] == "air"


@pytest.mark.parametrize("name", ["Player", "PLAYER", "the_author", "None", ""])
def test_a_name_before_the_arguments_means_the_only_player(ask, harness, name):
    assert ask(f"player.setTile({name},1,2,3)", f"player.getTile({name})") == "1,2,3"
    assert (
        ask(f"player.setPitch({name},30)", f"player.setting({name},autojump,1)", "player.getPitch()")
        == "30.0"
    )
    assert harness.chat() == []


def test_a_number_too_many_is_a_name_only_if_somebody_has_it(ask, harness, meadow, settler):
    assert ask("player.setTile(7,1,2,3)", "player.getTile()") == "0,0,0"
    assert "player.setTile" in harness.chat()[0]
    meadow.get(settler, Player).name = "7"
    assert ask("player.setTile(7,1,2,3)", "player.getTile()") == "1,2,3"


def test_among_several_players_a_name_chooses_one_and_an_unknown_one_is_refused(ask, meadow, settler):
    ada = meadow.add_player(at=(5.5, 64, 5.5))
    meadow.get(ada, Player).name = "Ada"
    assert ask("player.setTile(ada,1,2,3)", "player.getTile(Ada)") == "1,2,3"
    assert (ask("player.getTile()"), ask("player.getTile(Bob)")) == ("0,0,0", "Fail")
    assert ask("player.chat.post(Ada,Hello, you)", "world.getPlayerId()") == str(
        meadow.world.identify(settler)
    )
    assert meadow.events(Chatted)[-1] == Chatted("Hello, you", to=ada)


@pytest.mark.parametrize("arguments", ["Sheep,1,0,2", "minecraft:sheep,1,0,2,{NoAI:1,Color:2}", "1,0,2,91"])
def test_an_entitys_type_may_come_first_if_it_is_a_name(ask, meadow, arguments):
    sheep = meadow.world.find(int(ask(f"world.spawnEntity({arguments})")))
    assert (meadow.get(sheep, Kind).name, tuple(meadow.position(sheep))) == ("woolback", (1, 64, 2))


def test_a_client_that_spawns_type_first_gets_no_reply_that_it_would_not_read(ask):
    pig = ask("world.spawnEntity(Pig,1,0,2)")
    lines = (
        f"world.removeEntity({pig})",
        "world.spawnParticle(flame,0,0,0,0,0,0,1,9)",
        "world.getBlock(0,-1,0)",
    )
    assert (ask(*lines), esper.get_component(Kind)) == ("2", [])


def test_a_box_can_be_read_with_its_data(ask):
    assert ask("world.setBlock(3,0,3,35,14)", "world.getBlocksWithData(3,-1,3,3,0,3)") == "2,0|35,14"


def test_a_probe_is_no_error_but_a_misspelt_setter_is(ask, harness):
    assert ask("foo()", "world.getWeather()") == "Fail"
    assert (ask("api.supports(world.getBlocks)"), ask("api.supports(world.rain)")) == ("1", "0")
    assert (ask("api.version()"), harness.chat()) == ("Fail", [])
    ask("world.setBlok(0,0,0,1)", "world.getBlock(0,0,0)")
    assert 'did you mean "world.setBlock"' in harness.chat()[0]
