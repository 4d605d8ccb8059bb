"""Reading the chat as one player sees it: public messages, and private ones addressed to them."""

from collections.abc import Iterator

import esper

from components import Chatted, Events, Player
from game.process.logs import log


class ChatReader:
    """Yields one player's unread `Chatted` events, and logs the warnings. Iterate with the world active."""

    def __init__(self, events: Events, player: int) -> None:
        self._chat = events.reader(Chatted)
        self._player = player

    def __iter__(self) -> Iterator[Chatted]:
        for message in self._chat:
            if message.to in (None, self._player):
                if message.warning:
                    log.warning(message.text)
                yield with_speaker_name(message)


def with_speaker_name(message: Chatted) -> Chatted:
    """The message with "Name: " before its text if a player wrote it, and otherwise unchanged."""
    if message.player is None or not esper.entity_exists(message.player):
        return message
    speaker = esper.try_component(message.player, Player)
    if speaker is None:
        return message
    return Chatted(f"{speaker.name}: {message.text}", None, message.warning, message.to)
