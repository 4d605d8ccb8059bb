"""A host and its guests in one process, on loopback, with time that passes only as they tick."""

import math
import socket
from collections import deque
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from itertools import chain, repeat
from types import SimpleNamespace

import esper
import pytest

from components import Chatted, GameError, Intent, Position, Rules
from components.rules import TICK
from game.modding.discovery import ModChoice
from game.network.client import joining
from game.network.client.joining import join
from game.network.client.request import Disconnected, JoinRequest
from game.network.protocol import link
from game.network.server import authentication, handshake, listener
from game.process import sockets, token_bucket
from game.saves.saved_world import SavedWorld
from game.sessions.local import LocalSession
from game.sessions.remote import RemoteSession
from game.world_file.file import WorldFile
from game.world_file.records import Header
from systems import Phase, give, teleport


class Stream:
    """One direction of one connection through a relay."""

    def __init__(self, source, target):
        self.source, self.target = source, target
        self.delayed, self.unsent = deque(), bytearray()


class Relay:
    """A TCP proxy that stands in for a poor link. It delays, stalls, throttles and cuts.

    `delay` is half of the round trip. `cut_after` cuts the link once, when the host has sent so many bytes.
    """

    def __init__(self, port, clock, delay):
        self.host_port, self.clock, self.delay = port, clock, delay
        self.listener, self.streams = sockets.listen(sockets.LOOPBACK, 0, "a relay"), []
        self.port = self.listener.getsockname()[1]
        self.stalled, self.bits_per_second, self.cut_after, self.downloaded = False, math.inf, math.inf, 0

    def pump(self):
        if near := sockets.accept(self.listener):
            far = sockets.configured(socket.create_connection((sockets.LOOPBACK, self.host_port)))
            self.streams += [Stream(near[0], far), Stream(far, near[0])]
        for number, stream in enumerate([] if self.stalled else self.streams):
            if data := sockets.receive(stream.source, int(min(self.bits_per_second / 8 * TICK, 1 << 20))):
                stream.delayed.append((self.clock.now + self.delay, data))
                self.downloaded += len(data) * (number % 2)
            if self.downloaded > self.cut_after:
                self.cut()
                return
            while stream.delayed and stream.delayed[0][0] <= self.clock.now:
                stream.unsent += stream.delayed.popleft()[1]
            sockets.send(stream.target, stream.unsent)

    def cut(self):
        for stream in self.streams:
            stream.source.close()
        self.streams, self.cut_after = [], math.inf

    def close(self):
        self.cut()
        self.listener.close()


class Guest:
    """A guest with no window. `player` is their entity in their own world, and `real` that in the host's."""

    def __init__(self, party, admission, distance):
        self.party, self.link, self.name = party, admission.link, admission.name
        self.session, self.ended, self.ticking = RemoteSession(admission, threads=0), None, True
        self.simulation, self.world = self.session.simulation, self.session.simulation.world
        self.events = self.world.events.reader(object)
        with self.simulation.active():
            self.player = self.session.enter(distance)
            self.simulation.start([each for each in self.session.systems if each.phase is not Phase.PRESENT])
        self.real = party.world.find(admission.welcome.player_id)
        self.intent = self.get(Intent)

    def tick(self):
        with self.simulation.active():
            try:
                self.session.pump()
                self.simulation.advance(TICK)
            except Disconnected as error:
                self.ended, self.error = str(error), error

    def get(self, kind, entity=None):
        with self.simulation.active():
            return esper.try_component(entity or self.player, kind)

    def query(self, *kinds):
        with self.simulation.active():
            return [parts for entity, parts in esper.get_components(*kinds) if entity != self.player]

    def replica_of(self, real):
        """The guest's replica of one of the host's entities, or None if it is out of view."""
        stable_id = self.party.world.identify(real)
        with self.simulation.active():
            return self.world.find(stable_id)

    def heard(self, kind=Chatted):
        return [event for event in self.events.queue if isinstance(event, kind)]

    def said(self):
        return [chat.text for chat in self.heard()]

    def type(self, line):
        self.session.submit(self.player, line)
        self.party.step(4)
        return self.said()[-1]

    def act(self, **fields):
        for name, value in fields.items():
            setattr(self.intent, name, value)

    def tap(self, button="use", **fields):
        for down in (True, False):
            self.act(**fields, **{button: down})
            self.party.step(6)

    def leave(self):
        self.party.guests.remove(self)
        self.session.close()


