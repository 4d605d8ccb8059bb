"""The commands for a world that has guests."""

from typing import Literal, Protocol

import esper
from pyglm import glm

from components import GameError, Intent, Player, Position
from components.errors import unknown
from components.players.player import Away, Guest
from game.commands.free_positions import free_positions
from game.editing.editor import Editor, Work
from game.modding.command import PlayerName
from game.modding.mod import Mod
from game.world_file.records import GuestRecord, Header, name_key
from systems import World, teleport
from systems.actions.players import dismount


class Hosting(Protocol):
    """What these commands need of the server."""

    def invitation(self, renewed: bool = False) -> str:
        """How to join."""

    def dismiss(self, name: str, reason: str) -> bool:
        """Says whether they were here."""

    def halt(self, name: str) -> Editor:
        """Stop a guest's scripts and commands, and give what they edit with."""


def setup(mod: Mod) -> None:
    mod.add_command("players", list_players, "anyone")
    for command in (gather, code, kick, ban, unban, release, promote, demote, stop):
        mod.add_command(command.__name__, command, "host")
    mod.add_command("undo", undo_theirs, "host")


def present() -> dict[str, int]:
    """The players who are being played, by name."""
    players = sorted(esper.get_component(Player), key=lambda entry: name_key(entry[1].name))
    return {player.name: entity for entity, player in players if not esper.has_component(entity, Away)}


def player_called(name: str) -> int:
    for entity, player in esper.get_component(Player):
        if name_key(player.name) == name_key(name):
            return entity
    raise unknown("player", name, present())


def list_players(world: World, player: int) -> str:
    """List who is here."""
    return f"Here now: {', '.join(present()) or 'nobody'}."


def gather(world: World, player: int, place: glm.dvec3 | None = None) -> str:
    """Bring everyone to you, or to a place."""
    middle = +esper.component_for_entity(player, Position).value if place is None else place
    others = [entity for entity in present().values() if entity != player]
    places = free_positions(world, middle)
    for other in others:
        dismount(world, other)
        teleport(other, feet := next(places, +middle))
        if feet != middle:
            esper.component_for_entity(other, Intent).face(middle - feet)
        world.say("The host has gathered everyone.", to=other)
    return f"Gathered {len(others)} player{'s' * (len(others) != 1)}."


def code(world: World, player: int, new: Literal["new"] | None = None, *, host: Hosting) -> str:
    """Tell how to join, or change the join code."""
    return host.invitation(renewed=bool(new))


def kick(world: World, player: int, name: PlayerName, *, host: Hosting, header: Header) -> str:
    """Send a guest away. They can come back."""
    guest = _guest(header, name)
    if not host.dismiss(guest.name, "The host sent you away."):
        raise GameError(f"{guest.name} is not here.")
    return f"Sent {guest.name} away."


def ban(world: World, player: int, name: PlayerName, *, host: Hosting, header: Header) -> str:
    """Send a guest away for good, and refuse new names from their computer."""
    guest = _guest(header, name)
    guest.banned, guest.promoted = True, False
    host.dismiss(guest.name, "The host has banned you from this world.")
    return f"Banned {guest.name}."


def unban(world: World, player: int, name: PlayerName, *, header: Header) -> str:
    """Let a banned guest come back."""
    guest = _guest(header, name)
    guest.banned = False
    return f"Unbanned {guest.name}."


def release(world: World, player: int, name: PlayerName, *, host: Hosting, header: Header) -> str:
    """Give a name and its belongings to whoever next joins under it."""
    guest = _guest(header, name)
    guest.secret, guest.promoted = b"", False
    host.dismiss(guest.name, "The host released your name. Join with the code to take it again.")
    return f"Released {guest.name}."


def promote(world: World, player: int, name: PlayerName, *, header: Header) -> str:
    """Let a guest use the host's commands."""
    return f"Promoted {_rank(_guest(header, name), promoted=True)}."


def demote(world: World, player: int, name: PlayerName, *, header: Header) -> str:
    """Take the host's commands from a guest."""
    return f"Demoted {_rank(_guest(header, name), promoted=False)}."


def stop(world: World, player: int, name: PlayerName, *, host: Hosting, header: Header) -> str:
    """Stop a guest's scripts."""
    host.halt((guest := _guest(header, name)).name)
    return f"Stopped the scripts of {guest.name}."


def undo_theirs(world: World, player: int, name: PlayerName, *, host: Hosting, header: Header) -> Work[str]:
    """Stop a guest's scripts, and undo their last script or command."""
    guest = _guest(header, name)
    editor = host.halt(guest.name)
    title = yield from editor.undo()
    editor.history.undone.clear()
    if (theirs := present().get(guest.name)) is not None:
        world.say(f"The host undid {title}.", to=theirs)
    return f"Undid {title} by {guest.name}."


def _guest(header: Header, name: str) -> GuestRecord:
    if (guest := header.guests.get(name_key(name))) is None:
        raise unknown("guest", name, (each.name for each in header.guests.values()))
    return guest


def _rank(record: GuestRecord, promoted: bool) -> str:
    record.promoted = promoted
    for _, (guest, player) in esper.get_components(Guest, Player):
        if player.name == record.name:
            guest.promoted = promoted
    return record.name
