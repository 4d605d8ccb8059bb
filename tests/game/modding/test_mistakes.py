"""A beginner's mistakes are reported at their own line, and cost the player nothing."""

import esper
import pytest

from components import Inventory, LocalControl, Mode, Player, Position
from systems import CollisionSystem, break_block, damage, give, place_block
from systems.actions.players import add_player

SYSTEM = """
import esper
from components import *
from systems import *
class Oops(System):
    def process(self, dt):
        [(player, _)], world = esper.get_component(Player), self.world
        of = lambda kind: esper.component_for_entity(player, kind)
        MISTAKE
def setup(mod):
    mod.add_block("crate", color="tan", slots=3)
    mod.add_system(Oops)
"""


def join(game):
    player = add_player(game.world.spawn_point, Mode.SURVIVAL, 1)
    esper.add_component(player, LocalControl())
    give(game.world, player, "stone", 30)
    return player


def assert_the_player_is_whole(open_world):
    with open_world() as game:
        game.step(2)
        [(player, _)] = esper.get_component(Player)
        assert esper.component_for_entity(player, Inventory).count("stone") == 30


@pytest.mark.parametrize(
    "mistake",
    [
        "of(Velocity).value = 10",
        "of(Position).value = (0, 1)",
        "of(Health).points = '10'",
        "of(Body).height = 0",
        "of(Intent).slot = 40",
        "of(Inventory).slots[5] = 'dirt'",
        "of(Inventory).add(ItemStack(3, 1))",
        "world.blocks[0, 70, 0] = 'oops:crate'; world.blocks.data(0, 70, 0).inventory.slots[1] = ('dirt', 3)",
        "world.rules.gravity = 'low'",
        "world.spawn_point = None",
        "drop(world, 'dirt', (0, 70, 0))",
    ],
)
def test_a_wrong_value_raises_where_it_is_assigned(install, open_world, mistake):
    mod = install("oops.py", SYSTEM.replace("MISTAKE", mistake))
    with open_world() as game:
        join(game)
        game.step(25)
        [report] = game.notices()
        assert report.startswith("Mod oops: Oops is switched off. oops.py:8: ")
    mod.unlink()
    assert_the_player_is_whole(open_world)


def test_a_tuple_serves_as_a_vector(install, open_world):
    install("oops.py", SYSTEM.replace("MISTAKE", "of(Velocity).value = (0, 6, 0)"))
    with open_world() as game:
        player = join(game)
        game.step(60)
        assert (game.notices(), esper.component_for_entity(player, Position).value.y > 68) == ([], True)


@pytest.mark.parametrize("immediate", [False, True])
def test_deleting_the_player_never_erases_them_from_the_file(install, open_world, immediate):
    mod = install("oops.py", SYSTEM.replace("MISTAKE", f"esper.delete_entity(player, {immediate})"))
    with open_world() as game:
        player = join(game)
        game.saved.save()
        game.step()
        assert esper.entity_exists(player) is not immediate
    mod.unlink()
    assert_the_player_is_whole(open_world)


@pytest.mark.parametrize(
    ("hook", "change"),
    [
        ("Placing", "h.block = 'stoen'"),
        ("Breaking", "h.drops.append('dirt')"),
        ("Damaging", "h.points = None"),
    ],
)
def test_a_hook_that_is_left_making_no_sense_goes_ahead_unchanged(install, open_world, hook, change):
    install(
        "oops.py",
        f"from components import *\ndef spoil(world, h): {change}\ndef setup(mod): mod.before({hook}, spoil)",
    )
    with open_world() as game:
        player = join(game)
        game.step()
        assert place_block(game.world, (5, 64, 5), "dirt")
        assert break_block(game.world, (5, 64, 5))
        damage(game.world, player, 1)
        game.step(25)
        [report] = game.notices()
        assert report.startswith("Mod oops: spoil is switched off. oops.py:2: ")


@pytest.mark.parametrize(
    ("handler", "cause"),
    [
        ("def handle(event): pass", "positional argument"),
        (
            "def handle(world, event):\n  for name in ('dirt', 'sand'): world.blocks[0, 80, 0] = name",
            "set itself off",
        ),
    ],
)
def test_a_handler_with_wrong_parameters_or_that_runs_away_is_named(install, open_world, handler, cause):
    install("oops.py", f"from components import *\n{handler}\ndef setup(mod): mod.on(BlockChanged, handle)")
    with open_world() as game:
        game.world.blocks[0, 80, 0] = "glass"
        game.step(4)
        [report] = game.notices()
        assert (report.startswith("Mod oops: handle is switched off. oops.py:2: "), cause in report) == (
            True,
            True,
        )


def test_when_a_replacement_fails_the_built_in_system_runs_again(install, open_world):
    install(
        "oops.py",
        SYSTEM.replace("MISTAKE", "1 / 0").replace("add_system(", "replace_system(CollisionSystem, "),
    )
    with open_world() as game:
        join(game)
        game.step(2)
        assert type(game.simulation.schedule.systems[CollisionSystem]) is CollisionSystem


PURSE = """
from dataclasses import dataclass
@dataclass
class Purse:
    coins: int
    EXTRA
def setup(mod):
    data = mod.storage()
    data.setdefault("kept", 1)
    mod.add_component(Purse)
    mod.add_entity_kind("miser", lambda: [Purse(2.5)])
    mod.add_block("lamp", color="gold", STATES)
"""


def purse(extra="", states="", tail=""):
    return PURSE.replace("EXTRA", extra).replace("STATES", states) + tail


def purses(game):
    return [vars(purse) for _, purse in esper.get_component(game.mods.plan.saved_components["bank:Purse"])]


def test_data_outlasts_a_string_of_bad_versions(install, open_world):
    install("bank.py", purse(states="states={'lit': ['no', 'yes']}"))
    with open_world() as game:
        game.world.blocks[0, 70, 0] = "bank:lamp[lit=yes]"
        game.world.spawn("bank:miser", at=(0, 70, 0))
        for source in (purse(tail="    data.clear(); oops"), purse("gems: int"), purse("gems: int = 4")):
            install("bank.py", source)
            game.reload()
        assert (purses(game), game.mods.storage()["bank"].data) == ([{"coins": 2.5, "gems": 4}], {"kept": 1})
        lamp = game.world.blocks.at(0, 70, 0)
        assert (lamp.key, lamp.definition.color) == ("bank:lamp[lit=yes]", "#ffd700")
    install("bank.py", purse("def __post_init__(self): oops"))
    with open_world() as game:
        game.world.blocks.load((0, 0))
        assert any("no longer fits" in notice for notice in game.notices())
    install("bank.py", purse())
    with open_world() as game:
        game.world.blocks.load((0, 0))
        assert purses(game) == [{"coins": 2.5}]


def test_a_generators_first_typo_does_not_decide_the_spawn_point(install, open_world):
    source = "def fill(c): c.blocks[:, :120] = c.id('stoen')\ndef setup(mod): mod.add_generator('a', fill)"
    install("land.py", source)
    with open_world("land:a") as game:
        player = join(game)
        game.saved.save()
        install("land.py", source.replace("stoen", "stone"))
        game.reload()
        assert esper.component_for_entity(player, Position).value.y == 120


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mod.add_blok('a')", 'did you mean "add_block"'),
        ("mod.add_component(dataclass(type('A', (), {'n': 0})))", "A.n would not be saved"),
    ],
)
def test_a_slip_in_setup_says_what_to_do(install, open_world, line, message):
    install("oops.py", f"from dataclasses import dataclass\ndef setup(mod): {line}")
    with open_world() as game:
        assert message in game.notices()[0]
