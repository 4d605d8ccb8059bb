"""Noting the moments that a viewer may want to find: chat, commands, deaths, and players coming and going."""

import re
from collections import deque

from components import Chatted, Died, Joined, Left, Player
from components.ecs import components_by_type
from game.replays.changes import MAX_MARK_LENGTH, Mark, MarkKind
from systems import World

MAX_MARKS_PER_BATCH = 100
_MAY_BE_PRIVATE = re.compile(r"[/\\]|\d+\.\d+\.\d+|::")
"""A command's arguments are left out if they look like a path or an address."""


class Marks:
    """Reads the events about players. Its world must be active."""

    def __init__(self, world: World) -> None:
        self.found: list[Mark] = []
        self.unread: deque[object] = deque()
        self._readers = [world.events.reader(kind) for kind in (Chatted, Died, Joined, Left)]
        for reader in self._readers:
            reader.queue = self.unread

    def collect(self, tick: int) -> None:
        while self.unread:
            match event := self.unread.popleft():
                case Joined():
                    self._add(tick, MarkKind.JOIN, event.player)
                case Chatted(player=int(player), to=None):
                    self._add(tick, MarkKind.CHAT, player, str(event.text))
                case Died():
                    self._add(tick, MarkKind.DEATH, event.entity)
                case Left():
                    self._add(tick, MarkKind.LEAVE, event.player)

    def close(self) -> None:
        """A reader that nothing holds is sent no more events."""
        self._readers.clear()

    def add_command(self, tick: int, player: int, line: str) -> None:
        name, _, arguments = line[1:].partition(" ")
        if _MAY_BE_PRIVATE.search(name):
            return
        self._add(
            tick, MarkKind.COMMAND, player, f"/{name} ..." if _MAY_BE_PRIVATE.search(arguments) else line
        )

    def _add(self, tick: int, kind: MarkKind, entity: int, typed: str = "") -> None:
        """A server's terminal has no name."""
        player = components_by_type(entity).get(Player)
        text = ": ".join(filter(None, [player and player.name, typed]))
        if text and len(self.found) < MAX_MARKS_PER_BATCH:
            self.found.append(Mark(tick, kind, text[:MAX_MARK_LENGTH].encode(errors="replace").decode()))
