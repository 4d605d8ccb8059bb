"""A server with no display, and real windows that join it."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Event
from types import SimpleNamespace

import numpy as np
import pytest
from mcpi.minecraft import Minecraft

from components import Rules
from game.testing import Sandbox
from game.world_file.file import WorldFile
from game.world_file.library import path_for
from game.world_file.records import Header
from tests.game.network.conftest import Relay
from tests.machine import ROOT, refusal, run_game

NO_GL = "import sys; sys.modules['pyglet.gl'] = None; from game.cli import main; main()"


@pytest.fixture
def serve(monkeypatch):
    """Its process, with no GL to be had, and the ports for guests and for scripts."""
    monkeypatch.delenv("DISPLAY", raising=False)
    header = Header(seed=1, generator="flat", mode="creative", rules=Rules(spawning=False))
    command = [sys.executable, "-u", "-c", NO_GL, "serve", "Meadow", "--port=0", "--scripting=0"]
    WorldFile.create(path_for("Meadow"), header)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        lines = [process.stdout.readline() for _ in range(3)]
        yield process, *(int(re.search(r"(\d+)\.$", line)[1]) for line in lines[:2])
        process.kill()


def type_at(process, line):
    print(line, file=process.stdin, flush=True)
    return next(reply for reply in process.stdout if not reply.endswith((" joined.\n", " left.\n")))


def differing(before, after):
    """Where two pictures differ, below the sky and above the hotbar."""
    return np.argwhere(np.abs(np.asarray(before, int) - np.asarray(after, int)).max(axis=2)[183:300] > 60)


def test_two_windows_see_each_other_move_and_build(launch, serve):
    process, port, script_port = serve
    games = {}
    for name, place in (("Ada", 0), ("Bob", 640)):
        games[name] = launch("join", f"127.0.0.1:{port}", "--name", name)
        games[name].do("windowmove", games[name].window, place, 0)
        games[name].shows("Meadow")
    mc = Minecraft.create("127.0.0.1", script_port)
    ids = {name: mc.getPlayerEntityId(name) for name in games}

    for (name, actor), (other, watcher) in (games.items(), reversed(games.items())):
        for who, z, rotation, pitch in ((name, -7, 0, 45), (other, 0, 180, 0)):
            mc.entity.setTilePos(ids[who], 100 * (name == "Bob"), 0, z)
            mc.entity.setRotation(ids[who], rotation)
            mc.entity.setPitch(ids[who], pitch)
        for game in (watcher, actor):
            game.do("windowfocus", game.window)
            if game.do("getwindowname", game.window).endswith("Paused"):
                game.keys("Escape", then="Meadow")
        watcher.shows("Paused")
        watcher.do("key", "--window", watcher.window, "Escape")
        watcher.shows("Meadow")

        def settled(watcher=watcher):
            first = watcher.picture()
            watcher.do("sleep", 0.4)
            grass = np.asarray(first, int)[225, 150]
            return grass[1] > grass[2] + 40 and len(differing(first, watcher.picture())) < 38 and first

        empty = watcher.until(settled)
        actor.do("keydown", "a")
        actor.until(lambda name=name: mc.entity.getPos(ids[name]).x % 100 > 2.5)
        actor.do("keyup", "a")
        moved = watcher.until(lambda: (now := settled()) and len(differing(empty, now)) > 375 and now)  # noqa: B023
        assert differing(empty, moved)[:, 1].max() > 370
        actor.do("key", "f")
        x = mc.entity.getTilePos(ids[name]).x
        actor.until(lambda x=x: any(mc.getBlocks(x - 1, 0, -7, x + 1, 0, -4)))
        watcher.until(lambda: (now := settled()) and len(differing(moved, now)) > 750)  # noqa: B023

    assert type_at(process, "/kick Bob") == "Sent Bob away.\n"
    games["Bob"].shows("Disconnected")
    process.terminate()
    games["Ada"].shows("Disconnected")
    mc.conn.socket.close()
    assert process.wait(20) == 0


def test_a_window_joins_again_by_itself_when_its_link_is_cut(launch, serve):
    process, port, _ = serve
    relay, done = Relay(port, SimpleNamespace(now=0.0), delay=0), Event()
    down = Event()

    def run_relay():
        while not done.wait(0.002):
            relay.pump()
            if down.is_set():
                relay.cut()

    with closing(relay), ThreadPoolExecutor(1) as pool, ExitStack() as cleanup:
        cleanup.callback(done.set)
        pool.submit(run_relay)
        ada = launch("join", f"127.0.0.1:{relay.port}", "--name", "Ada")
        ada.shows("Meadow")
        down.set()
        ada.shows("Connection lost")
        down.clear()
        ada.shows("Meadow")
        assert type_at(process, "/kick Ada") == "Sent Ada away.\n"
        ada.shows("Disconnected")


@pytest.mark.skipif(sys.platform == "win32", reason="there `terminate` is a kill, not a signal to stop")
def test_a_server_takes_commands_and_scripts_and_saves_as_it_stops(serve):
    process, port, script_port = serve
    mc = Minecraft.create("127.0.0.1", script_port)
    mc.setBlock(mc.player.getTilePos(), 41)
    assert mc.getBlock(0, 0, 0) == 41
    assert type_at(process, "/time 9") == "It is 09:00 on day 1.\n"
    assert type_at(process, "/give stone") == "/give must be typed by a player in the world.\n"
    assert "is not an address" in refusal(run_game("join", "a b", "--name", "Ada"))
    assert "Is another game using it?" in refusal(run_game("serve", "Other", "--port", port))
    process.terminate()
    assert process.wait(20) == 0
    mc.conn.socket.close()
    assert "cannot be reached" in refusal(run_game("join", f"127.0.0.1:{port}", "--name", "Ada"))
    with Sandbox([], world=path_for("Meadow")) as box:
        assert box.blocks[0, 64, 0] == "gold_block"


def test_a_world_is_opened_from_the_pause_menu_and_joined_from_the_title(play, launch):
    host = play()
    host.stage("from game.network.protocol import addresses; addresses.ALL_INTERFACES = '127.0.0.1'")
    host.keys("Escape", then="Paused")
    host.keys("Down Right Right Right Return", then="Open to LAN")
    host.keys("Return", then="Guests")
    host.keys("Escape Escape", then="Meadow")
    host.keys("slash", then="Chat")
    host.do("type", "code new")
    host.keys("Return", then="Meadow")
    address, code = re.search(
        r"at (\S+) with the code (\S+)\.", host.until(lambda: host.state.chat)[0]
    ).groups()

    guest = launch()
    guest.shows("Title")
    guest.keys("Down Right Return", then="Join a world")
    guest.do("type", f"{address}\rAda\t{code}")  # Enter moves on while the name is empty.
    guest.keys("Return", then="Meadow")
    guest.keys("t", then="Chat")
    guest.do("type", "hello")
    guest.keys("Return", then="Meadow")
    host.until(lambda: host.state.chat[1:] == ["Ada has joined.", "hello"])
    host.close_window()
    guest.shows("Disconnected")
    guest.keys("Return", then="Title")
