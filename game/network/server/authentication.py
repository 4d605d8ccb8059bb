"""Who may come in: join codes, names and their secrets, and bans."""

import hmac
import secrets
import time
from collections import deque

from components import GameError
from game.network.protocol.addresses import is_loopback
from game.network.protocol.messages import Hello
from game.network.protocol.names import checked_name, proof_of
from game.world_file.records import GuestRecord, Header, name_key

LETTERS = "ACDEFGHJKMNPQRTUVWXY34679"
"""None can be mistaken for another on a whiteboard."""
CODE_LENGTH = 6
GUESSES_EACH, GUESSES_IN_ALL, GUESS_SECONDS = 10, 100, 60.0
MAX_NAMES = 500


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))


def spelled(code: str) -> str:
    return f"{code[:3]}-{code[3:]}"


class Door:
    """With no `code`, any new name is let in. A name that has been here needs its secret, and no code."""

    def __init__(self, header: Header, code: str | None) -> None:
        self.code, self._guests = code, header.guests
        self._guesses: deque[tuple[float, str]] = deque(maxlen=GUESSES_IN_ALL)

    def check(self, hello: Hello, nonce: bytes, address: str) -> None:
        """Raises `GameError` with what to tell them."""
        known = self._guests.get(name_key(checked_name(hello.name)))
        # A secret is too long to guess, so others' guessing never locks its owner out.
        owner = known and known.secret and hmac.compare_digest(hello.proof, proof_of(known.secret, nonce))
        if not owner:
            self._check_code(hello.code, address)
        if (known and known.banned) or (not owner and self._banned(address)):
            raise GameError("The host has banned you from this world.")
        if known and known.secret and not owner:
            raise GameError(
                f"The name {known.name} belongs to someone who joined from another computer. "
                f"Choose another, or if it is yours, ask the host to type /release {known.name}"
            )
        if not known and len(self._guests) >= MAX_NAMES:
            raise GameError(f"This world has had {MAX_NAMES} guests, which is all that it can keep.")

    def register(self, name: str, address: str) -> tuple[GuestRecord, bytes]:
        """The record of someone who has passed `check`, and their secret if it is new."""
        guest = self._guests.setdefault(name_key(name), GuestRecord(name=name))
        new = b"" if guest.secret else secrets.token_bytes(32)
        guest.secret, guest.address = guest.secret or new, address
        return guest, new

    def _check_code(self, typed: str, address: str) -> None:
        if self.code is None:
            return
        now = time.monotonic()
        recent = [source for when, source in self._guesses if now - when < GUESS_SECONDS]
        if len(recent) >= GUESSES_IN_ALL or recent.count(address) >= GUESSES_EACH:
            raise GameError("There have been too many wrong codes. Wait a minute, and try again.")
        code = "".join(filter(str.isalnum, typed)).upper()
        if not code:
            raise GameError("This world needs a join code. Ask the host for it.")
        if not hmac.compare_digest(code.encode(), self.code.encode()):
            self._guesses.append((now, address))
            raise GameError("That is not this world's join code.")

    def _banned(self, address: str) -> bool:
        """Everyone who comes through a tunnel has the loopback address, so that one is never banned."""
        return not is_loopback(address) and any(
            guest.banned and guest.address == address for guest in self._guests.values()
        )
