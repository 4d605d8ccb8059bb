"""Getting in. This part waits for the network, so the window runs it on a thread."""

import select
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from websockets.client import ClientProtocol
from websockets.http11 import Response
from websockets.uri import WebSocketURI

from components import GameError
from components.events.builtin import one_line
from game.network.client.keyring import read_keyring, write_keyring
from game.network.protocol.addresses import parse_address, written
from game.network.protocol.definitions import MAX_ARCHIVE, release
from game.network.protocol.link import PATH, QUIET, Broken, Link, decoder_of
from game.network.protocol.messages import Farewell, FromHost, Greeting, Hello, Message, Welcome
from game.network.protocol.names import checked_name, proof_of
from game.process import sockets
from game.process.token_bucket import TokenBucket
from systems.platforms.network import connection_advice

PATIENCE, LONGEST = 10.0, 120.0
"""Seconds: with nothing heard, and in all."""
MESSAGES = 10_000, 50_000
"""A second, and in a burst. A host sends at most about 4,000 a second."""
READ_SIZE = 1 << 16
_decoder = decoder_of(FromHost)


@dataclass(slots=True, frozen=True)
class Invitation:
    """What a guest types."""

    address: str
    name: str
    code: str = ""


@dataclass(slots=True, frozen=True)
class Admission:
    link: Link
    name: str
    welcome: Welcome
    early: list[Message]
    """What came right behind the welcome."""


def knock(invitation: Invitation) -> None:
    """Raises `GameError` if joining would be refused."""
    _introduce(invitation, 1, knocking=True)


def join(invitation: Invitation, distance: int) -> Admission:
    """Raises `GameError` with the reason."""
    if (admission := _introduce(invitation, distance, knocking=False)) is None:
        raise GameError("The host did not let you in.")
    return admission


def _introduce(invitation: Invitation, distance: int, knocking: bool) -> Admission | None:
    host, port = parse_address(invitation.address)
    name, keyring = checked_name(invitation.name), read_keyring()
    # Written first, so that a secret is never given to a computer that cannot keep it.
    keyring.name, keyring.address = name, written(host, port)
    write_keyring(keyring)
    with ExitStack() as failing:
        link, world = _connect(host, port), ""
        failing.callback(link.socket.close)
        try:
            for event, *rest in _events(link):
                match event:
                    case Response(status_code=426, body=body):
                        raise GameError(one_line(bytes(body or b"").decode(errors="replace")))
                    case Greeting(world, nonce):
                        proof = proof_of(secret, nonce) if (secret := keyring.secret(world, name)) else b""
                        link.send(Hello(name, invitation.code[:40], proof, distance, knocking))
                    case Farewell(""):
                        return None
                    case Farewell(reason):
                        raise GameError(one_line(reason))
                    case Welcome(secret=secret) if not knocking:
                        if secret:
                            (keyring := read_keyring()).keep(world, name, secret)
                            write_keyring(keyring)
                        failing.pop_all()
                        return Admission(link, name, event, rest)
        except Broken as problem:
            raise GameError(one_line(f"No game was found at {keyring.address}: it {problem}.")) from None
    raise GameError(f"The game at {keyring.address} did not answer in time.")


def _connect(host: str, port: int) -> Link:
    try:
        peer = socket.create_connection((host, port), PATIENCE)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        advice = connection_advice(error)
        raise GameError(f"{written(host, port)} cannot be reached: {cause}. {advice}") from None
    uri = WebSocketURI(False, host.encode("idna").decode(), port, PATH + quote(release()), "")
    protocol = ClientProtocol(uri, max_size=MAX_ARCHIVE + (1 << 20), logger=QUIET)
    protocol.send_request(protocol.connect())
    return Link(sockets.prepared(peer), protocol, _decoder, TokenBucket(*MESSAGES))


def _events(link: Link) -> Iterator[list[Any]]:
    """Each event, with those that came behind it in the same read. It ends when time runs out."""
    deadline = time.monotonic() + LONGEST
    while time.monotonic() < deadline:
        link.flush()
        if not select.select([link.socket], [], [], PATIENCE)[0]:
            return
        events: list[Any] = []
        problem = None
        try:
            events.extend(link.receive(READ_SIZE))
        except Broken as error:
            problem = error
        # A refusal comes just before the link breaks, and says more.
        yield from (events[index:] for index in range(len(events)))
        if problem:
            raise problem
