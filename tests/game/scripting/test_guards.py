"""What a script cannot do to the game."""

import random
import socket
from contextlib import suppress

import pytest

from components import GameError
from game.scripting.connection import MAX_LINE_BYTES
from game.scripting.script import MAX_REPORTED_ERRORS
from game.scripting.server import MAX_CONNECTIONS, ScriptServer

GRASS = b"world.getBlock(0,-1,0)\n"


def test_it_listens_on_loopback_only(harness):
    assert harness.server._listener.getsockname()[0] == "127.0.0.1"


def test_a_port_in_use_is_refused_by_its_number(harness, meadow):
    with pytest.raises(GameError, match=f"port {harness.server.port}.*another game"):
        ScriptServer(meadow.world, meadow.console.own.editor).listen(harness.server.port)


@pytest.mark.parametrize(
    "start", [b"POST / HTTP/1.1\r\n", b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\n", b"\x16\x03\x01\n"]
)
@pytest.mark.parametrize("split", [0, 2])
def test_a_web_request_is_closed_before_anything_in_it_runs(harness, meadow, start, split):
    peer = harness.connect()
    peer.sendall(start[:split])
    harness.pump()
    assert harness.ask(peer, start[split:] + b"Host: x\r\n\r\nworld.setBlock(1,0,0,1)\n") == b""
    assert meadow.blocks[1, 64, 0] == "air"


def test_lines_may_be_typed_by_hand(harness):
    assert harness.ask(harness.connect(), b"\xef\xbb\xbfworld.getBlock( 0, -1, 0 )\r\n\r\n") == b"2\n"


def test_an_endless_line_is_refused_and_the_next_is_served(harness):
    peer = harness.connect()
    assert harness.ask(peer, b"world.getBlock(" + b"0" * 20 * MAX_LINE_BYTES) == b"Fail\n"
    assert harness.ask(peer, b"000,0,0)\n" + GRASS) == b"2\n"
    assert "at most 4,096 bytes" in harness.chat()[0]


def test_a_box_past_the_limit_is_refused_before_any_land_is_loaded(harness, meadow):
    peer, loaded = harness.connect(), len(meadow.world.blocks.chunks)
    request = b"world.setBlocks(0,0,0,9999,9,9999,1)\nworld.getBlocks(0,0,0,999,9,999)\n"
    assert harness.ask(peer, request) == b"Fail\n"
    assert [("too large" in text) for text in harness.chat()] == [True, True]
    assert len(meadow.world.blocks.chunks) == loaded


def test_one_connection_too_many_is_rejected(harness):
    peers = [harness.connect() for _ in range(MAX_CONNECTIONS + 1)]
    assert peers[-1].recv(99) == b"Fail\n"
    assert harness.ask(peers[0], GRASS) == b"2\n"


def test_a_script_that_has_gone_is_finished(harness, meadow):
    peer = harness.connect()
    peer.sendall(b"".join(b"world.setBlock(%d,0,5,1)\n" % x for x in range(50)) + b"chat.post(done)")
    peer.close()
    for _ in range(100):
        harness.pump()
    assert (meadow.blocks[49, 64, 5], harness.chat()) == ("stone", ["done"])


def test_a_script_that_never_reads_is_made_to_wait_while_others_are_served(harness):
    deaf, other, sent = harness.connect(), harness.connect(), 0
    deaf.setblocking(False)
    for peer in (deaf, harness.server.connections[0].socket):
        for buffer in (socket.SO_SNDBUF, socket.SO_RCVBUF):
            peer.setsockopt(socket.SOL_SOCKET, buffer, 4096)
    for _ in range(60):
        with suppress(BlockingIOError):
            sent += deaf.send(b"world.getBlocks(0,0,0,30,30,30)\n" * 2000)
        harness.pump()
    assert sent < 500_000
    assert len(harness.server.connections[0].unsent) < 70_000
    assert harness.ask(other, GRASS) == b"2\n"


def test_a_loop_that_goes_wrong_does_not_flood_the_chat(harness):
    harness.ask(
        harness.connect(), b"".join(b"world.setBlock(0,0,0,%d)\n" % n for n in range(900, 999)) + GRASS
    )
    assert len(harness.chat()) == MAX_REPORTED_ERRORS


def test_no_arguments_stop_the_game_and_exactly_the_getters_are_answered(harness, meadow):
    rng, peer = random.Random(6), harness.connect()
    script = harness.server.connections[0].script
    names = sorted(script._calls)
    words = [
        "0",
        "1",
        "-1",
        "2",
        "35",
        "63",
        "91",
        "1e308",
        "-3e7",
        "29999999",
        "nan",
        "",
        "stone",
        "a[",
        "é",
    ]
    for _ in range(1500):
        name = rng.choice(names)
        request = f"{name}({','.join(rng.choices(words, k=rng.choice((0, 1, 2, 3, 3, 4, 4, 5, 7))))})\n"
        replies = b""
        peer.sendall(request.encode() + b"world.getBlockName(0,999,0)\n")
        while not replies.endswith(b"air\n") or (".getBlockName" in name and replies.count(b"\n") < 2):
            replies += harness.ask(peer, b"")
        setter = any(verb in name for verb in (".set", "checkpoint", "clear")) or name.endswith("chat.post")
        setter |= name == "world.removeEntity" and script._spawns_type_first and b"Fail" not in replies
        assert replies.count(b"\n") == (1 if setter else 2), request
        if rng.random() < 0.05:
            meadow.step()
