"""Players' names, and proving that one is yours."""

import hmac
import re
from unicodedata import category, normalize

from components import GameError

MAX_NAME = 20


def checked_name(text: str) -> str:
    """It has no spaces, so that it is one word of a command."""
    name = re.sub(r"\s+", "_", normalize("NFKC", text).strip())
    plain = all(category(letter)[0] in "LMN" or letter in "_-" for letter in name)
    if not (plain and 0 < len(name) <= MAX_NAME) or name.casefold() == "all":
        raise GameError(
            f'A name is 1 to {MAX_NAME} letters, digits, dashes and underscores, and is not "all".'
        )
    return name


def proof_of(secret: bytes, nonce: bytes) -> bytes:
    return hmac.digest(secret, nonce, "sha256")
