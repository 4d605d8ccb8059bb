"""What this computer remembers of the worlds that it has joined."""

import msgspec

from components import GameError
from game.process.paths import home, write_whole
from game.world_file.records import name_key

FILE = "joined.json"


class Keyring(msgspec.Struct):
    """Copying its file to another computer takes the names along."""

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
    path = home() / FILE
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
    write_whole(home() / FILE, msgspec.json.format(msgspec.json.encode(keyring).decode()), mode=0o600)
