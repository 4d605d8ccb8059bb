"""A Sandbox that serves scripts, and the real client connected to it."""

import select
import socket

import pytest
from mcpi.minecraft import Minecraft

from components import Chatted
from game.process import sockets
from game.scripting.server import ScriptServer


class ServerHarness:
    """A script server and its clients on one thread. A client that waits for a reply pumps the server."""

    def __init__(self, box):
        self.box = box
        self.server = ScriptServer(box.world, box.console.own.editor)
        self.server.listen(0)
        self.sockets = []

    def pump(self):
        self.server.read_world_events()
        sockets.pump([self.server], 0.01)

    def connect(self):
        self.sockets.append(socket.create_connection(("127.0.0.1", self.server.port)))
        self.pump()
        return self.sockets[-1]

    def client(self):
        mc = Minecraft.create("127.0.0.1", self.server.port)
        self.sockets.append(mc.conn.socket)
        receive = mc.conn.receive

        def pump_and_receive():
            self.wait(mc.conn.socket)
            return receive()

        mc.conn.receive = pump_and_receive
        self.pump()
        return mc

    def wait(self, peer):
        for _ in range(2000):
            self.pump()
            if select.select([peer], [], [], 0)[0]:
                return
        raise AssertionError("the server never answered")

    def ask(self, peer, request):
        peer.sendall(request)
        self.wait(peer)
        return peer.recv(1 << 16)

    def chat(self):
        return [chat.text for chat in self.box.events(Chatted)]

    def close(self):
        for each in (self.server, *self.sockets):
            each.close()


@pytest.fixture
def harness(meadow, settler):
    """Scripts count from the spawn point, which is on the grass at (0, 64, 0)."""
    harness = ServerHarness(meadow)
    yield harness
    harness.close()


@pytest.fixture
def mc(harness):
    return harness.client()
