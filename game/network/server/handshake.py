"""The host's side of the handshake, from a new socket to the guest's `Hello`.

The guest opens a WebSocket, with the game's version in its path. That is plain HTTP, so any two versions can
tell that they differ. If they match, the host sends a `Challenge`, and the guest answers with a `Hello`.
"""

import secrets
import socket
import time
from http import HTTPStatus
from urllib.parse import unquote

from websockets.http11 import Request
from websockets.server import ServerProtocol

from components.events.builtin import one_line
from game.network.protocol.link import SILENT_LOGGER, URL_PATH, Link, LinkError, frame_decoder
from game.network.protocol.messages import MAX_TUNNEL_BYTES, Challenge, FromGuest, Hello
from game.network.protocol.version import game_version
from game.process.token_bucket import TokenBucket

READ_BYTES = 4096
"""The most that is read from one guest at a time."""
MAX_HANDSHAKE_BYTES = 8192
MAX_FRAME_BYTES = MAX_TUNNEL_BYTES + 64
"""The largest message that a guest sends is a script's bytes, with a few more to wrap them."""
NONCE_BYTES = 16
MESSAGES_PER_SECOND = 240
MAX_MESSAGE_BURST = 2400
"""The rate limit on a guest. Play takes 60 a second, but a stalled network delivers many at once."""
_decoder = frame_decoder(FromGuest)


class Handshake:
    """A connection that has yet to say who it is."""

    def __init__(self, peer: socket.socket, address: str, world_id: str) -> None:
        # A browser always sends an Origin header. None is allowed, so a web page cannot connect.
        self._protocol = ServerProtocol(origins=[None], max_size=MAX_FRAME_BYTES, logger=SILENT_LOGGER)
        self._world_id = world_id
        self.link = Link(peer, self._protocol, _decoder, TokenBucket(MESSAGES_PER_SECOND, MAX_MESSAGE_BURST))
        self.address = address
        self.nonce = secrets.token_bytes(NONCE_BYTES)
        self.began = time.monotonic()

    def advance(self) -> Hello | None:
        """Read and answer what has arrived. Returns the `Hello` once it has come. Raises `LinkError`."""
        hello = None
        for event in self.link.receive(READ_BYTES):
            if isinstance(event, Request):
                self._answer(event)
            elif isinstance(event, Hello) and not hello:
                hello = event
            else:
                raise LinkError("spoke before being let in")
        if self.link.received > MAX_HANDSHAKE_BYTES:
            raise LinkError("sent too long a greeting")
        self.link.flush()
        return hello

    def _answer(self, request: Request) -> None:
        """Accept the WebSocket if the versions match, or else refuse it with a text that says why."""
        ours = game_version()
        theirs = unquote(request.path).removeprefix(URL_PATH)
        if theirs == ours:
            self._protocol.send_response(self._protocol.accept(request))
            self.link.send(Challenge(self._world_id, self.nonce))
            return
        if request.path.startswith(URL_PATH):
            text = (
                f"The host has Blockwright {ours}, and you have {one_line(theirs[:40])}. Both need the same."
            )
        else:
            text = "This is a game of Blockwright. Join it from the game's title screen."
        self._protocol.send_response(self._protocol.reject(HTTPStatus.UPGRADE_REQUIRED, text))
        raise LinkError("has another version")
