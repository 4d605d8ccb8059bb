"""Every game holds its last minutes, so the recorder must never stop one, stall it or make it grow."""

# The fixtures are imported, and then named as parameters.
# ruff: noqa: F811

import socket
from contextlib import closing
from dataclasses import dataclass
from threading import Event

import esper
import pytest

from components import GameError, Intent, Joined, Notice
from components.checked import observers
from components.players.player import LocalControl
from game.replays import capture, watches
from game.replays import recorder as recording
from game.testing import Sandbox
from tests.game.network.conftest import host, party  # noqa: F401
from tests.game.replays.conftest import assert_replays
from tests.game.replays.test_recording import DRIFT, write_mod


def fail(*arguments, **options):
    raise ZeroDivisionError


def test_the_games_own_commands_and_scripts_are_recorded_without_looking_at_every_entity(
    party, path, monkeypatch
):
    party.session.open_script_port(0)
    party.blocks[3, 64, 3] = party.blocks[8, 64, 3] = "chest"
    party.blocks.data(3, 64, 3).values["owner"] = "Ada"
    party.blocks.data(8, 64, 3).values["owner"] = "Bo"
    stray = party.world.spawn("woolback", (9.5, 64, 9.5))
    stable_id = party.world.identify(stray)
    party.join("Ada")
    party.session.recorder.begin()
    monkeypatch.setattr(capture, "everything", fail)
    for line in (
        "/give apple 3", "/mode creative all", "/time night", "/weather rain", "/rule gravity 20", "/gather",
        "/promote Ada", "/select 3 64 3 4 64 4", "/move 1 up", "/copy", "/fill 8 64 3 9 64 4 chest",
        "/undo", "/undo", "/redo", "/tp 5 70 5",
    ):  # fmt: skip
        party.type(line)
    with closing(socket.create_connection(("127.0.0.1", party.session.script_port))) as script:
        script.sendall(
            f"entity.setPos({stable_id},2,3,4)\nentity.setRotation({stable_id},40)\nplayer.setPitch(9)\n"
            "player.setting(autojump,1)\nworld.setting(world_immutable,1)\n".encode()
        )
        party.until(lambda: party.world.rules.immutable)
        party.session.recorder.keep(path).result()
        assert_replays(path)
        script.sendall(f"world.spawnEntity(4,0,9,90)\nworld.removeEntity({stable_id})\n".encode())
        party.until(lambda: not esper.entity_exists(stray))
    party.step(2)
    party.session.recorder.keep(path).result()
    assert_replays(path)


def test_a_look_between_two_ticks_is_seen_by_a_handler_that_runs_before_the_input(sandbox, path):
    def setup(mod):
        yaws = mod.storage().setdefault("yaws", [])
        mod.on(
            Joined, lambda world, joined: yaws.append(esper.component_for_entity(joined.player, Intent).yaw)
        )

    box = sandbox(mods=[setup])
    player = box.add_player()
    esper.add_component(player, LocalControl())
    box.step()
    recorder = box.record(path)
    recorder._thorough = False
    box.step()
    for yaw in (10, 20):
        box.get(player, Intent).yaw = yaw
        if yaw == 10:
            box.world.events.emit(Joined(player))
        box.simulation.schedule.tick()
    recorder.finish()
    assert_replays(path, [setup])


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (recording, "checksum_of"),
        (recording, "take_to_share"),
        (capture, "next_entity_id"),
        (capture.Capture, "_add_array"),
        (watches.Options, "add_changes"),
        (watches.IntentWatch, "reset"),
        (watches.WorldWatch, "reset"),
    ],
)
def test_an_error_in_the_recorder_leaves_the_game_playing_and_it_begins_again_later(
    party, path, monkeypatch, owner, name
):
    monkeypatch.setattr(recording, "SEGMENT_TICKS", 60)
    monkeypatch.setattr(recording, "RECENT_CHECKSUM_TICKS", 1)
    recorder = party.session.recorder
    party.step(2)
    with monkeypatch.context() as broken:
        broken.setattr(owner, name, fail)
        party.type("/fill 150 64 0 153 64 3 stone")
        with pytest.raises(GameError, match="cannot be recorded: ZeroDivisionError"):
            recorder.keep(path)
    assert party.blocks[153, 64, 3] in ("stone", None)
    party.step(62)
    recorder.keep(path).result()
    assert recorder.failure is None


