"""The chat command that keeps the last minute or two as a replay. Its docstring is the players' help."""

import esper

from components import Chatted, GameError, Phrase, Player
from components.players.player import Guest, LocalControl
from game.modding.mod import Mod
from systems import World


class Replays:
    """What the command needs of a recorder. This one stands for a world that has none, such as a test's."""

    def keep_for(self, player: int) -> None:
        """Begin to write the recent past to a file, and tell a player when it is done."""
        raise GameError(Phrase("Nothing has been recorded yet."))


def setup(mod: Mod) -> None:
    mod.add_command("replay", keep_replay, "anyone")


def keep_replay(world: World, player: int, *, replays: Replays) -> str | None:
    """Keep the last minute or two as a replay, on the host's computer."""
    guest = esper.try_component(player, Guest)
    if guest is None or guest.promoted:
        replays.keep_for(player)
        return None
    name = esper.component_for_entity(player, Player).name
    request = Phrase("{name} asks for a replay of what just happened. Type /replay to keep one.", name=name)
    hosts = [host for host, _ in esper.get_component(LocalControl)]
    # With no player of the host's, a line for everyone reaches the server's terminal.
    world.events.emit(Chatted(request, to=hosts[0] if hosts else None))
    return Phrase("Only the host's game can keep a replay. The host has been asked to.")
