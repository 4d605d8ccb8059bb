"""Listening for scripts, on this machine only. It has no thread: it is pumped between ticks."""

import select
import socket
import time
from contextlib import suppress

from components import Chatted, ContentChanged, GameError
from game.editing.editor import Editor
from game.scripting.connection import Connection
from game.scripting.numbering import Numbering
from game.scripting.script import FAIL, Script, Stage
from systems import World

DEFAULT_PORT = 4711
MOST_CONNECTIONS = 64
LINGER = 0.002
"""Seconds to wait for a script's next request, so that a loop of getters is not held to one a frame."""


class ScriptServer:
    """Call it with the world active."""

    def __init__(self, world: World, editor: Editor, port: int) -> None:
        try:
            self._listener = socket.create_server(("127.0.0.1", port), backlog=MOST_CONNECTIONS)
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
            raise GameError(
                f"Scripts cannot be served on port {port}: {cause}. Is another game using it?"
            ) from None
        self._listener.setblocking(False)
        self.port: int = self._listener.getsockname()[1]
        self._stage = Stage(world, editor, Numbering(world.content))
        self._reloads = world.events.reader(ContentChanged)
        self._connections: list[Connection] = []

    def pump(self, seconds: float, idle: bool = False) -> None:
        """Serve for up to `seconds`. Unless the caller is `idle`, it returns once the scripts fall quiet."""
        self._follow_the_world()
        deadline, wait = time.perf_counter() + seconds, seconds if idle else 0.0
        while self._exchange(wait) or idle:
            ready = [each for each in self._connections if each.busy and not each.unsent]
            for index, connection in enumerate(ready):
                now = time.perf_counter()
                connection.work(now + (deadline - now) / (len(ready) - index))
            if (left := deadline - time.perf_counter()) <= 0:
                return
            wait = left if idle else min(left, LINGER)

    def close(self) -> None:
        for connection in self._connections:
            connection.socket.close()
        self._listener.close()

    def _follow_the_world(self) -> None:
        stage = self._stage
        if self._reloads.any():
            stage.numbering = Numbering(stage.world.content)
            for connection in self._connections:
                connection.script.blocks.renumber(stage.numbering)
        for connection in self._connections:
            connection.script.events.gather()
        if stage.checkpoint:
            stage.checkpoint.follow()

    def _exchange(self, wait: float) -> bool:
        """Read and write what can be. Says whether there is anything to do."""
        for done in [each for each in self._connections if each.hung_up and not (each.busy or each.unsent)]:
            done.socket.close()
            self._connections.remove(done)
        hungry = {each.socket: each for each in self._connections if not (each.busy or each.hung_up)}
        talking = {each.socket: each for each in self._connections if each.unsent}
        working = any(each.busy and not each.unsent for each in self._connections)
        readable, writable, _ = select.select(
            [self._listener, *hungry], list(talking), [], 0 if working else wait
        )
        for peer in writable:
            talking[peer].send()
        for peer in readable:
            if peer is self._listener:
                self._accept()
            else:
                hungry[peer].receive()
        return bool(working or readable or writable)

    def _accept(self) -> None:
        with suppress(OSError):  # It may have hung up already.
            peer, _ = self._listener.accept()
            if len(self._connections) < MOST_CONNECTIONS:
                self._connections.append(Connection(peer, Script(self._stage)))
                return
            with peer:
                peer.send(f"{FAIL}\n".encode())
            self._stage.world.events.emit(
                Chatted(f"A script was turned away: {MOST_CONNECTIONS} are connected.", warning=True)
            )
