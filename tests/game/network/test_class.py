"""Guests' scripts and commands, and the host's hold over them."""

import select
from itertools import combinations

import esper
import pytest
from mcpi.connection import RequestError
from mcpi.minecraft import Minecraft
from mcpi.vec3 import Vec3
from pyglm import glm

from components import Body, CameraSet, GameError, Inventory, Mode, Notice, Player, Riding, View
from game.network.protocol.messages import MAX_TUNNEL_BYTES
from game.network.protocol.tunnel import MAX_CHANNELS
from systems import teleport
from tests.game.network.conftest import feet, real


@pytest.fixture
def party(host):
    return host(mode="creative")


@pytest.fixture
def script(party):
    clients = []

    def script(guest=None):
        session = guest.session if guest else party.session
        session.open_script_port(0)
        clients.append(mc := Minecraft.create("127.0.0.1", session.script_port))
        receive = mc.conn.receive
        mc.conn.receive = lambda: party.step_during(receive)
        return mc

    yield script
    for mc in clients:
        mc.conn.socket.close()


def test_each_guests_script_builds_beside_them_for_all_to_see(party, script):
    ada, bob = party.join("Ada", at=(5.5, 64, 0.5)), party.join("Bob", at=(-5.5, 64, 0.5))
    for guest, number in ((ada, 41), (bob, 57)):
        mc = script(guest)
        mc.setBlock(mc.player.getTilePos() + Vec3(0, 0, 3), number)
        mc.postToChat("done")
        mc.conn.socket.close()
    party.step(10)
    assert (bob.world.blocks[5, 64, 3], ada.world.blocks[-6, 64, 3]) == ("gold_block", "diamond_block")
    assert ada.said()[-2:] == ["Ada's script: done", "Bob's script: done"]
    assert not party.session.scripts.connections


