"""What is said, heard and shown in the host's world."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from components import CameraSet, Chatted, Form, FormAnswered, Notice, Sound
from components.events.builtin import one_line
from components.overlay import HudElement, Label, Line, Particles
from game.network.client.replica import Host, Mirror
from game.network.protocol.messages import Answer, News, Parcel, Shown
from game.network.protocol.payloads import by_name, opened

HAPPENINGS = by_name([Chatted, Notice, Form, CameraSet, Sound, Particles])
DISPLAYS = by_name([Line, Label, HudElement])
MAX_PARCEL, MAX_FORMS, LONGEST_BURST = 1 << 15, 16, 30.0


class NewsSystem(Mirror):
    """Reads `News` and `Shown`, and emits or shows what is in them. Sends each `FormAnswered` back.

    Mods make these things, so one that is wrong is only left out.
    """

    def __init__(self, host: Host) -> None:
        reader = self.world.events.reader
        self.host, self.news = host, reader(News)
        self.updates, self.answers = reader(Shown), reader(FormAnswered)
        self.shown: list[Any] = []
        self.forms = 0
        """How many wait for an answer."""

    def follow(self, dt: float) -> None:
        for answer in self.answers:
            self.forms -= 1
            self.host.link.send(Answer(answer.name[:200], answer.answer and answer.answer[:1000]))
        for update in self.updates:
            self.shown = _contents(update.parcels, DISPLAYS)
        happenings = [each for news in self.news for each in _contents(news.parcels, HAPPENINGS)]
        for thing in happenings + self.shown:
            with suppress(ValueError):
                self._present(thing)

    def _present(self, thing: Any) -> None:
        show, emit, player = self.world.show, self.world.events.emit, self.host.player
        match thing:
            case Chatted(text, _, warning):
                emit(Chatted(text, warning=warning))
            case Notice(text, warning):
                emit(Notice(one_line(text), warning))
            case Form() if self.forms < MAX_FORMS:
                self.forms += 1
                emit(replace(thing, player=player))
            case CameraSet() | Sound():
                emit(replace(thing, to=player))
            case Particles(at, color, count, speed, _, seconds, size, weight, like):
                seconds = min(LONGEST_BURST, seconds)
                show.particles(at, _hex(color), count, speed, seconds, size=size, weight=weight, like=like)
            case Line(start, end, color, width):
                show.line(start, end, _hex(color), width)
            case Label(at, text, color):
                show.label(at, one_line(text), _hex(color))
            case HudElement(text, bar, color, corner):
                show.hud(one_line(text), bar, _hex(color), corner)


def _contents(parcels: list[Parcel], kinds: dict[str, type]) -> list[Any]:
    things = []
    for parcel in parcels:
        with suppress(ValueError, TypeError, RecursionError, msgspec.DecodeError):
            things.append(opened(parcel, kinds, MAX_PARCEL))
    return things


def _hex(color: tuple[int, int, int]) -> str:
    return f"#{bytes(color).hex()}"
