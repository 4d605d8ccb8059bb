"""Passing on what is said, heard and shown."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import esper
from pyglm import glm

from components import CameraSet, Chatted, Form, Notice, Position, Sound
from components.events import MAX_CHAT
from components.overlay import HudElement, Label, Line, Particles
from game.chat import signed
from game.network.host.remote import Remote
from game.network.messages import News, Parcel, Shown, parcel
from game.saves.packing import UNPACKABLE
from systems import System
from systems.audio import SILENT_BEYOND

SIGHT = 48.0
MOST_WORDS, MOST_EFFECTS, MOST_SHOWN, MOST_FORMS = 16, 8, 96, 16
"""The first two are for each tick. Whoever talks without end must not fill the others' links."""


class NewsFeedSystem(System):
    """Reads `Chatted`, `Notice`, `Form`, `CameraSet`, `Sound` and `world.show`. Sends `News` and `Shown`."""

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.chat, self.notices, self.sounds = reader(Chatted), reader(Notice), reader(Sound)
        self.forms, self.cameras = reader(Form), reader(CameraSet)
        self.bursts: dict[int, Particles] = {}
        """Those that have been sent and still show, by `id`."""

    def process(self, dt: float) -> None:
        shown, before = self.world.show.shown(), self.bursts
        self.bursts = {id(thing): thing for thing in shown if isinstance(thing, Particles)}
        lasting = [thing for thing in shown if isinstance(thing, Line | Label | HudElement)]
        effects: list[Any] = [*self.sounds, *(each for key, each in self.bursts.items() if key not in before)]
        said: list[Any] = [*map(signed, self.chat), *self.notices]
        # A warning that is for nobody in particular is about the host's own files and mods.
        words = [(each.to, each) for each in said if each.to is not None or not each.warning]
        words += [(form.player, form) for form in self.forms] + [(each.to, each) for each in self.cameras]
        for player, (remote, position) in esper.get_components(Remote, Position):
            at = position.value
            news = [each for to, each in words if to in (None, player)][-MOST_WORDS:]
            for form in news:
                if isinstance(form, Form) and len(remote.forms) < MOST_FORMS:
                    remote.forms[form.name] = list(form.buttons)
            news += [each for each in effects if _reaches(each, player, at)][:MOST_EFFECTS]
            if news:
                remote.link.send(News(_parcels(news)))
            if remote.due(self.world.clock.ticks):
                remote.tell(
                    Shown(_parcels([each for each in lasting if _reaches(each, player, at)][:MOST_SHOWN]))
                )
            remote.link.flush()


def _reaches(thing: Any, player: int, at: glm.dvec3) -> bool:
    if (to := getattr(thing, "to", None)) is not None:
        return bool(to == player)
    match thing:
        case Sound(at=place, volume=volume):
            return place is None or glm.distance(place, at) < SILENT_BEYOND * max(volume, 1)
        case Particles(at=place) | Label(at=place):
            return glm.distance(place, at) < SIGHT
        case Line(start, end):
            return glm.distance(start, at) < SIGHT + glm.distance(start, end)
    return True


def _parcels(things: list[Any]) -> list[Parcel]:
    parcels = []
    for thing in things:
        with suppress(*UNPACKABLE):  # A mod made it by hand, and wrongly.
            parcels.append(
                parcel(replace(thing, text=thing.text[:MAX_CHAT]) if type(thing) is Notice else thing)
            )
    return parcels
