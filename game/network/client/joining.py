"""A guest's side of the handshake: connecting to a host, proving a name, and being let in or refused.

These calls block on the network, so the window runs them on a thread.
"""

import select
import socket
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote

from websockets.client import ClientProtocol
from websockets.http11 import Response
from websockets.uri import WebSocketURI

from components import GameError, Phrase
from components.events.builtin import one_line
from game.network.client.downloads import Download
from game.network.client.keyring import read_keyring, write_keyring
from game.network.client.request import JoinRequest
from game.network.protocol.addresses import format_address, parse_address
from game.network.protocol.definitions import MAX_INDEX_BYTES
from game.network.protocol.link import SILENT_LOGGER, URL_PATH, Link, LinkError, frame_decoder
from game.network.protocol.messages import (
    FILES_PART_BYTES,
    MAX_FILES_BYTES,
    Admission,
    Challenge,
    Disconnect,
    FetchFiles,
    FilesPart,
    FromHost,
    Hello,
    Message,
    Ready,
    Welcome,
)
from game.network.protocol.names import checked_name, proof_of
from game.network.protocol.phrases import decode_text
from game.network.protocol.version import game_version
from game.process import sockets
from game.process.token_bucket import TokenBucket
from systems.platforms.network import connection_advice

M = TypeVar("M", bound=Message)
Progress = Callable[[int, int], object]
"""Is told how many bytes of the mods' files have arrived, out of how many. It may raise, to stop joining."""
SILENCE_TIMEOUT_SECONDS = 10.0
MESSAGE_TIMEOUT_SECONDS = 120.0
"""For one message, however steadily its bytes come."""
PARTS_IN_FLIGHT = 8
"""So many are asked for at once, so that the link is not idle for a round trip after each."""
MESSAGES_PER_SECOND = 10_000
MAX_MESSAGE_BURST = 50_000
"""The rate limit on a host, which sends at most about 4,000 a second."""
MAX_FRAME_BYTES = MAX_FILES_BYTES + MAX_INDEX_BYTES
"""The largest message is the mods' content, after a reload."""
MAX_TYPED_CODE_LENGTH = 40
READ_BYTES = 1 << 16
"""The most that is read from the host at a time."""
_decoder = frame_decoder(FromHost)


class Unreachable(GameError):
    """Joining has failed for a reason that may pass, such as a poor link."""


class _Refused(GameError):
    """The host has said no. With no text, it would have said yes to a guest who only asked."""


@dataclass(slots=True, frozen=True)
class JoinResult:
    """A finished handshake, from which a guest's session begins."""

    request: JoinRequest
    link: Link
    name: str
    welcome: Welcome
    files: bytes
    unhandled: list[Message]
    """The messages that were read together with the welcome, and have yet to be handled."""


def check_can_join(request: JoinRequest) -> None:
    """Ask whether joining would work, without joining. Raises `GameError` with the reason if it would not."""
    with closing(_Handshake(request)) as handshake:
        try:
            handshake.say_hello(view_distance=1, check_only=True)
        except _Refused as refusal:
            if str(refusal):
                raise


def join(request: JoinRequest, view_distance: int, progress: Progress = lambda *_: None) -> JoinResult:
    """Join a host's world. Raises `GameError` with the reason if that fails."""
    with ExitStack() as unless_welcomed:
        handshake = unless_welcomed.enter_context(closing(_Handshake(request)))
        admission = handshake.say_hello(view_distance, check_only=False)
        files = handshake.fetch_files(admission, progress)
        handshake.link.send(Ready())
        welcome = handshake.expect(Welcome)
        unless_welcomed.pop_all()
    return JoinResult(request, handshake.link, handshake.name, welcome, files, list(handshake.unread))