def test_a_component_that_raises_when_it_is_read_stops_neither_the_key_nor_the_closing(party, path):
    @dataclass
    class Touchy:
        __getstate__ = __setstate__ = fail

    party.step(2)
    esper.add_component(party.owner, Touchy())
    assert "cannot be recorded" in party.type("/replay")
    party.step(2)


def test_events_do_not_pile_up_for_a_recorder_that_has_stopped(party):
    party.step(1)
    party.session.recorder._give_up(ZeroDivisionError())
    party.world.events.emit(Notice("Hello"))
    party.step(1)
    assert not party.session.recorder._events.queue


def test_a_closed_recorder_is_sent_nothing(sandbox, path):
    box = sandbox()
    with box.record(path) as recorder:
        box.step()
    box.add_player()
    box.step()
    assert not recorder._events.queue
    assert not recorder._marks.unread
    assert id(box.world.rules) not in observers


def test_writing_faster_than_can_be_compressed_drops_the_recent_past_for_a_while(party, path, monkeypatch):
    monkeypatch.setattr(capture, "MAX_BATCH_BYTES", 10_000)
    monkeypatch.setattr(recording, "MAX_BATCH_BYTES", 10_000)
    monkeypatch.setattr(recording, "MAX_WAITING_BYTES", 100_000)
    monkeypatch.setattr(recording, "CATCH_UP_TICKS", 3)
    recorder, caught_up = party.session.recorder, Event()
    party.step(2)
    recorder._thread.submit(caught_up.wait, 30)
    for block in ("stone", "dirt") * 10:
        party.blocks.fill((0, 100, 0), (15, 130, 15), block)
    waiting = sum(size for _, size in recorder._waiting)
    caught_up.set()
    assert 100_000 < waiting < 150_000
    assert not recorder.arrays
    recorder._thread.submit(int).result()
    monkeypatch.undo()
    party.step(5)
    recorder.keep(path).result()
    assert_replays(path)


def test_a_long_write_between_two_ticks_is_split_into_frames_that_fit(sandbox, path, monkeypatch):
    monkeypatch.setattr(capture, "MAX_BATCH_BYTES", 10_000)
    monkeypatch.setattr(recording, "MAX_BATCH_BYTES", 10_000)
    box = sandbox()
    with box.record(path) as recorder:
        for block in ("stone", "dirt") * 3:
            box.blocks.fill((0, 100, 0), (20, 130, 15), block)
            assert recorder.array_bytes < 30_000
        box.step()
    assert_replays(path)


def test_a_rule_that_a_mods_bug_has_set_is_not_set_again_once_that_is_mended(host, path, tmp_path):
    party = host(mods=[write_mod(tmp_path, "drift", DRIFT.format(effect="self.world.rules.gravity = 0"))])
    party.step(2)
    party.world.rules.reach = 9
    party.step(25)
    party.session.recorder.keep(path).result()
    assert party.world.rules.gravity == 0
    (tmp_path / "new").mkdir()
    mended = write_mod(tmp_path / "new", "drift", DRIFT.format(effect="pass"))
    with pytest.warns(UserWarning, match="has changed"), Sandbox.replay(path, mods=[mended]) as box:
        assert (box.world.rules.gravity, box.world.rules.reach) == (32, 9)


def test_the_last_minutes_are_not_held_while_too_much_land_is_loaded(party, path, monkeypatch):
    recorder = party.session.recorder
    party.step(2)
    monkeypatch.setattr(recording, "MAX_RECENT_COLUMNS", len(party.blocks.chunks) - 1)
    party.step(60 + recording.CATCH_UP_TICKS)
    with pytest.raises(GameError, match="too far apart"):
        recorder.keep(path)
    monkeypatch.undo()
    party.step(5 + recording.CATCH_UP_TICKS)
    recorder.keep(path).result()
    assert_replays(path)
