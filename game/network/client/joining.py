"""A guest's side of the handshake: connecting to a host, proving a name, and being let in or refused.

These calls block on the network, so the window runs them on a thread.
"""

import select
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from websockets.client import ClientProtocol
from websockets.http11 import Response
from websockets.uri import WebSocketURI

from components import GameError
from components.events.builtin import one_line
from game.network.client.keyring import read_keyring, write_keyring
from game.network.protocol.addresses import format_address, parse_address
from game.network.protocol.definitions import MAX_ARCHIVE_BYTES
from game.network.protocol.link import SILENT_LOGGER, URL_PATH, Link, LinkError, frame_decoder
from game.network.protocol.messages import Challenge, Disconnect, FromHost, Hello, Message, Welcome
from game.network.protocol.names import checked_name, proof_of
from game.network.protocol.version import game_version
from game.process import sockets
from game.process.token_bucket import TokenBucket
from systems.platforms.network import connection_advice

SILENCE_TIMEOUT_SECONDS = 10.0
JOIN_TIMEOUT_SECONDS = 120.0
"""For the whole handshake, which includes downloading the mods' content."""
MESSAGES_PER_SECOND = 10_000
MAX_MESSAGE_BURST = 50_000
"""The rate limit on a host, which sends at most about 4,000 a second."""
MAX_FRAME_BYTES = MAX_ARCHIVE_BYTES + (1 << 20)
"""The largest message is the mods' content, with some room for the zip's own headers."""
MAX_TYPED_CODE_LENGTH = 40
READ_BYTES = 1 << 16
"""The most that is read from the host at a time."""
_decoder = frame_decoder(FromHost)


@dataclass(slots=True, frozen=True)
class JoinRequest:
    """What a guest types in order to join."""

    address: str
    name: str
    code: str = ""


@dataclass(slots=True, frozen=True)
class JoinResult:
    """A finished handshake, from which a guest's session begins."""

    link: Link
    name: str
    welcome: Welcome
    unhandled: list[Message]
    """The messages that were read together with the welcome, and have yet to be handled."""


def check_can_join(request: JoinRequest) -> None:
    """Ask whether joining would work, without joining. Raises `GameError` with the reason if it would not."""
    _handshake(request, view_distance=1, check_only=True)


def join(request: JoinRequest, view_distance: int) -> JoinResult:
    """Join a host's world. Raises `GameError` with the reason if that fails."""
    result = _handshake(request, view_distance, check_only=False)
    if result is None:
        raise GameError("The host did not let you in.")
    return result


def _handshake(request: JoinRequest, view_distance: int, check_only: bool) -> JoinResult | None:
    """None if the host disconnects without a reason, which is how it says yes to `check_only`."""
    host, port = parse_address(request.address)
    name = checked_name(request.name)
    keyring = read_keyring()
    keyring.name = name
    keyring.address = format_address(host, port)
    # Written first, so that a secret is never given to a computer that cannot keep it.
    write_keyring(keyring)
    world_id = ""
    with ExitStack() as unless_welcomed:
        link = _connect(host, port)
        unless_welcomed.callback(link.socket.close)
        try:
            for event, later_events in _events(link):
                match event:
                    case Response(status_code=HTTPStatus.UPGRADE_REQUIRED, body=body):
                        raise GameError(one_line(bytes(body or b"").decode(errors="replace")))
                    case Challenge(world_id, nonce):
                        secret = keyring.secret(world_id, name)
                        proof = proof_of(secret, nonce) if secret else b""
                        code = request.code[:MAX_TYPED_CODE_LENGTH]
                        link.send(Hello(name, code, proof, view_distance, check_only))
                    case Disconnect(""):
                        return None
                    case Disconnect(reason):
                        raise GameError(one_line(reason))
                    case Welcome() if not check_only:
                        if event.secret:
                            _save_secret(world_id, name, event.secret)
                        unless_welcomed.pop_all()
                        return JoinResult(link, name, event, later_events)
        except LinkError as problem:
            raise GameError(one_line(f"No game was found at {keyring.address}: it {problem}.")) from None
    raise GameError(f"The game at {keyring.address} did not answer in time.")


def _save_secret(world_id: str, name: str, secret: bytes) -> None:
    """The keyring is read afresh, for another game on this computer may have written to it meanwhile."""
    keyring = read_keyring()
    keyring.set_secret(world_id, name, secret)
    write_keyring(keyring)


def _connect(host: str, port: int) -> Link:
    """Open a TCP connection, and queue the request that makes it a WebSocket."""
    try:
        peer = socket.create_connection((host, port), SILENCE_TIMEOUT_SECONDS)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        advice = connection_advice(error)
        raise GameError(f"{format_address(host, port)} cannot be reached: {cause}. {advice}") from None
    path = URL_PATH + quote(game_version())
    uri = WebSocketURI(secure=False, host=host.encode("idna").decode(), port=port, path=path, query="")
    protocol = ClientProtocol(uri, max_size=MAX_FRAME_BYTES, logger=SILENT_LOGGER)
    protocol.send_request(protocol.connect())
    rate_limit = TokenBucket(MESSAGES_PER_SECOND, MAX_MESSAGE_BURST)
    return Link(sockets.configured(peer), protocol, _decoder, rate_limit)


def _events(link: Link) -> Iterator[tuple[Any, list[Any]]]:
    """Each response or message, with those that came after it in the same read. It ends on a timeout."""
    deadline = time.monotonic() + JOIN_TIMEOUT_SECONDS
    while time.monotonic() < deadline:
        link.flush()
        readable, _, _ = select.select([link.socket], [], [], SILENCE_TIMEOUT_SECONDS)
        if not readable:
            return
        events: list[Any] = []
        problem = None
        try:
            events.extend(link.receive(READ_BYTES))
        except LinkError as error:
            problem = error
        # A refusal comes just before the link breaks, and says more, so the error waits until last.
        for index, event in enumerate(events):
            yield event, events[index + 1 :]
        if problem:
            raise problem
