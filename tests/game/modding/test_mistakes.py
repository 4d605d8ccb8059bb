"""A beginner's mistakes are reported at their own line, and cost the player nothing."""

import esper
import pytest

from components import (
    Chunk,
    Damaging,
    Exploded,
    Fuse,
    GameError,
    Health,
    Inventory,
    Mode,
    Notice,
    Player,
    Position,
)
from components.players.player import LocalControl
from systems import CollisionSystem, ExplosionSystem, TimerSystem, break_block, damage, give, place_block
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
        "teleport(player, (0, float('nan'), 0))",
        "from pyglm import glm; of(Position).value += glm.normalize(glm.dvec3())",
        "world.say(player, 'hello')",
        "world.events.emit(UpdateWanted(of(Position).value))",
        "world.events.emit(CameraSet(player, 'overhead'))",
        "world.events.emit(CameraSet(player, 'fixed', eye=80))",
        "of(Intent).pressed('fire')",
        "world.events.emit(Form(player, 'quiz', 'Ready?', buttons='OK'))",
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


@pytest.mark.parametrize(
    "mistake",
    [
        "world.blocks[at]",
        "world.blocks[at] = 'dirt'",
        "world.blocks.light(*at)",
        "place_block(world, at, 'dirt')",
        "break_block(world, at)",
    ],
)
def test_a_position_in_place_of_a_cell_names_the_remedy(install, open_world, mistake):
    install("oops.py", SYSTEM.replace("MISTAKE", f"at = of(Position).value; {mistake}"))
    with open_world() as game:
        join(game)
        game.step()
        assert game.notices()[0].endswith("use cell_at(position)")


