"""What this computer remembers of the worlds that it has joined."""

import os

import msgspec

from components import GameError
from game.home import home
from game.saves.records import name_key


class Keyring(msgspec.Struct):
    """The file `joined.json`. Copying it to another computer takes the names along."""

    name: str = ""
    address: str = ""
    """The last that were used."""
    secrets: dict[str, bytes] = {}
    """By a world's id and a name."""

    def secret(self, world: str, name: str) -> bytes:
        return self.secrets.get(f"{world} {name_key(name)}", b"")

    def keep(self, world: str, name: str, secret: bytes) -> None:
        self.secrets[f"{world} {name_key(name)}"] = secret


def read_keyring() -> Keyring:
    path = home() / "joined.json"
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Keyring)
    except FileNotFoundError:
        return Keyring()
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise GameError(
            f"{path} cannot be read ({getattr(error, 'strerror', error)}). It proves which names are yours. "
            "Mend it, or delete it and ask each host to /release your name."
        ) from None


def write_keyring(keyring: Keyring) -> None:
    path = home() / "joined.json"
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600)
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(keyring)))
        draft.replace(path)
    except OSError as error:
        raise GameError(f"{path} cannot be written: {error.strerror}.") from None
