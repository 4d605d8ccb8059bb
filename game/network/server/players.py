"""Guests' players: bringing each into the world, and putting them away again."""

from itertools import chain, count

import esper
from pyglm import glm

from components import CloseScreen, Intent, Player, Position, Viewer
from components.players.player import Away, Guest
from game.commands.free_positions import free_positions
from game.network.protocol.inputs import look_of, press
from game.network.protocol.link import Link
from game.network.protocol.messages import Step
from game.network.server.chunks import KnownLand
from game.network.server.entities import KnownEntities
from game.network.server.remote import Remote
from game.saves.saved_world import SavedWorld
from game.world_file.records import GuestRecord
from systems.actions.players import dismount, teleport

LINGER_TICKS = 60
"""A player stays this long after their guest has gone, so that no event is left to name a deleted entity."""
ELBOW_ROOM = 1.5


class GuestPlayers:
    """Call it between ticks, with the world active."""

    def __init__(self, saved: SavedWorld) -> None:
        self._saved, self._world = saved, saved.simulation.world
        self._seats = count()
        self._lingering: dict[str, tuple[int, int]] = {}
        """By name, each player whose guest has gone, and the tick on which they go too."""

    def enter(self, record: GuestRecord, link: Link, distance: int) -> int:
        """A guest's player, tied to their link. They are `Away` until their first step."""
        if record.name in self._lingering:
            player, _ = self._lingering.pop(record.name)
        else:
            player = self._saved.bring_in(record.player, distance)
        if record.player is None:
            self._make_room(player)
        record.player = self._world.identify(player)
        esper.component_for_entity(player, Player).name = record.name
        intent = esper.component_for_entity(player, Intent)
        (yaw, pitch), slot = look_of(intent), intent.slot
        remote = Remote(link, next(self._seats), Step(0, yaw=yaw, pitch=pitch, slot=slot), (yaw, pitch), slot)
        for part in (remote, KnownLand(), KnownEntities(), Guest(record.promoted), Away(), Viewer(distance)):
            esper.add_component(player, part)
        return player

    def leave(self, record: GuestRecord, player: int) -> None:
        if esper.entity_exists(player):
            esper.remove_component(player, Remote)
            esper.add_component(player, Away())
            press(intent := esper.component_for_entity(player, Intent), Step(0))
            intent.actions.append(CloseScreen())
            self._lingering[record.name] = player, self._world.clock.ticks + LINGER_TICKS

    def tend(self) -> None:
        """Put away those who have lingered long enough."""
        for name, (player, tick) in list(self._lingering.items()):
            if self._world.clock.ticks >= tick:
                dismount(self._world, player)
                self._saved.send_away(player)
                del self._lingering[name]

    def _make_room(self, newcomer: int) -> None:
        """Otherwise a whole class would start on one spot, and their scripts would all build there."""
        taken = [at.value for each, (_, at) in esper.get_components(Player, Position) if each != newcomer]
        spawn = self._world.spawn_point
        for feet in chain([spawn], free_positions(self._world, spawn)):
            if all(glm.distance(feet, other) > ELBOW_ROOM for other in taken):
                teleport(newcomer, feet)
                return
