import gc
import importlib
import subprocess
import sys
import threading
from dataclasses import dataclass

import esper
import pytest

from components import Damaged, Damaging, GameError, Health, Player, Position, Respawn
from game.testing import Sandbox
from systems import CollisionSystem, GravitySystem, System, break_block, place_block, teleport
from tests.machine import ROOT


def test_listed_systems_run_in_schedule_order_and_an_unregistered_one_runs_last():
    class Mine(System):
        def process(self, dt):
            pass

    with Sandbox([Mine, CollisionSystem, GravitySystem]) as box:
        assert list(box.simulation.schedule.systems) == [GravitySystem, CollisionSystem, Mine]


def test_a_slow_system_is_given_all_the_time_since_it_last_ran():
    steps = []

    class Slow(System):
        def process(self, dt):
            steps.append(dt)

    with Sandbox([Slow], mods=[lambda mod: mod.add_system(Slow, every=30)]) as box:
        box.run(seconds=1)
    assert steps == [0.5, 0.5]


def test_deleting_an_entity_twice_does_not_break_later_ticks():
    class Clumsy(System):
        def process(self, dt):
            esper.delete_entity(victim)

    with Sandbox([Clumsy]) as box:
        victim = box.add(Position())
        box.step(3)
        assert esper.get_component(Position) == []


def test_a_system_that_asks_for_a_missing_service_is_told_so():
    class Needy(System):
        def __init__(self, ledger: dict):
            pass

    with pytest.raises(GameError, match="Needy needs a dict, which no mod provides"):
        Sandbox([Needy])


def test_a_system_that_asks_for_the_world_is_told_where_it_is():
    class Needy(System):
        def __init__(self, world):
            pass

    with pytest.raises(GameError, match="not given world: the world is already self"):
        Sandbox([Needy])


def test_a_stall_is_not_caught_up_all_at_once():
    with Sandbox([]) as box:
        box.simulation.advance(5.0)
        assert 0 < box.world.clock.ticks <= 8


def test_two_open_sandboxes_share_nothing_and_esper_reaches_the_inner_one():
    with Sandbox([]) as outer, Sandbox([]) as inner:
        outer.add_player()
        outer.blocks[0, 0, 0] = "stone"
        assert (esper.get_component(Player), inner.blocks[0, 0, 0]) == ([], "air")
        player = inner.add_player()
        assert [entity for entity, _ in esper.get_component(Player)] == [player]
    assert esper.list_worlds() == ["default"]


def test_the_same_seed_and_intents_give_the_same_state():
    def play():
        with Sandbox(seed=3) as box:
            player = box.add_player()
            box.act(player, forward=1, jump=True, attack=True, pitch=-50, yaw=70)
            box.run(seconds=2)
            box.act(player, forward=0, jump=False)
            box.run(seconds=3)
            assert box.inventory(player).slots[0] or len(esper.get_component(Position)) > 1
            return [tuple(p.value) for _, p in sorted(esper.get_component(Position))], box.events(object)

    assert play() == play()


def test_a_mods_entity_kind_can_be_spawned_and_hurt():
    @dataclass
    class Sheep:
        pass

    with Sandbox([], mods=[lambda mod: mod.add_entity_kind("sheep", lambda: [Sheep(), Health(8, 8)])]) as box:
        sheep = box.spawn("test_sandbox:sheep", at=(1, 2, 3))
        box.damage(sheep, 3)
        assert (box.get(sheep, Health).points, tuple(box.position(sheep))) == (5, (1, 2, 3))
        assert box.events(Damaged) == [Damaged(sheep, 3)]


def test_importing_the_game_and_stepping_gravity_needs_no_pyglet_and_compiles_nothing(tmp_path):
    script = """
import sys, game, systems
assert "pyglet" not in sys.modules
from game.testing import Sandbox
with Sandbox([systems.GravitySystem, systems.CollisionSystem]) as box:
    box.blocks[0, 0, 0] = "stone"
    box.drop("dirt", at=(0, 3, 0))
    box.run(seconds=1)
assert "pyglet.gl" not in sys.modules
"""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
        subprocess.run([sys.executable, "-c", script], check=True)
    assert not list(tmp_path.rglob("*.kernel"))


def test_two_hundred_sandboxes_in_a_row_leave_nothing_behind():
    def run(times):
        for _ in range(times):
            with Sandbox([GravitySystem], mods=[ROOT / "examples" / "mods" / "grapple"]) as box:
                box.blocks[0, 0, 0] = "stone"
                box.add_player()
                box.step()
        gc.collect()
        return len(gc.get_objects()), threading.active_count(), len(sys.modules)

    before, after = run(5), run(200)
    assert (after[0] - before[0] < 200, after[1:]) == (True, before[1:])


def test_a_mod_that_the_test_imported_is_reused(tmp_path, monkeypatch):
    (tmp_path / "tagged.py").write_text(
        "class Tag: pass\ndef setup(mod): mod.add_entity_kind('it', lambda: [Tag()])"
    )
    monkeypatch.syspath_prepend(tmp_path)
    tagged = importlib.import_module("tagged")
    for source in (tmp_path / "tagged.py", tagged, tagged.setup):
        with Sandbox([], mods=[source]) as box:
            assert isinstance(box.get(box.spawn("tagged:it"), tagged.Tag), tagged.Tag)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda box, player: Sandbox(GravitySystem), "are lists"),
        (lambda box, player: Sandbox(mods="ruby.py"), "are lists"),
        (lambda box, player: Sandbox([GravitySystem()]), "no brackets"),
        (lambda box, player: box.act(player, foward=1), 'did you mean "forward"'),
        (lambda box, player: box.act(player, held={"fire"}), 'no key "fire"'),
        (lambda box, player: box.count(player, "drit"), 'did you mean "dirt"'),
        (lambda box, player: box.do(player, Respawn), "needs its brackets"),
        (lambda box, player: box.events(Damaging), "is a hook"),
        (lambda box, player: box.blocks[box.position(player)], "use cell_at"),
    ],
)
def test_a_mistake_in_a_test_says_what_to_do(sandbox, mistake, message):
    box = sandbox([])
    with pytest.raises((TypeError, GameError), match=message):
        mistake(box, box.add_player())


def test_placing_and_breaking_load_their_column_as_any_write_does(sandbox):
    box = sandbox([], generator="flat")
    assert place_block(box.world, (100, 64, 0), "chest")
    assert break_block(box.world, (200, 63, 0))
    assert (box.blocks[200, 63, 0], box.blocks.data(100, 64, 0).inventory.slots[0]) == ("air", None)


def test_an_entity_with_only_a_position_can_be_teleported(sandbox):
    box = sandbox([])
    teleport(marker := box.add(Position()), (1, 2, 3))
    assert tuple(box.position(marker)) == (1, 2, 3)
