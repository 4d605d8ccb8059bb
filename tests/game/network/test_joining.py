"""Who gets in."""

import esper
import pytest

from components import GameError, Inventory, Player
from game.network.client import joining
from game.network.client.keyring import read_keyring, write_keyring
from game.network.protocol.addresses import parse_address
from game.network.protocol.messages import Hello
from game.network.server import authentication, handshake, listener, server
from game.network.server.authentication import Authenticator
from game.world_file.records import Guests
from tests.game.network.conftest import raw


def test_loopback_needs_no_code_and_any_other_address_does(party):
    assert (party.server.address, party.server.authenticator.code) == ("127.0.0.1", None)
    party.type("/code new")
    code = party.server.authenticator.code
    assert f"{code[:3]}-{code[3:]}" in party.type("/code")
    for wrong, cause in (("", "needs a join code"), ("AAAAAA", "not this world's join code")):
        with pytest.raises(GameError, match=cause):
            party.join(code=wrong)
    party.join(code=f" {code[:3].lower()}-{code[3:]} ").leave()
    assert party.join().ended is None


def test_guesses_are_limited_for_each_address_and_in_all(host):
    clock, guard = host().clock, Authenticator(Guests(), "SECRET")

    def attempt(code, address):
        try:
            return guard.check(Hello("Ada", code, [], 1), b"", address) or "in"
        except GameError as error:
            return "wait" if "too many" in str(error) else "wrong"

    assert [attempt("X", "10.0.0.1") for _ in range(authentication.MAX_GUESSES_PER_ADDRESS + 1)][-2:] == [
        "wrong",
        "wait",
    ]
    assert (attempt("SECRET", "10.0.0.1"), attempt("SECRET", "10.0.0.2")) == ("wait", "in")
    assert [attempt("X", f"10.0.1.{n}") for n in range(100)].count("wrong") == 90
    clock.now += 61
    assert attempt("SECRET", "10.0.0.1") == "in"


def test_a_banned_guest_cannot_come_back_under_a_new_name():
    guard = Authenticator(Guests(), None)
    guard.register("Ada", "10.0.0.1", b"secret").banned = True
    with pytest.raises(GameError, match="banned"):
        guard.check(Hello("Eve", "", [], 1), b"", "10.0.0.1")
    guard.check(Hello("Eve", "", [], 1), b"", "10.0.0.2")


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
    monkeypatch.setattr(server, "MAX_GUESTS", 1)
    links = [party.admit("Ada").link for _ in range(5)]
    for name, cause in (("Ada", "too often"), ("Bob", "is full")):
        with pytest.raises(GameError, match=cause):
            party.admit(name)
    for each in links:
        each.socket.close()


def test_another_version_is_told_both_versions(party, monkeypatch):
    monkeypatch.setattr(joining, "game_version", lambda: "9.9")
    with pytest.raises(GameError, match=r"The host has Blockwright 0\.\S+, and you have 9\.9\."):
        party.join()


def test_a_web_page_cannot_connect(party):
    with raw(party) as peer:
        version = joining.game_version()
        peer.sendall(
            f"GET /blockwright/{version} HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\n".encode()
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
    monkeypatch.setattr(listener, "MAX_PENDING", 3)
    with raw(party) as first, raw(party), raw(party), raw(party) as last:
        assert (party.join().ended, first.recv(9)) == (None, b"")
        party.clock.now += handshake.HELLO_TIMEOUT_SECONDS
        party.step(130)
        assert last.recv(9) == b""
