"""Joining over a link that is slow or is cut, and joining again."""

import random
import shutil
import wave
from concurrent.futures import wait
from contextlib import closing

import pytest
from PIL import Image

from components import GameError, Inventory
from game.network.client import attempt
from game.network.client.attempt import JoinAttempt
from game.network.client.joining import Unreachable
from game.network.client.request import ConnectionLost, JoinRequest
from game.network.server import authentication
from game.process import sockets
from systems.rendering.images import tile
from tests.game.network.conftest import Guest

MEGABYTE = 1_000_000


def mod_folder(path):
    for kind in ("sounds", "textures"):
        (path / kind).mkdir(parents=True)
    (path / "__init__.py").write_text("def setup(mod): pass")
    return path


def noisy_mod(path, megabytes):
    """A mod whose sounds are random bytes, which no zip can shrink."""
    folder = mod_folder(path)
    for number in range(megabytes):
        with wave.open(str(folder / "sounds" / f"hiss_{number}.wav"), "wb") as sound:
            sound.setparams((1, 2, 22050, 0, "NONE", ""))
            sound.writeframes(random.Random(number).randbytes(MEGABYTE))
    return folder


def start_joining(relay, patience_seconds=0.0):
    return JoinAttempt(JoinRequest(f"{sockets.LOOPBACK}:{relay.port}", "Ada"), 1, patience_seconds)


def finish_joining(party, joining):
    party.guests.append(guest := Guest(party, party.step_during(joining.outcome.result), 1))
    party.step(30)
    return guest


@pytest.fixture
def relay_to(monkeypatch):
    monkeypatch.setattr(attempt, "FIRST_WAIT_SECONDS", 0.01)
    return lambda party: party.relay(0.05) and party.relays[-1]


def test_a_first_join_that_is_cut_at_any_point_leaves_the_name_free_for_its_owner(party, relay_to):
    relay = relay_to(party)
    for size in range(0, 400, 40):  # The last cuts fall in the welcome.
        relay.cut_after = relay.downloaded + size
        with pytest.raises(Unreachable):
            party.admit(f"Ada{size}", port=relay.port)
        with closing(party.admit(f"Ada{size}").link.socket):
            assert f"ada{size}" in party.server.connections


def test_a_guest_joins_a_world_and_its_backups_in_turn(host, tmp_path):
    world, before, after = (tmp_path / f"{name}.world" for name in ("Shared", "before", "after"))
    first = host()
    first.join("Bob").leave()
    first.close()
    shutil.copy(world, before)
    party = host()
    party.give(party.join("Ada"), "diamond")
    party.close()
    shutil.copy(world, after)
    for copy, diamonds in ((before, 0), (after, 1), (before, 0), (after, 1)):
        shutil.copy(copy, world)
        party = host()
        assert party.join("Ada").get(Inventory).count("diamond") == diamonds
        party.close()


