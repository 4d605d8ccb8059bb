"""Keeping track of the messages that would still be on a player's screen, for a screenshot."""

from collections import deque
from typing import Any

from components import Chatted, Form, FormAnswered, Notice
from components.events.queues import Reader
from systems import World

SECONDS_SHOWN = {Chatted: 10.0, Notice: 4.0}
MAX_KEPT = 256
Messages = tuple[tuple[tuple[float, object], ...], tuple[Form, ...]]


class RecentMessages:
    """Chat and notices for as long as the window shows them, and forms until they are answered."""

    def __init__(self, world: World) -> None:
        self._clock = world.clock
        self._texts: list[tuple[Reader[Any], float]] = [
            (world.events.reader(kind), seconds) for kind, seconds in SECONDS_SHOWN.items()
        ]
        self._new_forms = world.events.reader(Form)
        self._answers = world.events.reader(FormAnswered)
        self._timed: deque[tuple[float, object]] = deque(maxlen=MAX_KEPT)
        """Each text, after the time at which it goes."""
        self._forms: dict[tuple[int, str], Form] = {}

    def collect(self) -> None:
        """Call it on each tick."""
        for reader, seconds in self._texts:
            self._timed.extend((self._clock.seconds + seconds, text) for text in reader)
        for answer in self._answers:
            self._forms.pop((answer.player, answer.name), None)
        self._forms |= {(form.player, form.name): form for form in self._new_forms}

    def history(self) -> Messages:
        self.collect()
        return tuple(self._timed), tuple(self._forms.values())

    def restore(self, history: Messages) -> None:
        self.collect()
        timed, forms = history
        self._timed = deque(timed, maxlen=MAX_KEPT)
        self._forms = {(form.player, form.name): form for form in forms}

    def showing(self) -> list[object]:
        self.collect()
        return [
            *(text for expiry, text in self._timed if expiry > self._clock.seconds),
            *self._forms.values(),
        ]
