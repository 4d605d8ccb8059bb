"""Who gets in, and what a guest or a host that misbehaves cannot do."""

import random
import socket
import zipfile
import zlib
from contextlib import closing
from io import BytesIO

import esper
import msgspec
import pytest

from components import Click, GameError, Hand, Inventory, OpenInventory, Player, Slot
from components.workspace import Conjure, Spread, Swap
from game import sockets
from game.network import link
from game.network.addresses import parse_address
from game.network.guest import joining
from game.network.guest.keyring import read_keyring, write_keyring
from game.network.guest.mirror import Disconnected
from game.network.host import door, reception, server
from game.network.host.door import Door
from game.network.host.remote import MOST_STEPS, Remote
from game.network.messages import (
    Aim,
    Button,
    Column,
    Definitions,
    Hello,
    Look,
    Piped,
    Say,
    See,
    Snapshot,
    Step,
)
from game.network.parcels import parcel
from game.saves.records import Header
from game.sessions.remote import RemoteSession
from systems import damage
from tests.game.network.conftest import feet, real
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


def mangled(dice, value):
    """A decoded message with one part of it changed."""
    if isinstance(value, list | dict) and value and dice.random() < 0.93:
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = mangled(dice, value[key])
        return value
    return (
        flipped(dice, value)
        if isinstance(value, bytes) and value and dice.random() < 0.8
        else dice.choice(ODD)
    )


def flipped(dice, data):
    at = dice.randrange(len(data))
    return data[:at] + dice.randbytes(1) + data[at + 1 :]


def raw(party):
    return closing(socket.create_connection((sockets.LOOPBACK, party.server.port)))


def test_loopback_needs_no_code_and_any_other_address_does(party):
    assert (party.server.address, party.server.door.code) == ("127.0.0.1", None)
    party.type("/code new")
    code = party.server.door.code
    assert f"{code[:3]}-{code[3:]}" in party.type("/code")
    for wrong, cause in (("", "needs a join code"), ("AAAAAA", "not this world's join code")):
        with pytest.raises(GameError, match=cause):
            party.join(code=wrong)
    party.join(code=f" {code[:3].lower()}-{code[3:]} ").leave()
    assert party.join().ended is None


def test_guesses_are_limited_for_each_address_and_in_all(host):
    clock, guard = host().clock, Door(Header(seed=0), "SECRET")

    def attempt(code, address):
        try:
            return guard.check(Hello("Ada", code, b"", 1), b"", address) or "in"
        except GameError as error:
            return "wait" if "too many" in str(error) else "wrong"

    assert [attempt("X", "10.0.0.1") for _ in range(door.GUESSES_EACH + 1)][-2:] == ["wrong", "wait"]
    assert (attempt("SECRET", "10.0.0.1"), attempt("SECRET", "10.0.0.2")) == ("wait", "in")
    assert [attempt("X", f"10.0.1.{n}") for n in range(100)].count("wrong") == 90
    clock.now += 61
    assert attempt("SECRET", "10.0.0.1") == "in"


def test_a_banned_guest_cannot_come_back_under_a_new_name():
    guard = Door(Header(seed=0), None)
    guard.register("Ada", "10.0.0.1")[0].banned = True
    with pytest.raises(GameError, match="banned"):
        guard.check(Hello("Eve", "", b"", 1), b"", "10.0.0.1")
    guard.check(Hello("Eve", "", b"", 1), b"", "10.0.0.2")


def test_a_name_needs_its_secret_until_the_host_releases_it(party):
    ada = party.join()
    party.give(ada, "diamond")
    keyring = read_keyring()
    keyring.secrets = dict.fromkeys(keyring.secrets, b"stolen?")
    write_keyring(keyring)
    for name in ("Ada", "\uff21DA"):
        with pytest.raises(GameError, match="belongs to someone"):
            party.join(name)
    assert ada.ended is None
    party.type("/release Ada")
    assert party.join().get(Inventory).count("diamond") == 1


