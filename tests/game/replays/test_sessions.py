"""A live game's recorder, which watches only what it is told may change."""

# The fixtures are imported, and then named as parameters.
# ruff: noqa: F811

import socket
from contextlib import closing

import esper
import pytest

from components import GameError, Notice, Player, Position
from game.network.server.authentication import format_code
from game.replays import recorder as recording
from game.replays.file import RecordingFile, replays_folder
from game.replays.starting_world import extract_world
from game.testing import Sandbox
from game.world_file.file import WorldFile
from game.world_file.tables import GUESTS
from systems import GravitySystem, System
from tests.game.network.conftest import host, party  # noqa: F401
from tests.game.replays.conftest import assert_replays, replay_command
from tests.game.replays.test_recording import DRIFT, write_mod


def test_guests_scripts_commands_and_saves_are_replayed_and_no_secret_is_kept(host, path, tmp_path):
    party = host(mode="creative")
    party.session.open_script_port(0)
    party.step(2)
    party.type("/code new")
    code = party.server.authenticator.code
    relay_port = party.relay(delay=0.05)
    ada = party.join("Ada", port=relay_port, code=code)
    ada.act(forward=1, pitch=-40)
    party.step(10)
    party.relays[0].stalled = True
    party.step(15)
    party.relays[0].stalled = False
    ada.tap("use")
    party.type("/promote Ada")
    ada.type("/fill 3 64 3 5 65 5 sand")
    party.type("/fill 150 64 0 170 64 0 chest")
    party.saved.save()
    with closing(socket.create_connection(("127.0.0.1", party.session.script_port))) as script:
        script.sendall(
            b"world.setBlock(1,0,9,54)\nworld.setSign(2,0,9,63,0,Hi)\nworld.spawnEntity(4,0,9,90)\n"
            b"player.setPos(300,1,0)\n"
        )
        party.until(lambda: esper.component_for_entity(party.owner, Position).value.x > 200)
    ada.leave()
    party.step(70)
    party.type("/tp 0 64 0")
    party.until(lambda: (0, 0) in party.blocks.chunks)
    party.session.recorder.keep(path).result()

    playback = assert_replays(path)
    assert [(mark.kind, mark.text) for mark in playback.marks if mark.kind != "command"] == [
        ("join", "Ada"),
        ("leave", "Ada"),
    ]
    with closing(RecordingFile(path)) as file:
        everything = b"".join(map(file.read, file.frames))
    guest = party.saved.guests["ada"]
    for secret in (
        guest.address,
        party.saved.header.id,
        code,
        format_code(code),
        str(tmp_path),
        "Shared.world",
    ):
        assert secret.encode() not in everything
    assert guest.secret not in everything


def test_a_private_reply_that_is_waiting_at_a_snapshot_is_not_kept_and_makes_no_difference(party, path):
    recorder = party.session.recorder
    party.step(2)
    party.world.say("The code is ABC-DEF", to=party.owner)
    recorder.begin()  # As a reload does.
    party.step(2)
    party.world.say("The code is still ABC-DEF", to=party.owner)
    recorder.keep(path).result()
    assert_replays(path)
    with closing(RecordingFile(path)) as file:
        assert b"ABC-DEF" not in b"".join(map(file.read, file.frames))


def test_the_game_holds_only_its_last_two_segments_and_a_guest_can_ask_for_them(party, monkeypatch, tmp_path):
    monkeypatch.setattr(recording, "SEGMENT_TICKS", 60)
    ada = party.join("Ada")
    party.step(130)
    assert "The host has been asked" in ada.type("/replay")
    assert not replays_folder().exists()
    party.session.submit(party.owner, "/replay")
    told = party.until(lambda: [chat.text for chat in party.chat if "are kept in" in chat.text], 100_000)
    [kept] = replays_folder().iterdir()
    assert str(kept) in told[0]
    assert 60 <= assert_replays(kept).length < 120

    extract_world(kept, tmp_path / "start.world")
    with closing(WorldFile(tmp_path / "start.world")) as file:
        assert (file.header().id, list(file.named_rows(GUESTS))) == ("", ["ada"])
        assert party.saved.guests["ada"].secret not in file.named_rows(GUESTS)["ada"]
    with Sandbox.replay(kept) as box:
        assert box.get(box.player("Ada"), Player).name == "Ada"


def test_a_crash_writes_a_replay_that_crashes_in_the_same_way(party, monkeypatch):
    def fail_on_tick_20(system, dt):
        assert system.world.clock.ticks != 20

    monkeypatch.setattr(GravitySystem, "process", fail_on_tick_20)
    with pytest.raises(AssertionError) as raised:
        party.step(30)
    party.session.recorder.crashed(raised.value)
    [kept] = replays_folder().iterdir()
    assert str(kept) in raised.value.__notes__[0]
    result = replay_command(kept, "--check")
    assert (result.exit_code, "It crashes again" in result.output) == (0, True)


def test_a_reloaded_mod_begins_the_recent_past_again(host, path, tmp_path):
    mod = write_mod(tmp_path, "drift", DRIFT.format(effect="health.points -= 1"))
    party = host(mods=[mod])
    party.step(10)
    write_mod(tmp_path, "drift", DRIFT.format(effect="health.points -= 1 + 1"))
    party.session._watcher.reload()
    party.step(15)
    party.session.recorder.keep(path).result()
    playback = assert_replays(path, [mod])
    assert (playback.length, playback.notes) == (15, [])


def test_what_cannot_be_recorded_never_stops_the_game(host, path):
    class Counting(System):
        numbers = None

        def process(self, dt):
            pass

    party = host(mods=[lambda mod: mod.add_system(Counting)])
    party.step(2)
    party.world.events.emit(Notice("Half of a pair: \ud800"))
    party.saved.simulation.system(Counting).numbers = (number for number in range(3))
    party.step(3)
    with pytest.raises(GameError, match=r"cannot be recorded.*Counting\.numbers"):
        party.session.recorder.keep(path)