def test_a_tuple_serves_as_a_vector(install, open_world):
    install("oops.py", SYSTEM.replace("MISTAKE", "of(Velocity).value = (0, 6, 0)"))
    with open_world() as game:
        player = join(game)
        game.step(60)
        assert (game.notices(), esper.component_for_entity(player, Position).value.y > 68) == ([], True)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("esper.delete_entity(player)", "a player cannot be deleted"),
        ("esper.delete_entity(player, immediate=True)", "a player cannot be deleted"),
        ("esper.remove_component(player, Body)", "cannot do without their Body"),
        ("esper.remove_component(player, Inventory)", "cannot do without their Inventory"),
        ("esper.remove_component(player, Player); 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_system_that_takes_a_player_apart_is_undone(install, open_world, mistake, message):
    mod = install("oops.py", SYSTEM.replace("MISTAKE", mistake))
    with open_world() as game:
        player = join(game)
        parts = set(map(id, esper.components_for_entity(player)))
        game.step(8)
        assert parts <= set(map(id, esper.components_for_entity(player)))
        [report] = game.notices()
        assert (report.startswith("Mod oops: Oops is switched off. oops.py:"), message in report) == (
            True,
            True,
        )
    mod.unlink()
    assert_the_player_is_whole(open_world)


@pytest.mark.parametrize("way", ["handler", "hook", "timer"])
def test_no_callback_can_delete_a_player(sandbox, way):
    def erase(world, _):
        esper.delete_entity(player, immediate=True)

    def setup(mod):
        mod.on(Notice, erase)
        mod.before(Damaging, erase)
        mod.add_timer("erase", erase)

    box = sandbox([TimerSystem], mods=[setup])
    player = box.add_player()
    causes = {
        "handler": lambda: box.world.say("now"),
        "hook": lambda: box.damage(player, 1),
        "timer": lambda: box.world.after(0, "test_mistakes:erase"),
    }
    with pytest.raises(GameError, match="a player cannot be deleted"):
        (causes[way](), box.step())
    assert box.get(player, Health).points == 20


def test_a_command_cannot_take_a_player_apart(sandbox):
    box = sandbox(
        [], mods=[lambda mod: mod.add_command("ghost", lambda _, who: esper.remove_component(who, Position))]
    )
    player = box.add_player(at=(1, 2, 3))
    assert "cannot do without their Position" in box.command(player, "/ghost")[0]
    assert tuple(box.position(player)) == (1, 2, 3)


@pytest.mark.parametrize("emptying", ["of(Inventory).slots.clear()", "of(Inventory).slots = []"])
def test_emptying_a_pack_leaves_its_slots(install, open_world, emptying):
    install("oops.py", SYSTEM.replace("MISTAKE", emptying))
    with open_world() as game:
        player = join(game)
        game.step(2)
        assert (game.notices(), esper.component_for_entity(player, Inventory).slots) == ([], [None] * 36)


def test_deleting_every_entity_spares_the_land(sandbox):
    box = sandbox([])
    box.blocks[0, 0, 0] = "stone"
    item = box.drop("dirt", at=(0, 1, 0))
    for entity in esper.get_entities():
        esper.delete_entity(entity)
    box.step()
    assert not esper.entity_exists(item)
    assert (0, 0) in [chunk.key for _, chunk in esper.get_component(Chunk)]


def test_a_player_with_a_fuse_explodes_once(sandbox):
    box = sandbox([ExplosionSystem])
    player = box.add_player(mode="creative")
    esper.add_component(player, Fuse(0.1))
    box.run(seconds=1)
    assert (len(box.events(Exploded)), esper.entity_exists(player)) == (1, True)


def test_a_system_that_has_raised_never_runs_again(install, open_world):
    install("oops.py", SYSTEM.replace("MISTAKE", "give(world, player, 'dirt'); 1 / 0"))
    with open_world() as game:
        player = join(game)
        game.step(5)
        assert esper.component_for_entity(player, Inventory).count("dirt") == 1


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


def test_a_handler_that_runs_away_is_named(install, open_world):
    handler = "def handle(world, event):\n  for name in ('dirt', 'sand'): world.blocks[0, 80, 0] = name"
    install("oops.py", f"from components import *\n{handler}\ndef setup(mod): mod.on(BlockChanged, handle)")
    with open_world() as game:
        game.world.blocks[0, 80, 0] = "glass"
        game.step(4)
        [report] = game.notices()
        assert report.startswith("Mod oops: handle is switched off. oops.py:2: ")
        assert "set itself off" in report


@pytest.mark.parametrize("mistake", ["1 / 0", "pass\n    def __init__(self): 1 / 0"])
def test_when_a_replacement_fails_the_built_in_system_runs_again(install, open_world, mistake):
    install(
        "oops.py",
        SYSTEM.replace("MISTAKE", mistake).replace("add_system(", "replace_system(CollisionSystem, "),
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
    return [
        vars(purse) for _, purse in esper.get_component(game.mods.registry.saved_components["bank:Purse"])
    ]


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
        ("mod.add_block('a', color='red', drops='dimond')", '[blocks.a]: no item "dimond"'),
        ("mod.override('blocks', 'dirt', drops='dimond')", '[blocks.dirt]: no item "dimond"'),
        ("mod.on(object, lambda event: 0)", "a function of (world, event), not of (event)"),
        ("import components; mod.on(components.BlockUsed, max, block='stoen')", 'did you mean "stone"'),
        ("mod.on('Joined', print)", "an event's class first"),
        ("mod.add_timer('ring', None)", "named with no brackets"),
        ("mod.add_command('hello', lambda: 'Hello')", "a function of (world, player, ...)"),
        ("mod.add_entity_kind('ghost', [])", "a function of ()"),
        ("mod.add_generator('hills', lambda: 0)", "a function of (column)"),
        ("mod.remove_system('GravitySystem')", "no brackets or quotes"),
    ],
)
def test_a_mistake_in_setup_says_where_it_is_and_what_to_do(install, open_world, line, message):
    install("oops.py", f"from dataclasses import dataclass\ndef setup(mod): {line}")
    with open_world() as game:
        [report] = game.notices()
        assert report.startswith("Mod oops is left out. oops.py:2: ")
        assert message in report
