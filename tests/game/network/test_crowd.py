"""A crowd sends fewer packets, and plays the same game."""

from itertools import pairwise

import msgspec
import pytest
from pyglm import glm

from components import Inventory, Position, Sound
from components.entities.creature import Remains
from game.network.client.prediction import PredictionSystem
from game.network.protocol import send_rate
from game.network.protocol.messages import Snapshot
from systems import damage, teleport
from systems.core import work_budget
from tests.game.network.conftest import feet, real


@pytest.fixture
def crowd(party, monkeypatch):
    """Three guests, who count as thirty."""
    monkeypatch.setattr(send_rate, "PLAYERS_PER_EXTRA_TICK", 1)
    monkeypatch.setattr(work_budget, "CROWD_VIEWERS", 1)
    return [party.join(name, at=(x + 0.5, 64, 0.5)) for x, name in ((0, "Ada"), (3, "Bob"), (6, "Cy"))]


def test_in_a_crowd_others_still_glide_and_a_guest_is_never_corrected(party, crowd):
    ada, bob, _ = crowd
    ada.act(forward=1)
    party.step(120)
    bob.events.any()
    seen, path = bob.replica_of(ada.real), []
    for _ in range(60):
        party.step()
        path.append(+bob.get(Position, seen).value)
        assert glm.length(ada.simulation.system(PredictionSystem).smoothing_offset) < 1e-3
    stride = party.world.rules.walk_speed / 60
    assert [glm.distance(a, b) for a, b in pairwise(path)] == [pytest.approx(stride, abs=0.01)] * 59
    assert len(bob.heard(Snapshot)) == 10


def test_in_a_crowd_a_guest_sends_three_steps_in_each_packet(party, crowd, monkeypatch):
    sent, protocol = [], crowd[0].link.protocol
    monkeypatch.setattr(
        protocol, "send_binary", lambda data, send=protocol.send_binary: sent.append(data) or send(data)
    )
    party.step(60)
    assert [len(msgspec.msgpack.decode(data)) for data in sent] == [3] * 20


def test_in_a_crowd_every_death_is_seen_whichever_tick_it_falls_on(party, crowd):
    for wait in range(6):
        creature = party.world.spawn("snuffler", (3, 64, -4))
        party.step(18 + wait)
        damage(party.world, creature, 99)
        party.step(24)
        assert [len(guest.query(Remains)) for guest in crowd] == [1] * 3
        party.until(lambda: not any(guest.query(Remains) for guest in crowd))


def test_each_sound_is_heard_once_even_as_the_crowd_thins(party, crowd, monkeypatch):
    for tick in range(13):
        monkeypatch.setattr(send_rate, "PLAYERS_PER_EXTRA_TICK", 1 + tick // 4)
        party.world.play("gulp")
        party.step()
    party.step(8)
    assert [[sound.name for sound in guest.heard(Sound)].count("gulp") for guest in crowd] == [13] * 3


def test_in_a_crowd_a_builder_sees_their_block_without_waiting_for_their_turn(party, crowd):
    ada = crowd[0]
    party.give(ada, "bricks", 9)
    for turn in range(6):
        ada.act(yaw=45 * turn + 180, pitch=-40, use=True)
        version = ada.world.blocks.version
        party.step()
        assert ada.world.blocks.version != version
        version = ada.world.blocks.version
        ada.act(use=False)
        party.step(20 + turn)
        assert ada.world.blocks.version == version, "it is never taken back and placed again"
    assert real(ada, Inventory).count("bricks") == 3


def test_in_a_crowd_land_still_arrives_and_is_lit(party, crowd):
    teleport((ada := crowd[0]).real, (500.5, 64, 0.5))
    party.until(lambda: ada.world.blocks[500, 63, 0] and party.blocks.light(500, 64, 0) == (15, 0))
    assert feet(ada) == (500.5, 64, 0.5)


def test_in_a_crowd_land_that_everyone_has_left_is_put_away(party, crowd):
    ada = crowd[0]
    teleport(ada.real, (500.5, 64, 0.5))
    party.until(lambda: (31, 0) in party.blocks.chunks)
    teleport(ada.real, (0.5, 64, 0.5))
    party.until(lambda: max(x for x, _ in party.blocks.chunks) < 20)
    assert (0, 0) in party.blocks.chunks


def test_in_a_crowd_the_hosts_light_follows_an_edit(party, crowd):
    party.until(lambda: party.blocks.light(2, 64, 5) == (15, 0))
    party.blocks[2, 64, 4] = "torch"
    party.until(lambda: party.blocks.light(2, 64, 5) != (15, 0))
    assert party.blocks.light(2, 64, 5) == (15, party.blocks.light(2, 64, 4)[1] - 1)
