import esper
import pytest

from components import Kind, Mode
from systems import LightingSystem
from systems.actions.players import add_player

COUNTER = """
from dataclasses import dataclass, field
from enum import Enum
import esper
from components import Joined, Player
from systems import System

class Mood(Enum):
    CALM = 1

@dataclass
class Count:
    ticks: int = 0
    moods: list[Mood] = field(default_factory=lambda: [Mood.CALM])
    # NEW FIELD

class Counting(System):
    def process(self, dt):
        for player, _ in esper.get_component(Player):
            if not esper.has_component(player, Count):
                esper.add_component(player, Count())
            count = esper.component_for_entity(player, Count)
            assert count.moods == [Mood.CALM]
            count.ticks += 1

def setup(mod):
    data = mod.storage()
    mod.add_component(Count)
    mod.add_system(Counting)
    mod.add_block("ruby", color="#c0203a")
    mod.on(Joined, lambda world, event: data.update(joins=data.get("joins", 0) + 1))
"""


def counts(player):
    return [
        vars(c) | {"moods": None} for c in esper.components_for_entity(player) if type(c).__name__ == "Count"
    ]


@pytest.fixture
def game(install, open_world):
    install("counter.py", COUNTER)
    with open_world() as game:
        game.player = add_player(game.world.spawn_point, Mode.SURVIVAL, 0)
        game.step(3)
        yield game


def test_a_reload_keeps_component_data_and_storage_and_registers_nothing_twice(game, install):
    install("counter.py", COUNTER.replace("+= 1", "+= 10").replace("# NEW FIELD", "best: int = 7"))
    game.reload()
    add_player(game.world.spawn_point, Mode.SURVIVAL, 0)
    game.step()
    assert counts(game.player) == [{"ticks": 13, "moods": None, "best": 7}]
    assert game.mods.storage()["counter"].data == {"joins": 2}
    assert game.notices() == ["Reloaded counter"]


def test_an_edit_of_the_same_size_within_a_second_is_seen(install, open_world):
    install(
        "pack/__init__.py",
        "from .level import LEVEL\ndef setup(mod): mod.add_block('a', color='#ffffff', light=LEVEL)",
    )
    install("pack/level.py", "LEVEL = 1")
    with open_world() as game:
        install("pack/level.py", "LEVEL = 2")
        game.reload()
        assert game.world.content.block("pack:a").light == 2


@pytest.mark.parametrize("mistake", ["\ndef (:", "    1 / 0"])
def test_a_version_that_fails_leaves_the_old_one_running_until_it_is_mended(game, install, mistake):
    install("counter.py", COUNTER.replace("+= 1", "+= 10") + mistake)
    for _ in range(2):
        game.reload()
    game.step()
    [report] = game.notices()
    assert "the old one keeps running. counter.py:3" in report
    assert counts(game.player)[0]["ticks"] == 4
    install("counter.py", COUNTER.replace("+= 1", "+= 10"))
    game.reload()
    game.step()
    assert (counts(game.player)[0]["ticks"], dict(game.mods.faults.errors)) == (14, {})


def test_blocks_keep_their_ids_and_a_changed_one_is_relit(game, install):
    blocks = game.world.blocks
    blocks[3, 70, 3] = "counter:ruby"
    new_first = '    mod.add_block("opal", color="#a0c0ff")\n    mod.add_block("ruby", light=9, '
    install("counter.py", COUNTER.replace('    mod.add_block("ruby", ', new_first))
    game.reload()
    blocks[5, 70, 3] = "counter:opal"
    game.step(8)
    game.simulation.settle([game.simulation.system(LightingSystem)])
    assert (blocks[3, 70, 3], blocks[5, 70, 3], blocks.light(4, 70, 3)) == (
        "counter:ruby",
        "counter:opal",
        (15, 8),
    )


def test_switching_a_mod_off_and_on_during_play_loses_nothing(game):
    game.world.blocks[3, 70, 3] = "counter:ruby"
    for on, ticks, hardness in [(False, 3, float("inf")), (True, 5, 1)]:
        game.mods.switches["counter"] = on
        game.reload()
        game.step(2)
        game.saved.save()
        block = game.world.blocks.at(3, 70, 3)
        assert (counts(game.player)[0]["ticks"], block.name, block.definition.hardness) == (
            ticks,
            "counter:ruby",
            hardness,
        )


def test_a_mod_that_is_installed_during_play_gets_back_what_it_left(install, open_world):
    source = COUNTER + '    mod.add_entity_kind("ghost", lambda: [Count()])\n'
    path = install("counter.py", source)
    with open_world() as game:
        player = game.world.identify(add_player(game.world.spawn_point, Mode.SURVIVAL, 0))
        game.world.spawn("counter:ghost", at=(1, 70, 1))
        game.step(3)
    path.unlink()
    with open_world() as game:
        game.step(2)
        assert (counts(game.world.find(player)), esper.get_component(Kind)) == ([], [])
        install("counter.py", source)
        game.reload()
        assert (counts(game.world.find(player))[0]["ticks"], len(esper.get_component(Kind))) == (3, 1)


FAULTY = """
from components import BlockChanged, Placing
from systems import System

class Fragile(System):
    def process(self, dt):
        self.world.blocks[0, 0, 0] = "stoen"

class Unstartable(System):
    def __init__(self):
        raise KeyError("oops")

def setup(mod):
    mod.add_system(Fragile)
    mod.add_system(Unstartable)
    mod.on(BlockChanged, lambda world, event: 1 / 0)
"""


def test_what_raises_in_play_is_switched_off_and_reported_once_while_play_and_saving_go_on(
    game, install, caplog
):
    install("faulty.py", FAULTY)
    game.reload()
    for y in range(70, 75):
        game.world.blocks[0, y, 0] = "dirt"
        game.step()
    game.saved.save()
    assert sorted(game.notices()) == [
        "Loaded faulty",
        "Mod faulty: <lambda> is switched off. faulty.py:15: ZeroDivisionError: division by zero",
        'Mod faulty: Fragile is switched off. faulty.py:6: no block "stoen" (did you mean "stone"?)',
        "Mod faulty: Unstartable is switched off. faulty.py:10: KeyError: 'oops'",
    ]
    assert sum(record.exc_info is not None for record in caplog.records) == 3
    assert counts(game.player)[0]["ticks"] == 8
    assert game.mods.faults.seconds["counter"] > 0


PLAIN = """
def plain(column):
    assert column.x < 100, "too far"
    column.blocks[:, :10] = column.id("sand")

def setup(mod):
    mod.add_generator("plain", plain)
"""


def test_while_a_generator_is_missing_or_broken_nothing_new_is_made(install, open_world):
    path = install("land.py", PLAIN)
    with open_world("land:plain") as game:
        assert (game.world.spawn_point.y, game.world.blocks.load((0, 0)).blocks.get(0, 9, 0) > 0) == (
            10,
            True,
        )
        assert (game.world.blocks.load((50, 0)), game.world.blocks.load((1, 0))) == (None, None)
        assert game.notices() == [
            "Mod land: its generator is switched off. land.py:2: AssertionError: too far"
        ]
    path.unlink()
    with open_world() as game:
        add_player(game.world.spawn_point, Mode.SURVIVAL, 1)
        game.step(10)
        assert (list(game.world.blocks.chunks), game.world.blocks[0, 9, 0]) == ([(0, 0)], "sand")
        assert any("No new land is made" in notice for notice in game.notices())
        install("land.py", PLAIN)
        game.reload()
        game.step(10)
        assert game.world.blocks[16, 9, 0] == "sand"
