"""The scripts of one world: those on this machine, and those that guests pass on."""

import socket
import time
from collections.abc import Iterable, Set

from components import Chatted, ContentChanged
from game.editing.checkpoint import Checkpoint
from game.editing.editor import Editor
from game.process import sockets
from game.scripting.connection import Connection
from game.scripting.numbering import Numbering
from game.scripting.script import FAIL, Author, Script
from systems import World

DEFAULT_PORT = 4711
MAX_CONNECTIONS = 64
"""From this machine."""


def listen_for_scripts(port: int) -> socket.socket:
    return sockets.listen(sockets.LOOPBACK, port, "Scripts cannot be served")


def turn_away(peer: socket.socket, world: World, reason: str) -> None:
    with peer:
        sockets.send(peer, bytearray(f"{FAIL}\n".encode()))
    world.events.emit(Chatted(f"A script was turned away: {reason}.", warning=True))


class ScriptServer:
    """A `Service`. Call it between ticks, with the world active."""

    def __init__(self, world: World, editor: Editor) -> None:
        self.connections: list[Connection] = []
        self._world, self._host = world, Author(editor)
        self._listener: socket.socket | None = None
        self._numbering: Numbering | None = None
        self._reloads = world.events.reader(ContentChanged)
        self._last_heard = 0.0

    @property
    def port(self) -> int | None:
        """Where this machine's scripts connect, if they are let in."""
        return self._listener.getsockname()[1] if self._listener else None

    def listen(self, port: int) -> None:
        self._listener = self._listener or listen_for_scripts(port)

    def stop_listening(self) -> None:
        for connection in self._of(self._host):
            self._hang_up(connection)
        if self._listener:
            self._listener.close()
        self._listener = self._host.checkpoint = None

    def adopt(self, peer: socket.socket, author: Author) -> None:
        """Serve a socket that is already connected."""
        self._numbering = self._numbering or Numbering(self._world.content)
        self.connections.append(Connection(peer, Script(self._world, author, self._numbering)))

    def stop(self, editor: Editor) -> None:
        """Stop one person's scripts."""
        for connection in self.connections:
            if connection.script.author.editor is editor:
                connection.stop()

    def close(self) -> None:
        self.stop_listening()
        while self.connections:
            self._hang_up(self.connections[0])

    def follow_the_world(self) -> None:
        """Call it once for each tick or frame, so that events do not pile up."""
        if self._reloads.any() and self._numbering:
            self._numbering = Numbering(self._world.content)
            for connection in self.connections:
                connection.script.blocks.renumber(self._numbering)
        for connection in self.connections:
            connection.script.events.gather()
        if isinstance(self._host.checkpoint, Checkpoint):
            self._host.checkpoint.follow()

    def watched(self) -> tuple[Iterable[socket.socket], Iterable[socket.socket]]:
        hungry = [each.socket for each in self.connections if not (each.busy or each.hung_up)]
        listening = [self._listener] if self._listener else []
        return listening + hungry, [each.socket for each in self.connections if each.unsent]

    def serve(self, readable: Set[socket.socket], deadline: float) -> float | None:
        if self._listener in readable:
            self._accept()
        for connection in self.connections:
            if connection.socket in readable or connection.unsent:
                waiting = len(connection.unsent)
                connection.send()
                if connection.socket in readable:
                    connection.receive()
                if connection.socket in readable or len(connection.unsent) < waiting:
                    self._last_heard = time.perf_counter()
        ready = [each for each in self.connections if each.busy and not each.unsent]
        for index, connection in enumerate(ready):
            now = time.perf_counter()
            connection.work(now + (deadline - now) / (len(ready) - index))
            self._last_heard = time.perf_counter()
            # It goes to the back, in case time runs out before everyone has had a turn.
            self.connections.remove(connection)
            self.connections.append(connection)
            if self._last_heard >= deadline:
                break
        for done in [each for each in self.connections if each.hung_up and not (each.busy or each.unsent)]:
            self._hang_up(done)
        if any(each.busy and not each.unsent for each in self.connections):
            return 0.0
        return until if (until := self._last_heard + sockets.LINGER) > time.perf_counter() else None

    def _of(self, author: Author) -> list[Connection]:
        return [each for each in self.connections if each.script.author is author]

    def _hang_up(self, connection: Connection) -> None:
        connection.socket.close()
        self.connections.remove(connection)
        if not self._of(connection.script.author):
            connection.script.author.editor.history.seal()

    def _accept(self) -> None:
        if not (self._listener and (arrival := sockets.accept(self._listener))):
            return
        if len(self._of(self._host)) < MAX_CONNECTIONS:
            self.adopt(arrival[0], self._host)
            self._last_heard = time.perf_counter()
        else:
            turn_away(arrival[0], self._world, f"{MAX_CONNECTIONS} are connected")
