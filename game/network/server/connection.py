"""One guest's stay: what they send once they are in."""

import socket
from contextlib import suppress

import esper
import msgspec

from components import Chatted, FormAnswered, Viewer
from game.chat.console import Console
from game.network.protocol.inputs import ACTIONS, MAX_ACTION
from game.network.protocol.link import Broken, Link
from game.network.protocol.messages import Answer, Message, Piped, Say, See, Step, Taken
from game.network.protocol.payloads import opened
from game.network.protocol.tunnel import MAX_PIPES, Pipes
from game.network.server.remote import Remote
from game.process import sockets
from game.process.token_bucket import TokenBucket
from game.scripting.script import Author
from game.scripting.server import ScriptServer
from game.world_file.records import GuestRecord
from systems import World

MAX_DISTANCE = 12
MAX_SCRIPTS = 96
"""In all. Each takes two sockets, and `select` has room for only 512 on Windows."""
LINES = 1, 10
"""Of chat and commands: a second, and in a burst."""
DEAR = 20
"""What a message that makes a lot of work counts as, in plain ones."""


class Visit:
    """Call it between ticks, with the world active."""

    def __init__(
        self,
        world: World,
        record: GuestRecord,
        player: int,
        link: Link,
        console: Console,
        scripts: ScriptServer,
    ) -> None:
        self.record, self.player, self.link, self.pipes = record, player, link, Pipes(link)
        self._world, self._console, self._scripts = world, console, scripts
        self._author = Author(console.desk_of(record.name).editor, player)
        self._lines = TokenBucket(*LINES)

    def hear(self, message: Message) -> None:
        """Raises `Broken`."""
        remote, events = esper.component_for_entity(self.player, Remote), self._world.events
        match message:
            case Step(number):
                try:
                    while message.actions:
                        remote.actions.append((number, opened(message.actions.pop(0), ACTIONS, MAX_ACTION)))
                except (ValueError, RecursionError, msgspec.DecodeError) as error:
                    raise Broken(f"sent nonsense ({str(error)[:100]})") from None
                remote.steps.append(message)
            case Say(line) if self._lines.take():
                self._console.submit(self.player, line)
            case Say():
                events.emit(Chatted("You are typing too fast. Wait a moment.", warning=True, to=self.player))
            case Answer(form, answer):
                if (buttons := remote.forms.pop(form, None)) is not None and answer in (None, *buttons):
                    events.emit(FormAnswered(self.player, form, answer))
            case See(distance):
                self.link.charge(DEAR)
                esper.component_for_entity(self.player, Viewer).distance = min(distance, MAX_DISTANCE)
            case Piped(channel) if channel not in self.pipes.open:
                self._open_pipe(channel)
                self.pipes.hear(message)
            case Piped() | Taken():
                self.pipes.hear(message)
            case _:
                raise Broken("said hello twice")

    def _open_pipe(self, channel: int) -> None:
        """The far end is served as any script on this machine is, but as this guest's."""
        self.link.charge(DEAR)
        # Twice, because the guest may already have finished with some that are still closing here.
        if len(self.pipes.open) >= 2 * MAX_PIPES:
            raise Broken("ran too many scripts at once")
        with suppress(OSError):  # The system may have fewer sockets to spare.
            if len(self._scripts.connections) < MAX_SCRIPTS:
                near, far = map(sockets.prepared, socket.socketpair())
                self.pipes.add(channel, near)
                self._scripts.adopt(far, self._author)
                return
        self.pipes.refuse(channel)
        refusal = "A script was turned away: the host is running all that it can."
        self._world.events.emit(Chatted(refusal, warning=True, to=self.player))