def test_joining_again_replaces_a_link_that_has_hung(party):
    party.give(first := party.join(), "stone")
    second = party.join()
    assert second.get(Inventory).count("stone") == 1
    assert ("somewhere else" in first.ended, second.real, len(esper.get_component(Player))) == (
        True,
        first.real,
        2,
    )


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("player", "host is called"),
        ("", "A name is"),
        ("a/b", "A name is"),
        ("x" * 21, "A name is"),
        ("ALL", "A name"),
    ],
)
def test_some_names_are_refused(party, name, cause):
    with pytest.raises(GameError, match=cause):
        party.join(name)


def test_a_full_world_and_a_guest_who_keeps_rejoining_are_told_so(party, monkeypatch):
    monkeypatch.setattr(server, "MOST_GUESTS", 1)
    links = [party.admit("Ada").link for _ in range(5)]
    for name, cause in (("Ada", "too often"), ("Bob", "is full")):
        with pytest.raises(GameError, match=cause):
            party.admit(name)
    for each in links:
        each.socket.close()


def test_another_version_is_told_both_versions(party, monkeypatch):
    monkeypatch.setattr(joining, "release", lambda: "9.9")
    with pytest.raises(GameError, match=r"The host has Blockwright 0\.\S+, and you have 9\.9\."):
        party.join()


def test_a_web_page_cannot_connect(party):
    with raw(party) as peer:
        peer.sendall(
            f"GET /blockwright/{joining.release()} HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\n".encode()
            + b"Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            + b"Sec-WebSocket-Version: 13\r\nOrigin: https://example.com\r\n\r\n"
        )
        party.step(3)
        assert peer.recv(99).startswith(b"HTTP/1.1 403")


@pytest.mark.parametrize(
    ("text", "parsed"),
    [
        (" Den.local ", ("den.local", 4725)),
        ("10.0.0.2:99", ("10.0.0.2", 99)),
        ("::1", ("::1", 4725)),
        ("[::1]:9", ("::1", 9)),
    ],
)
def test_an_address_is_read_as_people_type_it(text, parsed):
    assert parse_address(text) == parsed


@pytest.mark.parametrize("text", ["", "a:b", "a:99999", "a b", "http://a/"])
def test_what_is_not_an_address_is_refused(text):
    with pytest.raises(GameError, match="is not an address"):
        parse_address(text)


def test_a_damaged_keyring_is_named_and_left_alone(party, home):
    home.mkdir(exist_ok=True)
    (home / "joined.json").write_text("{oops")
    with pytest.raises(GameError, match=r"joined\.json cannot be read"):
        party.join()
    assert (home / "joined.json").read_text() == "{oops"


def test_connections_that_say_nothing_time_out_and_cannot_keep_others_out(party, monkeypatch):
    monkeypatch.setattr(reception, "MOST_ARRIVALS", 3)
    with raw(party) as first, raw(party), raw(party), raw(party) as last:
        assert (party.join().ended, first.recv(9)) == (None, b"")
        party.clock.now += reception.HELLO_SECONDS
        party.step(130)
        assert last.recv(9) == b""


def test_sending_steps_faster_makes_nobody_faster(party):
    ada, bob = party.join("Ada"), party.join("Bob", at=(3.5, 64, 0.5))
    ada.ticking = False
    bob.act(forward=1)
    for tick in range(120):
        for extra in range(3):
            ada.link.send(Step(1000 + 3 * tick + extra, forward=1))
        ada.link.flush()
        party.step()
    assert feet(ada)[2] == pytest.approx(feet(bob)[2], abs=0.1)
    assert len(real(ada, Remote).steps) <= MOST_STEPS


