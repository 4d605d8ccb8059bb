"""Asking to join a host, and the errors that end a visit.

The screens import only this until someone joins, so a game that is played alone never loads the network code.
"""

from dataclasses import dataclass

from components import GameError


@dataclass(slots=True, frozen=True)
class JoinRequest:
    """What a guest types in order to join."""

    address: str
    name: str
    code: str = ""


class Disconnected(GameError):
    """The connection to the host is over. The text tells the player why."""


class ConnectionLost(Disconnected):
    """The link has failed, and nobody meant it to. It is worth joining again."""
