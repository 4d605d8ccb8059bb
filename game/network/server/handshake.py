"""A connection that has yet to say who it is."""

import secrets
import socket
import time
from http import HTTPStatus
from urllib.parse import unquote

from websockets.http11 import Request
from websockets.server import ServerProtocol

from components.events.builtin import one_line
from game.network.protocol.definitions import release
from game.network.protocol.link import PATH, QUIET, Broken, Link, decoder_of
from game.network.protocol.messages import PIECE, FromGuest, Greeting, Hello
from game.process.token_bucket import TokenBucket

READ_SIZE, MAX_GREETING = 4096, 8192
MESSAGES = 240, 2400
"""A second, and in a burst. Play takes 60 a second, but a stalled network delivers many at once."""
_decoder = decoder_of(FromGuest)


class Arrival:
    """The version is in the WebSocket's path, so that any two versions can tell that they differ."""

    def __init__(self, peer: socket.socket, address: str, world_id: str) -> None:
        # With no origins allowed, a web page cannot connect.
        protocol = ServerProtocol(origins=[None], max_size=PIECE + 64, logger=QUIET)
        self.link = Link(peer, protocol, _decoder, TokenBucket(*MESSAGES))
        self.address, self.nonce, self.began = address, secrets.token_bytes(16), time.monotonic()
        self._protocol, self._world_id = protocol, world_id

    def listen(self) -> Hello | None:
        """Raises `Broken`."""
        hello = None
        for event in self.link.receive(READ_SIZE):
            if isinstance(event, Request):
                self._answer(event)
            elif isinstance(event, Hello) and not hello:
                hello = event
            else:
                raise Broken("spoke before being let in")
        if self.link.received > MAX_GREETING:
            raise Broken("sent too long a greeting")
        self.link.flush()
        return hello

    def _answer(self, request: Request) -> None:
        protocol, theirs = self._protocol, unquote(request.path).removeprefix(PATH)
        if theirs == release():
            protocol.send_response(protocol.accept(request))
            self.link.send(Greeting(self._world_id, self.nonce))
            return
        text = (
            f"The host has Blockwright {release()}, and you have {one_line(theirs[:40])}. Both need the same."
        )
        other = "This is a game of Blockwright. Join it from the game's title screen."
        protocol.send_response(
            protocol.reject(HTTPStatus.UPGRADE_REQUIRED, text if request.path.startswith(PATH) else other)
        )
        raise Broken("has another version")