def test_reach_and_items_are_the_hosts(party):
    ada = party.join()
    ada.ticking = False
    cheats = [
        OpenInventory(),
        Conjure("diamond", Slot("pack", 0)),
        Click(Slot("block", 0)),
        Swap(Slot("pack", -1), 99),
    ]
    ada.link.send(Step(500, actions=[*map(parcel, cheats)]))
    for number in range(501, 600):
        ada.link.send(Step(number, buttons=Button.ATTACK, aim=Aim((9, 63, 0), 3, (0, 1, 0))))
        ada.link.flush()
        party.step()
    assert (party.blocks[9, 63, 0], real(ada, Hand).target, any(real(ada, Inventory).slots)) == (
        "grass_block",
        None,
        False,
    )


def test_keys_come_up_when_steps_stop(party):
    ada = party.join()
    ada.act(forward=1)
    party.step(5)
    ada.ticking = False
    party.step(200)
    assert feet(ada)[2] > -2


def test_nothing_hurts_a_guest_who_is_still_loading(party):
    admission = party.admit("Ada")
    assert not damage(party.world, party.world.find(admission.welcome.you), 5)
    admission.link.socket.close()


def flood(party, guest):
    for _ in range(5000):
        guest.link.protocol.send_ping(b"")


def be_silent(party, guest):
    guest.ticking = False
    for _ in range(int(link.SILENCE_SECONDS) + 3):
        party.clock.now += 1
        party.step(2)


def be_slow(party, guest):
    guest.ticking = False
    for _ in range(40):
        real(guest, Remote).link.send(Definitions(bytes(1 << 20)))
        party.step()
        if not real(guest, Remote):
            return


@pytest.mark.parametrize(
    ("misdeed", "cause"),
    [
        (flood, "sent too much"),
        (be_silent, "stopped answering"),
        (be_slow, "could not keep up"),
        (lambda party, guest: guest.link.send_packed(bytes(1 << 20)), "exceeds limit"),
        (lambda party, guest: guest.link.send(Step(1, forward=50)), "nonsense"),
        (lambda party, guest: guest.link.send(Step(1, actions=[parcel(Player())])), "not expected"),
        (
            lambda party, guest: guest.link.send(Step(1, actions=[parcel(Spread((Slot("pack"),) * 999))])),
            "not expected",
        ),
        (lambda party, guest: guest.link.protocol.send_text(b"hi"), "kind of frame"),
        (lambda party, guest: [guest.link.send(Piped(0, b"x")) for _ in range(2)], "out of turn"),
        (lambda party, guest: [guest.link.send(Piped(n, b"x")) for n in range(40)], "too many scripts"),
        (lambda party, guest: [guest.link.send(See(1 + n % 2)) for n in range(400)], "sent too much"),
    ],
)
def test_a_guest_who_misbehaves_is_dropped_while_another_plays_on(party, caplog, misdeed, cause):
    eve, ada = party.join("Eve"), party.join("Ada")
    misdeed(party, eve)
    ada.act(forward=1)
    party.step(30)
    assert (list(party.server.visits), cause in caplog.text) == (["ada"], True), caplog.text
    assert (ada.ended, feet(ada)[2] < -1) == (None, True)


def test_typing_too_fast_is_held_back(party):
    eve, ada = party.join("Eve"), party.join("Ada")
    for _ in range(100):
        eve.link.send(Say("spam"))
    party.step(10)
    assert (ada.said().count("Eve: spam"), "too fast" in eve.said()[-1]) == (10, True)


def test_seeded_malformed_messages_never_stop_the_server(host):
    party, dice = host(mode="creative"), random.Random(11)
    ada, eve = party.join("Ada"), None
    actions = [
        OpenInventory(),
        Click(Slot("pack", 1)),
        Conjure("tnt"),
        Spread((Slot("grid", 0),)),
        Swap(Slot("worn", 0), 1),
    ]
    samples = [
        *(
            Step(5, 1, 0, 9, -40, 1, 31, Aim((0, 63, 0), 3, (0, 1, 0)), ["a:b"], [parcel(each)])
            for each in actions
        ),
        *(Say("/tp 1 70 1"), Say("/fill 1 70 1 2 71 2 sand"), See(2), Piped(0, b"player.setPos(1,2,3)\n")),
        Hello("Eve", "", b"", 1),
    ]
    drops = 0
    for number in range(500):
        if eve is None or "eve" not in party.server.visits:
            if eve:
                eve.socket.close()
            party.clock.now += 5
            eve, drops = party.admit("Eve").link, drops + 1
        data = link.packed(mangled(dice, msgspec.msgpack.decode(link.packed(dice.choice(samples)))))
        if number % 25:
            eve.send_packed(data)
        else:
            eve.unsent += dice.randbytes(40)
            with raw(party) as stranger:
                stranger.sendall(dice.choice([b"GET / HTTP/1.1\r\n", b""]) + data + b"\r\n\r\n")
        eve.flush()
        party.step()
    eve.socket.close()
    assert (100 < drops < 450, ada.ended, ada.type("still here")) == (True, None, "Ada: still here")


