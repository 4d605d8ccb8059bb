"""Where villages are, and what a new one has in it."""

from collections import Counter
from math import dist

import esper
import pytest

from components import Creature, Kind, Player
from components.entities.villager import Villager
from components.voxels.grid import cell_at
from game.engine.mod_loading import base_registry
from game.testing import Sandbox
from game.worldgen.pieces import TurnedPiece
from systems import PopulatingSystem, teleport
from tests.adventure.villages import go_to_village, talk_to, trade
from tests.machine import ROOT
from tests.test_docs import snippets

CONTENT = base_registry().content
VILLAGE = CONTENT.sites["village"]


@pytest.mark.long
@pytest.mark.parametrize("seed", range(1, 21))
def test_a_village_is_within_600_blocks_of_the_spawn_point(seed):
    generator = base_registry().generator("default", seed)
    start = cell_at(generator.spawn_point())
    assert dist(start[::2], generator.sites.locate("village", start)[::2]) <= 600


@pytest.mark.parametrize("style", VILLAGE.styles)
def test_in_each_style_every_plant_stands_on_its_soil(style):
    for name, piece in CONTENT.pieces.items():
        if name.startswith("village_"):
            turned = TurnedPiece(CONTENT, piece, 0, VILLAGE.styles[style].swaps)
            for mix in turned.mixes:
                below = {CONTENT.states[each].name for each in turned.ids[:, :-1][mix.cells[:, 1:]]}
                soils = {CONTENT.states[each].definition.soil for each in mix.ids} - {None}
                assert all(below <= CONTENT.named(soil) for soil in soils), name


def inhabitants():
    return Counter(kind.name for _, (kind, each) in esper.get_components(Kind, Creature) if each.persistent)


def test_the_folk_are_made_once_however_soon_and_often_their_village_is_saved(tmp_path):
    with Sandbox(seed=1, world=tmp_path / "a.world") as box:
        box.world.rules.spawning = False
        box.add_player()
        x, _, z = middle = box.world.locate("village", box.world.spawn_point)
        plan = (
            base_registry()
            .generator("default", 1)
            .sites.plan("village", (x // VILLAGE.spacing, z // VILLAGE.spacing))
        )
        planned = Counter(kind for placed in plan.pieces for _, kind in placed.piece.creatures)
        box.blocks.read((plan.xs[0], 64, plan.zs[0]), (plan.xs[-1], 64, plan.zs[-1]))
        assert esper.get_component(Villager) == []
    for _ in range(2):
        with Sandbox(world=tmp_path / "a.world") as box:
            [(player, _)] = esper.get_component(Player)
            teleport(player, middle)
            go_to_village(box, player)
            box.save()
            assert inhabitants() == planned


def test_a_village_can_be_saved_just_after_its_folk_are_made(tmp_path):
    with Sandbox(seed=1, world=tmp_path / "a.world") as box:
        go_to_village(box, box.add_player())
        box.save()
        made = inhabitants()
    with Sandbox(world=tmp_path / "a.world") as box:
        go_to_village(box, esper.get_component(Player)[0][0])
        assert inhabitants() == made != {}


def test_locate_tells_where_the_nearest_is_and_site_at_knows_the_place(sandbox):
    box = sandbox(seed=1)
    player = box.add_player(mode="creative")
    x, y, z = box.world.locate("village", box.position(player))
    assert box.command(player, "/locate village")[0].startswith(f"Village: x {x}, y {y}, z {z}, ")
    assert 'did you mean "village"' in box.command(player, "/locate vilage")[0]
    assert [box.world.site_at((x, y + up, z)) for up in (0, 40)] == ["village", ""]


def test_a_flat_world_has_no_village_to_locate(meadow):
    player = meadow.add_player(mode="creative")
    assert meadow.world.locate("village", (0, 64, 0)) is None
    assert meadow.command(player, "/locate village") == ["Village: there is none near."]


def test_the_manuals_camp_is_built_and_its_beekeeper_trades(tmp_path, sandbox):
    for page in ("sites.md", "villages.md"):
        [(name, code)] = snippets(ROOT / "docs" / page)
        path = tmp_path / name.strip()
        path.parent.mkdir()
        path.write_text(code, encoding="utf-8")
    box = sandbox(seed=1, mods=[tmp_path / "camp", tmp_path / "bees"])
    assert box.world.site_at(box.world.locate("camp:camp", (0, 64, 0))) == "camp:camp"
    player = box.add_player()
    box.spawn("bees:beekeeper")
    box.give(player, "emerald")
    talk_to(box, player, "bees:beekeeper")
    trade(box, player, "bees:honeycomb")
    assert box.count(player, "honeycomb") == 4


def test_the_folk_of_a_loaded_village_are_made_only_when_a_player_comes_near(sandbox):
    box = sandbox([PopulatingSystem], seed=1)
    x, y, z = box.world.locate("village", box.world.spawn_point)
    player = box.add_player(at=(x + 160, y, z))
    box.blocks.read((x - 24, y, z - 24), (x + 24, y, z + 24))
    box.run(seconds=1)
    assert esper.get_component(Villager) == []
    teleport(player, (x + 40, y, z))
    box.run(seconds=1)
    assert esper.get_component(Villager) != []
