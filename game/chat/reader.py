"""What one person is told."""

from collections.abc import Iterator

import esper

from components import Chatted, Events, Player
from game.process.logs import log


class ChatReader:
    """The chat that is meant for one player. Iterate with the world active."""

    def __init__(self, events: Events, player: int) -> None:
        self._chat, self._player = events.reader(Chatted), player

    def __iter__(self) -> Iterator[Chatted]:
        for said in self._chat:
            if said.to in (None, self._player):
                if said.warning:
                    log.warning(said.text)
                yield signed(said)


def signed(said: Chatted) -> Chatted:
    """With its speaker's name in its text."""
    known = said.player is not None and esper.entity_exists(said.player)
    speaker = esper.try_component(said.player or 0, Player) if known else None
    return Chatted(f"{speaker.name}: {said.text}", None, said.warning, said.to) if speaker else said
