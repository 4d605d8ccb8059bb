import textwrap
from contextlib import closing

import esper
import pytest

from components import BlockBroken, ColumnUnloaded, GameError, Health, ItemStack, Joined
from game import snapshots
from game.replays import playback as playing
from game.replays import recorder as recording
from game.replays.changes import Mark
from game.replays.playback import Playback
from game.testing import Sandbox
from systems import GravitySystem, teleport
from tests.game.replays.conftest import assert_replays, replay_command

TALLY = """
from dataclasses import dataclass, field
from components import Joined
import esper

@dataclass
class Badge:
    level: int = 0
    notes: list = field(default_factory=list)

def setup(mod):
    mod.add_component(Badge)
    visits = mod.storage().setdefault("visits", [])
    step = mod.setting("step", 1)

    def promote(world, player):
        badge = esper.component_for_entity(player, Badge)
        badge.level += step.value
        badge.notes.append(world.random.random())
        visits.append("promoted")

    def welcome(world, joined):
        esper.add_component(joined.player, Badge(step.value))
        visits.append(world.clock.ticks)

    mod.on(Joined, welcome)
    mod.add_command("promote", promote)
"""
DRIFT = """
import esper
from components import Health, Velocity, Player
from systems import System

class Drift(System):
    def process(self, dt):
        if self.world.clock.ticks == 20:
            for _, (player, health, velocity) in esper.get_components(Player, Health, Velocity):
                {effect}

def setup(mod):
    mod.add_system(Drift)
"""


def write_mod(folder, name, text):
    (folder / f"{name}.py").write_text(textwrap.dedent(text))
    return folder / f"{name}.py"


def test_a_replay_ends_in_the_state_that_its_recording_did(meadow, settler, path):
    box = meadow
    with box.record(path):
        box.act(settler, pitch=-90, attack=True)
        box.blocks[3, 64, 3] = "chest"
        box.inventory((3, 64, 3)).slots[4] = ItemStack("apple", 2)
        box.blocks.fill((14, 66, 0), (17, 66, 1), "water")
        box.build("t#", key={"t": "torch", "#": "sand"}, at=(5, 64, 5))
        item = box.drop("dirt", at=(9.5, 70, 9.5))
        box.run(seconds=1)
        box.blocks[5, 63, 5] = "air"
        box.inventory((3, 64, 3)).slots[4] = None
        esper.delete_entity(item)
        box.command(settler, "/time night")
        box.world.rules.gravity = 10
        box.switch(GravitySystem, on=False)
        teleport(settler, (200.5, 70, 0.5))
        box.step(10)
        box.settle()
        box.switch(GravitySystem, on=True)
        box.step(10)
        box.give(settler, "stick")
    assert box.events(ColumnUnloaded)
    assert assert_replays(path).length == 80
    with Sandbox.replay(path) as replayed:
        assert replayed.digest() == box.digest()
        assert [event.cell for event in replayed.events(BlockBroken)] == [(0, 63, 0), (5, 64, 5)]


def test_recording_does_not_change_what_happens(sandbox, path):
    digests = []
    for is_recorded in (False, True):
        box = sandbox()
        box.blocks.fill((0, 63, 0), (3, 63, 3), "stone")
        if is_recorded:
            box.record(path)
        box.blocks[1, 66, 1] = "water"
        box.add_player(at=(0.5, 66, 0.5))
        box.step(40)
        digests.append(box.digest())
    assert digests[0] == digests[1]


def test_a_mods_commands_storage_and_settings_are_replayed_and_its_handlers_run_once(sandbox, path, tmp_path):
    mods = [write_mod(tmp_path, "tally", TALLY)]
    box = sandbox(mods=mods)
    with box.record(path):
        player = box.add_player()
        box.step(2)
        box.set_setting("tally:step", 5)
        box.command(player, "/promote")
        box.emit(Joined(player))
        box.step(2)
    assert_replays(path, mods)
    with Sandbox.replay(path, mods=mods) as replayed:
        assert replayed.simulation.registry.storage["tally"].data == {"visits": [1, "promoted", 3]}


def test_a_restore_in_the_middle_of_a_recording_is_replayed_too(sandbox, path):
    box = sandbox()
    player = box.add_player(at=(0.5, 200, 0.5))
    start = box.snapshot()
    with box.record(path):
        box.step(10)
        box.restore(start)
        box.step(3)
    with Sandbox.replay(path) as replayed:
        assert replayed.position(player) == box.position(player)