def test_a_long_reply_and_a_long_burst_cross_the_link_whole(party, script):
    mc = script(party.join())
    party.step_during(lambda: [mc.setBlock(n % 64, 1 + n // 4096, n // 64 % 64, 1) for n in range(8192)])
    assert list(mc.getBlocks(0, 0, 0, 63, 15, 63)).count(1) == 8192


def test_the_hosts_script_acts_as_any_player_and_a_guests_only_as_their_own(party, script):
    ada, bob = party.join("Ada"), party.join("Bob")
    teacher, pupil = script(), script(ada)
    number = teacher.getPlayerEntityId("bob")
    teacher.entity.setTilePos(number, 9, 0, 9)
    assert teacher.entity.getName(number) == "Bob"
    pupil.entity.setTilePos(number, 0, 50, 0)
    pupil.setting("world_immutable", True)
    pupil.camera.setFollow(number)
    assert pupil.entity.getTilePos(number) == Vec3(9, 0, 9)
    party.step(4)
    assert ["cannot move another" in ada.said()[-2], "only the host" in ada.said()[-1]] == [True, True]
    assert (party.world.rules.immutable, bob.heard(CameraSet)) == (False, [])
    assert ada.heard(CameraSet) == [CameraSet(ada.player, View.BEHIND, number)]


def test_the_host_stops_and_undoes_one_guests_script_and_no_others(party, script):
    ada, bob = party.join("Ada"), party.join("Bob")
    hers, his = script(ada), script(bob)
    for mc, x in ((hers, 3), (his, 8)):
        mc.setBlocks(x, 0, 3, x + 1, 5, 4, 1)
        assert mc.getBlock(x, 0, 3) == 1
    assert party.type("/undo ada") == "Undid a script's run by Ada."
    assert (ada.heard(Notice), bob.heard(Notice)) == ([Notice("The host undid a script's run.")], [])
    hers.setBlock(3, 0, 3, 1)
    with pytest.raises(RequestError):
        hers.getBlock(0, 0, 0)
    assert (his.getBlock(3, 0, 3), his.getBlock(8, 0, 3), script(ada).getBlock(0, -1, 0)) == (0, 1, 2)


def test_a_script_is_stopped_in_the_middle_of_a_large_box(party, script):
    mc = script(party.join())
    mc.setBlocks(300, 0, 300, 555, 15, 555, 1)
    party.until(lambda: party.blocks[300, 64, 300])
    party.server.stop_guest_edits("Ada")
    party.step(20)
    assert party.blocks[555, 64, 555] is None


def test_a_guests_checkpoint_takes_back_only_their_own_work(party, script):
    mc = script(party.join())
    mc.setBlock(3, 0, 0, 41)
    mc.saveCheckpoint()
    mc.setBlock(4, 0, 0, 41)
    mc.getBlock(0, 0, 0)
    party.blocks[5, 64, 0] = "gold_block"
    mc.restoreCheckpoint()
    assert list(mc.getBlocks(3, 0, 0, 5, 0, 0)) == [41, 0, 41]


def test_a_guests_edits_have_smaller_limits_and_can_always_be_undone(party, script, monkeypatch):
    monkeypatch.setattr("game.editing.history.MAX_GUEST_SECTIONS", 2)
    mc = script(ada := party.join())
    assert "a guest's limit" in ada.type("/fill 0 70 0 300 70 0 stone")
    mc.setBlocks(0, 5, 0, 40, 5, 0, 1)
    assert [mc.getBlock(x, 5, 0) for x in (0, 40)] == [1, 0]
    party.type("/undo Ada")
    assert party.blocks[0, 69, 0] == "air"


def test_scripts_and_commands_are_forbidden_in_survival_until_the_host_allows_them(host):
    party = host()
    ada = party.join()
    assert "does not allow" in ada.type("/give diamond")
    ada.type("/help")
    assert ada.said()[-2] == "/help /players /replay"
    party.type("/rule guest_commands on")
    ada.type("/give diamond")
    assert real(ada, Inventory).count("diamond") == 1
    for line in (
        "/rule fights on",
        "/import x.schem",
        "/export x",
        "/kick Ada",
        "/mode creative Ada",
        "/undo Ada",
    ):
        assert ada.type(line) == "Only the host can do that."
    party.type("/promote Ada")
    ada.type("/mode creative all")
    assert real(ada, Player).mode is Mode.CREATIVE


def test_a_forbidden_script_changes_nothing_and_is_told_why(party, script):
    mc = script(ada := party.join())
    mc.setBlock(3, 0, 0, 1)
    assert mc.getBlock(3, 0, 0) == 1
    party.type("/rule guest_scripts off")
    mc.setBlock(4, 0, 0, 1)
    with pytest.raises(RequestError):
        mc.getBlock(4, 0, 0)
    assert (party.blocks[4, 64, 0], "does not allow" in ada.said()[-1]) == ("air", True)


def test_a_guests_port_closes_on_http_and_on_one_script_too_many(party, script):
    ada = party.join()
    peers = [script(ada).conn.socket for _ in range(MAX_CHANNELS + 1)]
    peers[0].sendall(b"POST / HTTP/1.1\r\n\r\nworld.setBlock(1,0,0,1)\n")
    party.step(20)
    assert (peers[0].recv(9), peers[-1].recv(9), party.blocks[1, 64, 0]) == (b"", b"Fail\n", "air")


def test_a_guests_script_that_never_reads_fills_no_memory(party, script):
    ada = party.join()
    peer = script(ada).conn.socket
    peer.sendall(b"world.getBlocks(0,0,0,99,30,99)\n" * 500)
    party.step(200)
    [pipe] = ada.session._tunnel.open.values()
    assert (len(pipe.unsent) <= MAX_TUNNEL_BYTES, ada.ended, select.select([peer], [], [], 0)[0]) == (
        True,
        None,
        [peer],
    )
    assert len(party.session.scripts.connections[0]._lines) > 400


def test_a_script_that_talks_without_end_does_not_drown_the_others(party, script):
    bob, mc = party.join("Bob"), script(party.join("Ada"))
    party.step_during(lambda: [mc.postToChat(n) for n in range(3000)])
    mc.getBlock(0, 0, 0)
    assert (bob.ended, 10 < len(bob.said()) < 60) == (None, True)


def test_everyone_is_gathered_onto_firm_ground_round_the_host(party):
    guests = [party.join(name, at=(300, 64, n)) for n, name in enumerate(("Ada", "Bob"))]
    assert party.type("/gather") == "Gathered 2 players."
    places = {feet(guest) for guest in guests}
    assert [1 < glm.distance(glm.dvec3(*at), glm.dvec3(-20.5, 64, 0.5)) < 3 for at in places] == [True, True]
    for guest in guests:
        towards = glm.normalize(glm.dvec3(-20.5, 64, 0.5) - glm.dvec3(*feet(guest)))
        assert glm.dot(guest.intent.looking, towards) == pytest.approx(1)


def test_newcomers_start_apart_and_a_guest_who_returns_is_where_they_left(party):
    party.blocks.fill((1, 64, -9), (9, 64, 9), "stone")
    guests = [party.join(name) for name in ("Ada", "Bob", "Cy")]
    places = [glm.dvec3(*feet(guest)) for guest in guests]
    assert (places[0], places[1].y) == (party.world.spawn_point, 65)
    assert all(1.5 < glm.distance(*pair) < 5 for pair in combinations(places, 2))
    teleport(guests[1].real, places[0])
    guests[1].leave()
    party.step(70)
    assert glm.dvec3(*feet(party.join("Bob"))) == places[0]


def test_a_kicked_guest_may_return_and_a_banned_one_may_not_even_after_a_restart(host):
    party = host()
    ada = party.join()
    assert 'did you mean "Ada"' in party.type("/kick Adda")
    party.type("/kick ada")
    assert ada.ended == "The host sent you away."
    ada = party.join()
    party.type("/ban Ada")
    assert "banned" in ada.ended
    party.close()
    party = host()
    with pytest.raises(GameError, match="banned"):
        party.join()
    party.type("/unban Ada")
    assert party.join().ended is None


@pytest.mark.parametrize("verb", ["stop", "undo", "kick", "ban", "release"])
def test_a_promoted_guest_may_name_themselves(party, verb):
    ada = party.join()
    party.type("/promote Ada")
    ada.type("/fill 3 64 3 4 64 4 stone")
    ada.type(f"/{verb} Ada")
    assert (party.blocks[3, 64, 3], bool(ada.ended)) == (
        "air" if verb == "undo" else "stone",
        verb not in "stop undo",
    )


def test_scripts_that_run_together_are_undone_together_and_cannot_be_redone(party, script):
    ada = party.join()
    clients = script(ada), script(ada)
    for x in range(6):
        clients[x % 2].setBlock(x, 0, 5, 1)
        clients[x % 2].getBlock(0, 0, 0)
    assert "a guest's limit" in ada.type("/fill 0 70 0 300 70 0 stone")
    party.type("/undo Ada")
    assert "nothing to redo" in ada.type("/redo")
    assert {party.blocks[x, 64, 5] for x in range(6)} == {"air"}


def test_a_script_that_connects_for_each_block_only_waits(party, script):
    ada = party.join()
    for x in range(140):
        mc = script(ada)
        mc.setBlock(x, 0, 5, 1)
        mc.conn.socket.close()
        party.step(1 if x < 100 else 12)
    party.until(lambda: party.blocks[139, 64, 5] == "stone")
    assert ada.ended is None


def test_a_script_past_the_hosts_limit_is_closed_and_its_guest_stays(party, script, monkeypatch):
    monkeypatch.setattr("game.network.server.connection.MAX_SCRIPTS", 0)
    mc = script(ada := party.join())
    mc.setBlock(3, 0, 0, 1)
    party.step(10)
    assert (mc.conn.socket.recv(9), "all that it can" in ada.said()[-1], ada.ended) == (b"", True, None)


def test_a_ridden_mount_is_not_a_scripts_to_move_and_is_left_as_it_was(party, script):
    ada, bob = party.join("Ada"), party.join("Bob")
    mount = party.world.spawn("woolback", (5.5, 64, 5.5))
    height, number = esper.component_for_entity(mount, Body).height, party.world.identify(mount)
    esper.add_component(bob.real, Riding(number))
    mc = script(ada)
    mc.entity.setPos(number, 90, 0, 90)
    assert mc.entity.getPos(number).x < 9
    party.type("/gather")
    assert esper.component_for_entity(mount, Body).height == height