class Party:
    """A host and its guests. The host's world is active throughout, and flat, with its surface at y = 64."""

    def __init__(self, path, clock, mods=(), mode="survival", generator="flat"):
        if not path.exists():
            WorldFile.create(
                path, Header(seed=1, generator=generator, mode=mode, rules=Rules(spawning=False))
            )
        self.saved = SavedWorld(WorldFile(path), ModChoice(list(mods), only_given=True, lenient=False), 0, 1)
        self.session, self.clock = LocalSession(self.saved, windowed=False), clock
        self.world, self.blocks = self.saved.simulation.world, self.saved.simulation.world.blocks
        self._before = esper.current_world
        esper.switch_world(self.saved.simulation.name)
        self.owner = self.session.enter(1)
        teleport(self.owner, (-20.5, 64, 0.5))
        try:
            self.server = self.session.host(sockets.LOOPBACK, 0)
        except GameError:
            self.close()
            raise
        self.guests, self.relays, self.chat = [], [], self.world.events.reader(Chatted)

    def relay(self, delay):
        self.relays.append(Relay(self.server.port, self.clock, delay))
        return self.relays[-1].port

    def step_during(self, call, *arguments):
        """Make a call that blocks until the host answers, and tick meanwhile so that it can.

        The first ticks come quickly. Later ones keep to real time, or on a busy machine the host's
        clock would reach its timeouts before the other thread had had its turn.
        """
        waits = chain(repeat(0.002, 120), repeat(TICK))
        with ThreadPoolExecutor(1) as pool:
            result = pool.submit(call, *arguments)
            while not wait([result], next(waits)).done:
                self.step()
        return result.result()

    def admit(self, name, code="", port=None, distance=1):
        invitation = JoinRequest(f"{sockets.LOOPBACK}:{port or self.server.port}", name, code)
        return self.step_during(join, invitation, distance)

    def join(self, name="Ada", at=None, distance=1, **options):
        self.guests.append(guest := Guest(self, self.admit(name, distance=distance, **options), distance))
        if at:
            teleport(guest.real, at)
        self.until(lambda: len(guest.world.blocks.chunks) >= 49)
        self.step(30)
        return guest

    def step(self, ticks=1):
        for _ in range(ticks):
            self.clock.now += TICK
            for guest in self.guests:
                if guest.ticking and not guest.ended:
                    guest.tick()
            for relay in self.relays:
                relay.pump()
            self.session.pump()
            self.saved.simulation.schedule.tick()

    def until(self, condition, ticks=1200):
        for _ in range(ticks):
            if result := condition():
                return result
            self.step()
        raise AssertionError([guest.ended for guest in self.guests])

    def type(self, line):
        self.chat.any()
        self.session.submit(self.owner, line)
        self.step(4)
        return " ".join(chat.text for chat in self.chat if chat.to == self.owner)

    def give(self, guest, item, count=1):
        give(self.world, guest.real, item, count)
        self.step(6)

    def close(self):
        if self.session:
            self.session.save()
            esper.switch_world(self._before)
            self.session.close()
        self.session = None


def raw(party):
    """A plain TCP connection to the host, which has made no handshake."""
    return closing(socket.create_connection((sockets.LOOPBACK, party.server.port)))


def real(guest, kind):
    """A component of a guest's player, as the host has it."""
    return esper.try_component(guest.real, kind)


def feet(guest):
    return tuple(real(guest, Position).value)


@pytest.fixture
def host(tmp_path, monkeypatch):
    clock, parties = SimpleNamespace(now=0.0), []
    for module in (token_bucket, link, handshake, authentication, listener):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))
    # A handshake waits in real time, and the host's first ticks may have kernels to compile.
    monkeypatch.setattr(joining, "SILENCE_TIMEOUT_SECONDS", 120.0)

    def host(**options):
        parties.append(Party(tmp_path / "Shared.world", clock, **options))
        return parties[-1]

    yield host
    for party in parties:
        party.close()
        for each in (*party.relays, *(guest.session for guest in party.guests)):
            with suppress(OSError):
                each.close()


@pytest.fixture
def party(host):
    return host()