class _Handshake:
    """A new connection to a host, whose messages are awaited one at a time."""

    def __init__(self, request: JoinRequest) -> None:
        host, port = parse_address(request.address)
        self.name = checked_name(request.name)
        self._code = request.code[:MAX_TYPED_CODE_LENGTH]
        self._keyring = read_keyring()
        self._keyring.name = self.name
        self._keyring.address = format_address(host, port)
        write_keyring(self._keyring)
        self.link = _connect(host, port)
        self.unread: deque[Any] = deque()
        self._problem: LinkError | None = None

    def say_hello(self, view_distance: int, check_only: bool) -> Admission:
        challenge = self.expect(Challenge)
        secrets = self._keyring.secrets_of(challenge.world, self.name)
        proofs = [proof_of(secret, challenge.nonce) for secret in secrets]
        self.link.send(Hello(self.name, self._code, proofs, view_distance, check_only))
        admission = self.expect(Admission)
        if admission.secret:
            _save_secret(challenge.world, self.name, admission.secret)
        return admission

    def fetch_files(self, admission: Admission, progress: Progress) -> bytes:
        download = Download(admission.files_hash, admission.files_bytes)
        for _ in range(2):  # What was kept from before may be damaged.
            offsets = deque(range(len(download.data), download.size, FILES_PART_BYTES))
            in_flight = 0
            while offsets or in_flight:
                progress(len(download.data), download.size)
                while offsets and in_flight < PARTS_IN_FLIGHT:
                    self.link.send(FetchFiles(offsets.popleft()))
                    in_flight += 1
                download.add(self.expect(FilesPart).data)
                in_flight -= 1
            if download.is_intact():
                return bytes(download.data)
            download.discard()
        raise GameError(Phrase("The host's mods arrived damaged."))

    def expect(self, kind: type[M]) -> M:
        """Wait for the next message, which must be of this kind."""
        while True:
            match self._next_event():
                case Response(status_code=HTTPStatus.UPGRADE_REQUIRED, body=body):
                    raise GameError(one_line(bytes(body or b"").decode(errors="replace")))
                case Response():
                    continue
                case Disconnect(reason, try_again):
                    raise (Unreachable if try_again else _Refused)(one_line(decode_text(reason)))
                case message if isinstance(message, kind):
                    return message
                case _:
                    raise GameError(
                        Phrase("The game at {address} answered out of turn.", address=self._keyring.address)
                    )

    def close(self) -> None:
        self.link.socket.close()

    def _next_event(self) -> Any:
        address = self._keyring.address
        deadline = time.monotonic() + MESSAGE_TIMEOUT_SECONDS
        while not self.unread:
            # A refusal comes just before the link breaks, and says more, so the error waits until last.
            if self._problem:
                raise Unreachable(
                    one_line(
                        Phrase("Joining {address} failed: {problem}.", address=address, problem=self._problem)
                    )
                )
            self.link.flush()
            writers = [self.link.socket] if self.link.unsent else []
            readable, writable, _ = select.select([self.link.socket], writers, [], SILENCE_TIMEOUT_SECONDS)
            if not (readable or writable) or time.monotonic() > deadline:
                raise Unreachable(Phrase("The game at {address} did not answer in time.", address=address))
            try:
                self.unread.extend(self.link.receive(READ_BYTES))
            except LinkError as error:
                self._problem = error
        return self.unread.popleft()


def _save_secret(world_id: str, name: str, secret: bytes) -> None:
    """The keyring is read afresh, for another game on this computer may have written to it meanwhile."""
    keyring = read_keyring()
    keyring.add_secret(world_id, name, secret)
    write_keyring(keyring)


def _connect(host: str, port: int) -> Link:
    """Open a TCP connection, and queue the request that makes it a WebSocket."""
    try:
        peer = socket.create_connection((host, port), SILENCE_TIMEOUT_SECONDS)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        advice = connection_advice(error)
        raise Unreachable(
            Phrase(
                "{address} cannot be reached: {cause}. {advice}",
                address=format_address(host, port),
                cause=cause,
                advice=advice,
            )
        ) from None
    path = URL_PATH + quote(game_version())
    uri = WebSocketURI(secure=False, host=host.encode("idna").decode(), port=port, path=path, query="")
    protocol = ClientProtocol(uri, max_size=MAX_FRAME_BYTES, logger=SILENT_LOGGER)
    protocol.send_request(protocol.connect())
    rate_limit = TokenBucket(MESSAGES_PER_SECOND, MAX_MESSAGE_BURST)
    return Link(sockets.configured(peer), protocol, _decoder, rate_limit)
