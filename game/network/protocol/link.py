"""One connection: messages in WebSocket frames, with a bound on everything that the other end controls."""

import logging
import socket
import time
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import Protocol, State

from components import GameError
from game.network.protocol.messages import Message
from game.process import sockets
from game.process.token_bucket import TokenBucket

PATH = "/blockwright/"
"""Of the WebSocket. The game's release follows it."""
PING_SECONDS, SILENCE_SECONDS = 2.0, 30.0
QUIET = logging.Logger("websockets", logging.CRITICAL)
"""The library's own log, which would otherwise print a traceback for a stranger's nonsense."""
BUNDLE_BYTES, MAX_BUNDLED = 1 << 14, 64
"""A frame holds a list of messages. A larger one has a frame to itself."""
packed = msgspec.msgpack.Encoder().encode


class Broken(GameError):
    """A link can be used no more. The text says why, of the other end: `sent nonsense`."""


def decoder_of(messages: Any) -> msgspec.msgpack.Decoder[Any]:
    """For the frames of one who may send these kinds of message."""
    return msgspec.msgpack.Decoder(Annotated[list[messages], Meta(min_length=1, max_length=MAX_BUNDLED)])


class Link:
    """It never blocks, and sends nothing until `flush`. `allowance` limits the other end's messages."""

    def __init__(
        self,
        peer: socket.socket,
        protocol: Protocol,
        decoder: msgspec.msgpack.Decoder[Any],
        allowance: TokenBucket,
    ) -> None:
        self.socket, self.protocol, self.allowance = peer, protocol, allowance
        self.unsent = bytearray()
        self.received = 0
        """Bytes, in all."""
        self._decode = decoder.decode
        self._bundle: list[Raw] = []
        self._bundled = 0
        self._last_ping = self._last_pong = time.monotonic()

    def send(self, message: Message) -> None:
        self.send_packed(packed(message))

    def send_packed(self, data: bytes) -> None:
        if self._bundled + len(data) > BUNDLE_BYTES or len(self._bundle) == MAX_BUNDLED:
            self._seal()
        self._bundle.append(Raw(data))
        self._bundled += len(data)

    def flush(self) -> None:
        self._seal()
        self.unsent += b"".join(self.protocol.data_to_send())
        sockets.send(self.socket, self.unsent)

    def receive(self, most: int) -> Iterator[Message | Request | Response]:
        """What the next `most` bytes complete. Raises `Broken`."""
        if (data := sockets.receive(self.socket, most)) is None:
            return
        self.received += len(data)
        self.protocol.receive_data(data)
        for event in self.protocol.events_received():
            if not isinstance(event, Frame):
                yield event
            elif event.opcode is Opcode.BINARY and event.fin:
                self.charge(len(messages := self._decoded(event.data)))
                yield from messages
            elif event.opcode in (Opcode.PING, Opcode.PONG):
                self.charge(1)
                if event.opcode is Opcode.PONG:
                    self._last_pong = time.monotonic()
            elif event.opcode is Opcode.CLOSE:
                raise Broken("left")
            else:
                raise Broken("sent a kind of frame that this game does not use")
        if problem := self.protocol.parser_exc or self.protocol.handshake_exc:
            raise Broken(f"sent nonsense ({str(problem)[:100]})")
        if not data:
            raise Broken("hung up")

    def charge(self, messages: int) -> None:
        """Raises `Broken` once the other end has used up its allowance."""
        if not self.allowance.take(messages):
            raise Broken("sent too much at once")

    def keep_alive(self) -> None:
        """Raises `Broken` if pings have gone unanswered, as they do if the other end is not reading."""
        now = time.monotonic()
        if now - self._last_ping > PING_SECONDS and self.protocol.state is State.OPEN:
            # If it is this end that has stood still, the other has had no chance to answer.
            self._last_pong += max(now - self._last_ping - 2 * PING_SECONDS, 0)
            self._last_ping = now
            self.protocol.send_ping(b"")
            self.flush()
        if now - self._last_pong > SILENCE_SECONDS:
            raise Broken("stopped answering")

    def part(self) -> None:
        """Say that nothing more will be sent."""
        self._seal()
        if self.protocol.state is State.OPEN:
            self.protocol.send_close()
        self.flush()

    def _seal(self) -> None:
        if self._bundle and self.protocol.state is State.OPEN:
            self.protocol.send_binary(packed(self._bundle))
        self._bundle, self._bundled = [], 0

    def _decoded(self, data: Any) -> list[Message]:
        try:
            messages: list[Message] = self._decode(data)
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise Broken(f"sent nonsense ({str(error)[:100]})") from None
        return messages