def test_a_sandbox_stops_a_replay_at_until_and_goes_on_as_any_other(walk):
    with Sandbox.replay(walk, until=0.5) as box:
        ada = box.player("Ada")
        assert -2 < box.position(ada).z < -1
        assert (box.world.clock.ticks, box.count(ada, "apple")) == (31, 0)
        box.act(ada, forward=0)
        box.run(seconds=1)
        assert (box.position(ada).z > -3, box.count(ada, "apple")) == (True, 0)
        assert box.blocks.light(0, 64, 0) == (15, 0)
    with pytest.raises(ValueError, match="seconds from its start"):
        Sandbox.replay(walk, until=-1)


def test_seeking_either_way_gives_the_state_that_playing_does(sandbox, path, monkeypatch):
    monkeypatch.setattr(recording, "DIGEST_TICKS", 60)
    monkeypatch.setattr(recording, "KEYFRAME_TICKS", 120)
    monkeypatch.setattr(playing, "CHECKPOINT_TICKS", 60)
    box, digests = sandbox(), {}
    box.blocks.fill((-4, 63, -4), (4, 63, 4), "stone")
    with box.record(path):
        for tick in range(10, 140, 10):
            box.drop("dirt", at=(0.5, 70, 0.5))
            box.step(10)
            digests[tick] = box.digest()
    with closing(Playback(path)) as playback:
        playback.rewind_before(125)
        assert playback.tick == 120
        for tick in (130, 10, 90, 70, 120):
            playback.seek(tick)
            assert snapshots.digest(playback.simulation) == digests[tick]
        assert playback.divergence is None


def test_chat_and_commands_are_marked_but_no_path_that_was_typed_is_kept(sandbox, path):
    box = sandbox()
    ada = box.add_player(name="Ada")
    box.step()
    with box.record(path):
        box.step(61)
        box.command(ada, "Hello")
        box.command(ada, "/import /home/ada/castle.schem")
        box.step()
    with closing(Playback(path)) as playback:
        assert playback.marks == [Mark(61, "command", "Ada: /import ..."), Mark(61, "chat", "Ada: Hello")]


@pytest.mark.parametrize(
    ("effect", "report"),
    [
        ("velocity.value.x += 1", "at tick 21 (0.35 s), in the positions of the moving bodies."),
        ("player.name = 'Bo'", "at tick 30 (0.50 s), in the Player of entity 1. Those last agreed at tick 0"),
    ],
)
def test_check_says_when_and_in_what_a_changed_mod_makes_a_replay_differ(path, tmp_path, effect, report):
    with Sandbox(mods=[write_mod(tmp_path, "drift", DRIFT.format(effect="pass"))]) as box:
        box.add_player(at=(0.5, 200, 0.5))
        box.record(path)
        box.step(30)
    (tmp_path / "new").mkdir()
    mod = write_mod(tmp_path / "new", "drift", DRIFT.format(effect=effect))
    result = replay_command(path, "--check", "--mod", mod)
    assert result.exit_code == 1
    assert "The mod drift has changed" in result.output
    assert report in result.output


def test_a_replay_meets_a_bug_until_it_is_mended_and_then_sees_the_mend(path, tmp_path):
    broken = write_mod(tmp_path, "drift", DRIFT.format(effect="health.points /= 0"))
    with Sandbox(mods=[broken]) as box:
        box.add_player(at=(0.5, 200, 0.5))
        box.record(path)
        with pytest.raises(ZeroDivisionError):
            box.step(30)
    with pytest.raises(ZeroDivisionError):
        Sandbox.replay(path, mods=[broken])
    (tmp_path / "new").mkdir()
    mended = write_mod(tmp_path / "new", "drift", DRIFT.format(effect="health.points /= 2"))
    with pytest.warns(UserWarning, match="The mod drift has changed"):
        box = Sandbox.replay(path, mods=[mended])
    with box:
        assert box.get(box.player(), Health).points == 10


def test_a_recording_never_replaces_a_file_that_is_not_one(sandbox, tmp_path):
    (tmp_path / "notes.txt").write_text("Dear diary")
    with pytest.raises(GameError, match="already exists"):
        sandbox().record(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "Dear diary"