def test_seeded_malformed_messages_from_a_host_at_most_end_the_visit(party, monkeypatch):
    dice, samples, send = random.Random(5), {}, link.Link.send_packed

    def noting(self, data):
        message = msgspec.msgpack.decode(data)
        samples[message[0], len(data) > 60] = message
        send(self, data)

    monkeypatch.setattr(link.Link, "send_packed", noting)
    party.blocks[0, 64, -2], party.blocks[2, 64, 0] = "furnace", "sign"
    party.blocks.data(2, 64, 0).values["text"] = "hello"
    party.world.spawn("snuffler", (3, 64, 3))
    ada = party.join()
    party.give(ada, "torch", 9)
    party.world.show.label((0, 66, 0), "here", seconds=1)
    ada.tap(pitch=-30)
    ada.tap(yaw=180)
    theirs = [
        message for (name, _), message in samples.items() if name not in ("Step", "Hello", "See", "Welcome")
    ]
    outcomes = set()
    for _ in range(3000):
        ada.ended = None
        try:
            ada.world.events.emit(joining._decoder.decode(link.packed(mangled(dice, dice.choice(theirs)))))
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


def archive_with(name, size):
    with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, bytes(size))
    return data.getvalue()


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        (lambda: [Column((0, 0), zlib.compress(bytes(1 << 26)))], "too many"),
        (lambda: [Column((n, 99), zlib.compress(b"")) for n in range(3000)], "too many columns"),
        (
            lambda: [Snapshot([Look(1000 + 200 * n + m, "player") for m in range(200)]) for n in range(2)],
            "too many entities",
        ),
        (lambda: [Definitions(archive_with("index", 1 << 26))], "MB in all"),
    ],
)
def test_a_host_cannot_fill_a_guests_memory(party, messages, cause):
    ada = party.join()
    for message in messages():
        real(ada, Remote).link.send(message)
    assert cause in party.until(lambda: ada.ended)


def test_a_hosts_mangled_definitions_are_refused_or_usable(host):
    party, dice = host(mods=[ROOT / "examples" / "mods" / "dragon"]), random.Random(2)
    admission, outcomes = party.admit("Ada"), set()
    with zipfile.ZipFile(BytesIO(admission.welcome.definitions)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    index = msgspec.msgpack.decode(files["index"]) | {"states": ["air"]}
    for _ in range(150):
        name = dice.choice(["index"] * 4 + list(files))
        changed = {"index": link.packed(mangled(dice, index) if name == "index" else index)}
        with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for each, content in (files | changed).items():
                archive.writestr(each, content)
        admission.welcome.definitions = data.getvalue() if name == "index" else flipped(dice, data.getvalue())
        try:
            RemoteSession(admission, 0).simulation.close()
            outcomes.add("usable")
        except Disconnected:
            outcomes.add("refused")
    admission.link.socket.close()
    assert outcomes == {"usable", "refused"}


def test_a_guest_notices_a_host_that_has_gone_silent(party):
    ada = party.join()
    for _ in range(int(link.SILENCE_SECONDS) + 3):
        party.clock.now += 1
        ada.tick()
    assert ada.ended == "The connection was lost: the host stopped answering."