def test_a_large_mod_arrives_over_a_slow_link_and_is_then_kept(host, tmp_path, relay_to):
    party = host(mods=[noisy_mod(tmp_path / "noise", 10)])
    relay = relay_to(party)
    relay.bits_per_second = 2_000_000
    joining, progress = start_joining(relay, patience_seconds=60), set()
    while not wait([joining.outcome], timeout=0.0005).done:
        party.step()
        progress.add(joining.fetched[0] // MEGABYTE)
    ada = finish_joining(party, joining)
    assert (len(ada.world.content.sounds["noise:hiss"]), progress >= set(range(10))) == (10, True)
    assert party.clock.now > 40
    ada.leave()
    relay.downloaded = 0
    finish_joining(party, start_joining(relay))
    assert relay.downloaded < MEGABYTE / 10


def test_a_download_that_is_cut_goes_on_from_where_it_was(host, tmp_path, relay_to):
    party = host(mods=[noisy_mod(tmp_path / "noise", 3)])
    relay = relay_to(party)
    relay.bits_per_second, relay.cut_after = 20_000_000, 2 * MEGABYTE
    ada = finish_joining(party, start_joining(relay))
    assert len(ada.world.content.sounds["noise:hiss"]) == 3
    assert 3 * MEGABYTE < relay.downloaded < 4 * MEGABYTE


def test_a_reload_sends_only_the_files_that_changed_and_they_are_kept_too(host, tmp_path, relay_to):
    party = host(mods=[folder := noisy_mod(tmp_path / "noise", 2)])
    relay = relay_to(party)
    ada = party.join(port=relay.port)
    relay.downloaded = 0
    Image.new("RGB", (16, 16), "red").save(folder / "textures" / "brick.png")
    party.session._watcher.reload()
    party.until(lambda: "noise:brick" in ada.world.content.textures)
    assert len(ada.world.content.sounds["noise:hiss"][0].read_bytes()) > MEGABYTE
    ada.leave()
    finish_joining(party, start_joining(relay))
    assert relay.downloaded < MEGABYTE / 10


def test_a_kept_download_that_is_damaged_is_fetched_again(host, tmp_path, home):
    party = host(mods=[noisy_mod(tmp_path / "noise", 1)])
    party.join().leave()
    (kept,) = (home / "downloads").iterdir()
    whole = kept.read_bytes()
    kept.write_bytes(whole[:999] + b"damage" + whole[1005:])
    assert "noise:hiss" in party.join().world.content.sounds
    assert kept.read_bytes() == whole


@pytest.mark.parametrize("fault", ["cut", "silence"])
def test_a_guest_whose_link_drops_comes_back_as_they_were(party, relay_to, fault):
    relay = relay_to(party)
    party.give(ada := party.join(port=relay.port), "diamond")
    if fault == "cut":
        relay.cut()
    relay.stalled = fault == "silence"
    party.until(lambda: ada.ended)
    assert isinstance(ada.error, ConnectionLost)
    relay.stalled, relay.cut_after = False, 0  # The first try fails too.
    again = finish_joining(party, JoinAttempt(ada.session.request, 1, patience_seconds=30))
    assert (again.get(Inventory).count("diamond"), list(party.server.connections)) == (1, ["ada"])


def test_a_guest_who_is_sent_away_does_not_try_to_come_back(party):
    ada = party.join()
    party.type("/kick Ada")
    assert ada.ended
    assert not isinstance(ada.error, ConnectionLost)


def test_releasing_a_name_frees_a_place(party, monkeypatch):
    monkeypatch.setattr(authentication, "MAX_NAMES", 2)
    for name in ("Ada", "Bob"):
        party.join(name).leave()
    with pytest.raises(GameError, match="/release"):
        party.join("Eve")
    party.type("/release Bob")
    assert party.join("Eve").ended is None


def test_a_photograph_that_is_named_as_a_png_reaches_a_guest(host, tmp_path):
    folder = mod_folder(tmp_path / "album")
    Image.new("RGB", (16, 16), "#2040c0").save(folder / "textures" / "small.png", "JPEG")
    Image.new("RGB", (6000, 4000), "#2040c0").save(folder / "textures" / "huge.png", "JPEG")
    party = host(mods=[folder])
    content = party.join().world.content
    for name in ("album:small", "album:huge"):
        assert tile(content, name).tobytes() == tile(party.world.content, name).tobytes()


def test_mods_too_large_for_guests_are_refused_on_the_host_by_the_largest_file(host, tmp_path):
    folder = noisy_mod(tmp_path / "noise", 17)
    with wave.open(str(folder / "sounds" / "song.wav"), "wb") as sound:
        sound.setparams((1, 2, 22050, 0, "NONE", ""))
        sound.writeframes(bytes(2 * MEGABYTE))
    with pytest.raises(GameError, match=r"16 MB in all\. The largest is .*song\.wav"):
        host(mods=[folder])
