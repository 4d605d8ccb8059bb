"""How often each end speaks. A packet costs far more than what is in it, so a crowd sends fewer."""

from game.network.protocol.messages import QUICKEST, SLOWEST

CROWD = 10
"""Each time that there are this many more players, both ends wait a tick longer."""
MAX_HELD = 3


def snapshot_ticks(guests: int) -> int:
    """A family hears of moving things 20 times a second, and a class of thirty 10 times."""
    return min(QUICKEST + guests // CROWD, SLOWEST)


def steps_a_packet(players: int) -> int:
    return min(1 + players // CROWD, MAX_HELD)
