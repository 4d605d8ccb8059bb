"""The connection of a guest who has joined: what the host does with each message that they send."""

import socket
from contextlib import suppress

import esper
import msgspec

from components import Chatted, FormAnswered, Phrase, Viewer
from components.land import FarView
from game.chat.console import Console
from game.network.protocol.inputs import ALLOWED_ACTIONS, MAX_ACTION_BYTES
from game.network.protocol.link import Link, LinkError
from game.network.protocol.messages import (
    ChatLine,
    FormAnswer,
    Message,
    SetHorizon,
    SetViewDistance,
    Step,
    TunnelAck,
    TunnelData,
)
from game.network.protocol.payloads import decode_payload
from game.network.protocol.tunnel import MAX_CHANNELS, Tunnel
from game.network.server.remote import Remote
from game.process import sockets
from game.process.token_bucket import TokenBucket
from game.scripting.script import ScriptOwner
from game.scripting.server import ScriptServer
from game.world_file.records import GuestRecord
from systems import World

MAX_GUEST_VIEW_DISTANCE = 12
"""Columns."""
MAX_SCRIPTS = 96
"""For all guests together. Each takes two sockets, and `select` has room for only 512 on Windows."""
LINES_PER_SECOND = 1
MAX_LINE_BURST = 10
"""The rate limit on a guest's chat and commands."""
EXPENSIVE_MESSAGE_COST = 20
"""A message that makes a lot of work counts as this many against the link's rate limit."""


class GuestConnection:
    """One guest's link, player and scripts. Call it between ticks, with the world active."""

    def __init__(
        self,
        world: World,
        record: GuestRecord,
        player: int,
        link: Link,
        console: Console,
        scripts: ScriptServer,
    ) -> None:
        self.record = record
        self.player = player
        self.link = link
        self.tunnel = Tunnel(link)
        self._world = world
        self._console = console
        self._scripts = scripts
        self._author = ScriptOwner(console.guest_session(record.name).editor, player)
        self._line_limit = TokenBucket(LINES_PER_SECOND, MAX_LINE_BURST)

    def handle(self, message: Message) -> None:
        """Act on a message, or queue it for the next tick. Raises `LinkError` if it breaks the protocol."""
        remote = esper.component_for_entity(self.player, Remote)
        events = self._world.events
        match message:
            case Step():
                remote.steps.append((message, _action_of(message)))
            case ChatLine(line) if self._line_limit.take():
                self._console.submit(self.player, line)
            case ChatLine():
                events.emit(
                    Chatted(Phrase("You are typing too fast. Wait a moment."), warning=True, to=self.player)
                )
            case FormAnswer(form, answer):
                buttons = remote.forms.pop(form, None)
                if buttons is not None and answer in (None, *buttons):
                    events.emit(FormAnswered(self.player, form, answer))
            case SetViewDistance(distance):
                self.link.charge(EXPENSIVE_MESSAGE_COST)
                if boundary := self._world.blocks.boundary:
                    boundary.watch_entity(self.player, Viewer)
                viewer = esper.component_for_entity(self.player, Viewer)
                viewer.distance = min(distance, MAX_GUEST_VIEW_DISTANCE)
            case SetHorizon(reach, fine):
                self.link.charge(EXPENSIVE_MESSAGE_COST)
                view = esper.component_for_entity(self.player, FarView)
                view.reach, view.fine = reach, fine
            case TunnelData(channel) if channel not in self.tunnel.open:
                self._open_channel(channel)
                self.tunnel.handle(message)
            case TunnelData() | TunnelAck():
                self.tunnel.handle(message)
            case _:
                raise LinkError(Phrase("it said hello twice"))

    def _open_channel(self, channel: int) -> None:
        """Join a new script's channel to a socket pair, whose far end is served as this guest's script."""
        self.link.charge(EXPENSIVE_MESSAGE_COST)
        # Twice the limit, because the guest may already have finished with some that are still closing here.
        if len(self.tunnel.open) >= 2 * MAX_CHANNELS:
            raise LinkError(Phrase("it ran too many scripts at once"))
        with suppress(OSError):  # The operating system may have fewer sockets to spare.
            if len(self._scripts.connections) < MAX_SCRIPTS:
                near, far = map(sockets.configured, socket.socketpair())
                self.tunnel.add(channel, near)
                self._scripts.adopt(far, self._author)
                return
        self.tunnel.refuse(channel)
        refusal = Phrase("A script was turned away: the host is running all that it can.")
        self._world.events.emit(Chatted(refusal, warning=True, to=self.player))


def _action_of(step: Step) -> object | None:
    try:
        return decode_payload(step.action, ALLOWED_ACTIONS, MAX_ACTION_BYTES) if step.action else None
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise LinkError(Phrase("it sent nonsense ({detail})", detail=str(error)[:100])) from None
