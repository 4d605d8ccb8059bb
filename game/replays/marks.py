"""Noting the moments that a viewer may want to find: chat, commands, deaths, and players coming and going."""

import re

from components import Chatted, Died, Joined, Left, Player
from components.ecs import components_by_type
from game.replays.changes import Mark, MarkKind
from systems import World

MAX_MARKS_PER_BATCH = 100
MAX_TEXT_LENGTH = 300
_MAY_BE_PRIVATE = re.compile(r"[/\\]|\d+\.\d+\.\d+|::")
"""A command's arguments are left out if they look like a path or an address."""


class Marks:
    """Reads the events about players. Its world must be active."""

    def __init__(self, world: World) -> None:
        self.found: list[Mark] = []
        self._chat = world.events.reader(Chatted)
        self._deaths = world.events.reader(Died)
        self._joins = world.events.reader(Joined)
        self._leaves = world.events.reader(Left)

    def collect(self, tick: int) -> None:
        if not (self._chat.queue or self._deaths.queue or self._joins.queue or self._leaves.queue):
            return
        for join in self._joins:
            self._add(tick, MarkKind.JOIN, join.player)
        for chat in self._chat:
            if chat.player is not None and chat.to is None:
                self._add(tick, MarkKind.CHAT, chat.player, chat.text)
        for death in self._deaths:
            self._add(tick, MarkKind.DEATH, death.entity)
        for leave in self._leaves:
            self._add(tick, MarkKind.LEAVE, leave.player)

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
            self.found.append(Mark(tick, kind, text[:MAX_TEXT_LENGTH].encode(errors="replace").decode()))
