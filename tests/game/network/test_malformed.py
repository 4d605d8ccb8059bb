"""Nonsense and excess, in both directions."""

import random
import zipfile
import zlib
from io import BytesIO

import msgspec
import pytest

from components import Click, OpenInventory, Slot
from components.players.workspace import Conjure, Spread, Swap
from game.network.client import joining
from game.network.client.request import Disconnected
from game.network.protocol import link
from game.network.protocol.definitions import Index
from game.network.protocol.messages import (
    Aim,
    ChatLine,
    ColumnBlocks,
    Definitions,
    EntityUpdate,
    Hello,
    Seen,
    SetViewDistance,
    Snapshot,
    Step,
    TunnelData,
)
from game.network.protocol.payloads import encode_payload
from game.network.server.remote import Remote
from game.sessions.remote import RemoteSession
from tests.game.network.conftest import raw, real
from tests.machine import ROOT

ODD = [
    None,
    True,
    -1,
    0,
    2,
    300,
    1 << 31,
    1 << 63,
    -0.5,
    1e9,
    1e308,
    float("nan"),
    "",
    "air",
    "é\0",
    b"x",
    [],
    {},
]


def mangled(rng, value):
    """A decoded message with one part of it changed."""
    if isinstance(value, list | dict) and value and rng.random() < 0.93:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = mangled(rng, value[key])
        return value
    return (
        flipped(rng, value) if isinstance(value, bytes) and value and rng.random() < 0.8 else rng.choice(ODD)
    )


def flipped(rng, data):
    at = rng.randrange(len(data))
    return data[:at] + rng.randbytes(1) + data[at + 1 :]


@pytest.mark.long
def test_seeded_malformed_messages_never_stop_the_server(host):
    party, rng = host(mode="creative"), random.Random(11)
    ada, eve = party.join("Ada"), None
    actions = [
        OpenInventory(),
        Click(Slot("pack", 1)),
        Conjure("tnt"),
        Spread((Slot("grid", 0),)),
        Swap(Slot("worn", 0), 1),
    ]
    aim = Aim((0, 63, 0), 3, (0, 1, 0))
    seen = Seen(aim, "grass_block", 1, "tnt", None)
    samples = [
        *(Step(5, 1, 0, 9, -40, 1, 31, aim, ["a:b"], encode_payload(each), seen) for each in actions),
        *(
            ChatLine("/tp 1 70 1"),
            ChatLine("/fill 1 70 1 2 71 2 sand"),
            SetViewDistance(2),
            TunnelData(0, b"player.setPos(1,2,3)\n"),
        ),
        Hello("Eve", "", [], 1),
    ]
    drops = 0
    for number in range(500):
        if eve is None or "eve" not in party.server.connections:
            if eve:
                eve.socket.close()
            party.clock.now += 5
            eve, drops = party.admit("Eve").link, drops + 1
        data = link.encode_message(
            mangled(rng, msgspec.msgpack.decode(link.encode_message(rng.choice(samples))))
        )
        if number % 25:
            eve.send_encoded(data)
        else:
            eve.unsent += rng.randbytes(40)
            with raw(party) as stranger:
                stranger.sendall(rng.choice([b"GET / HTTP/1.1\r\n", b""]) + data + b"\r\n\r\n")
        eve.flush()
        party.step()
    eve.socket.close()
    assert (100 < drops < 450, ada.ended, ada.type("still here")) == (True, None, "Ada: still here")


def test_seeded_malformed_messages_from_a_host_at_most_end_the_connection(party, monkeypatch):
    rng, samples, send = random.Random(5), {}, link.Link.send_encoded

    def noting(self, data):
        message = msgspec.msgpack.decode(data)
        samples[message[0], len(data) > 60] = message
        send(self, data)

    monkeypatch.setattr(link.Link, "send_encoded", noting)
    party.blocks[0, 64, -2], party.blocks[2, 64, 0] = "furnace", "sign"
    party.blocks.data(2, 64, 0).values["text"] = "hello"
    party.world.spawn("snuffler", (3, 64, 3))
    ada = party.join()
    party.give(ada, "torch", 9)
    party.world.show.label((0, 66, 0), "here", seconds=1)
    ada.tap(pitch=-30)
    ada.tap(yaw=180)
    theirs = [
        message
        for (name, _), message in samples.items()
        if name not in ("Step", "Hello", SetViewDistance.__name__, "Welcome")
    ]
    outcomes = set()
    for _ in range(3000):
        ada.ended = None
        try:
            ada.world.events.emit(
                *joining._decoder.decode(link.encode_message([mangled(rng, rng.choice(theirs))]))
            )
        except ValueError:
            continue
        with ada.simulation.active():
            try:
                ada.simulation.schedule.tick()
            except Disconnected:
                ada.ended = "nonsense"
                ada.simulation.schedule._broken.clear()
        outcomes.add(ada.ended)
    assert (outcomes, len({message[0] for message in theirs}) > 10) == ({None, "nonsense"}, True)


def index_with_a_texture(member):
    return zlib.compress(link.encode_message(Index({}, {}, ["air"], {"a:b": member}, {}, {}, [], {}, [])))


def archive_with(name, size):
    with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, bytes(size))
    return data.getvalue()


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        (lambda: [ColumnBlocks((0, 0), zlib.compress(bytes(1 << 26)))], "too many"),
        (lambda: [ColumnBlocks((n, 99), zlib.compress(b"")) for n in range(3000)], "too many columns"),
        (
            lambda: [Snapshot([EntityUpdate(1000 + 200 * n + m) for m in range(200)]) for n in range(2)],
            "too many entities",
        ),
        (lambda: [Definitions(zlib.compress(bytes(1 << 26)))], "too many bytes"),
        (lambda: [Definitions(index_with_a_texture("0"), archive_with("0", 1 << 26))], "MB in all"),
    ],
)
def test_a_host_cannot_fill_a_guests_memory(party, messages, cause):
    ada = party.join()
    for message in messages():
        real(ada, Remote).link.send(message)
    assert cause in party.until(lambda: ada.ended)


def test_a_snapshot_with_half_a_row_ends_the_connection(party):
    ada = party.join()
    real(ada, Remote).link.send(Snapshot(rows=b"half"))
    assert "makes no sense" in party.until(lambda: ada.ended)


def test_a_hosts_mangled_definitions_are_refused_or_usable(host):
    party, rng = host(mods=[ROOT / "examples" / "mods" / "dragon"]), random.Random(2)
    admission, outcomes = party.admit("Ada"), set()
    index = msgspec.msgpack.decode(zlib.decompress(admission.welcome.definitions.index)) | {"states": ["air"]}
    for _ in range(150):
        in_index = rng.random() < 0.6
        admission.welcome.definitions = Definitions(
            zlib.compress(link.encode_message(mangled(rng, index) if in_index else index)),
            None if in_index else flipped(rng, admission.files),
        )
        try:
            RemoteSession(admission, 0).simulation.close()
            outcomes.add("usable")
        except Disconnected:
            outcomes.add("refused")
    admission.link.socket.close()
    assert outcomes == {"usable", "refused"}
