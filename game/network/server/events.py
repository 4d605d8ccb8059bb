"""Passing on what is said, heard and shown."""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import esper
from pyglm import glm

from components import CameraSet, Chatted, Form, Notice, Position, Sound, Swung
from components.events.builtin import MAX_CHAT
from components.overlay import HudElement, Label, Line, Particles
from game.chat.reader import signed
from game.network.protocol.messages import SLOWEST, News, Parcel, Shown
from game.network.protocol.payloads import parcel
from game.network.protocol.send_rate import snapshot_ticks
from game.network.server.remote import Remote
from game.world_file.packing import UNPACKABLE
from systems import System
from systems.view.audio import SILENT_BEYOND

SIGHT = 48.0
MAX_WORDS, MAX_EFFECTS, MAX_SHOWN, MAX_FORMS = 16, 24, 96, 16
"""The first two are for each message. Whoever talks without end must not fill the others' links."""


class NewsFeedSystem(System):
    """Reads `Chatted`, `Notice`, `Form`, `CameraSet`, `Sound` and `world.show`. Sends `News` and `Shown`."""

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.chat, self.notices, self.sounds = reader(Chatted), reader(Notice), reader(Sound)
        self.forms, self.cameras = reader(Form), reader(CameraSet)
        self.swings = reader(Swung)
        self.effects: deque[list[Any]] = deque(maxlen=2 * SLOWEST)
        """For each of the last ticks, the newest first."""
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
        self.effects.appendleft(effects)
        guests, ticks = esper.get_components(Remote, Position), self.world.clock.ticks
        pace, busy = snapshot_ticks(len(guests)), {swing.entity for swing in self.swings}
        for player, (remote, position) in guests:
            # Whoever has just placed or broken a block should see it without waiting for their turn.
            if not ((due := remote.due(ticks, pace)) or words or player in busy):
                continue
            at = position.value
            news = [each for to, each in words if to in (None, player)][-MAX_WORDS:]
            for form in news:
                if isinstance(form, Form) and len(remote.forms) < MAX_FORMS:
                    remote.forms[form.name] = list(form.buttons)
            if due:
                # Sounds and particles wait for each guest's turn, and so share a packet with their snapshot.
                recent = chain.from_iterable(islice(self.effects, max(ticks - remote.last_news, 0)))
                news += [each for each in recent if _reaches(each, player, at)][:MAX_EFFECTS]
                remote.last_news = ticks
                visible = [each for each in lasting if _reaches(each, player, at)]
                remote.tell(Shown(_parcels(visible[:MAX_SHOWN])))
            if news:
                remote.link.send(News(_parcels(news)))
            remote.link.flush()


def _reaches(thing: Any, player: int, at: glm.dvec3) -> bool:
    kind = type(thing)
    if kind is not Particles and thing.to is not None:
        return bool(thing.to == player)
    if kind is Line:
        return glm.distance(thing.start, at) < SIGHT + glm.distance(thing.start, thing.end)
    reach = SILENT_BEYOND * max(thing.volume, 1) if kind is Sound else SIGHT
    return kind is HudElement or thing.at is None or glm.distance(thing.at, at) < reach


def _parcels(things: list[Any]) -> list[Parcel]:
    parcels = []
    for thing in things:
        with suppress(*UNPACKABLE):  # A mod made it by hand, and wrongly.
            parcels.append(
                parcel(replace(thing, text=thing.text[:MAX_CHAT]) if type(thing) is Notice else thing)
            )
    return parcels
