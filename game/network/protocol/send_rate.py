"""How often each end sends. A packet costs far more CPU than its contents, so a crowd sends fewer."""

from game.network.protocol.messages import MAX_SNAPSHOT_TICKS, MIN_SNAPSHOT_TICKS

PLAYERS_PER_EXTRA_TICK = 10
"""Each time that there are this many more players, both ends wait a tick longer between packets."""
MAX_STEPS_PER_PACKET = 3


def snapshot_ticks(guests: int) -> int:
    """The ticks between a guest's snapshots. A few guests get 20 a second, and thirty get 10."""
    return min(MIN_SNAPSHOT_TICKS + guests // PLAYERS_PER_EXTRA_TICK, MAX_SNAPSHOT_TICKS)


def steps_per_packet(players: int) -> int:
    """How many ticks of input a guest collects before sending them together."""
    return min(1 + players // PLAYERS_PER_EXTRA_TICK, MAX_STEPS_PER_PACKET)
