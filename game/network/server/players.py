"""Guests' player entities: adding each to the world as its guest joins, and removing it after they leave."""

from itertools import chain, count

import esper
from pyglm import glm

from components import Intent, Joined, Left, Player, Position, Viewer
from components.land import FarView
from components.players.player import Away, Guest
from game.commands.free_positions import free_positions
from game.network.protocol.inputs import bounded_look
from game.network.protocol.link import Link
from game.network.protocol.messages import Step
from game.network.server.chunks import SentChunks
from game.network.server.entities import SentEntities
from game.network.server.horizon import SentHorizon
from game.network.server.input import let_go
from game.network.server.remote import Remote
from game.saves.saved_world import SavedWorld
from game.world_file.records import GuestRecord
from systems.actions.players import dismount
from systems.actions.respawning import arrive_at, safe_spawn_point

REMOVAL_DELAY_TICKS = 60
"""A player stays this long after their guest has gone, so that no event is left to name a deleted entity."""
SPAWN_SPACING_BLOCKS = 1.5


class GuestPlayers:
    """Adds and removes guests' players. Call it between ticks, with the world active."""

    def __init__(self, saved: SavedWorld) -> None:
        self._saved = saved
        self._world = saved.simulation.world
        self._tick_offsets = count()
        self._departed: dict[str, tuple[int, int]] = {}
        """By name, each player whose guest has gone, and the tick on which that player is removed."""

    def enter(self, record: GuestRecord, link: Link, view_distance: int) -> int:
        """Load or create a guest's player, and tie it to their link. It is `Away` until their first step."""
        self._expect_changes()
        if record.name in self._departed:
            player, _ = self._departed.pop(record.name)
            if esper.has_component(player, Remote):
                let_go(player)
            self._world.events.emit(Joined(player))  # The entity is not new, so `LifeSystem` will not.
        else:
            player = self._saved.load_player(record.player, view_distance)
        if record.player is None:
            self._move_to_free_position(player)
        record.player = self._world.identify(player)
        esper.component_for_entity(player, Player).name = record.name
        intent = esper.component_for_entity(player, Intent)
        yaw, pitch = bounded_look(intent)
        remote = Remote(
            link,
            tick_offset=next(self._tick_offsets),
            last_step=Step(0, yaw=yaw, pitch=pitch, slot=intent.slot),
            look=(yaw, pitch),
            slot=intent.slot,
        )
        for component in (
            remote,
            SentChunks(),
            FarView(),
            SentHorizon(),
            SentEntities(),
            Guest(record.promoted),
            Away(),
            Viewer(view_distance),
        ):
            esper.add_component(player, component)
        return player

    def leave(self, record: GuestRecord, player: int) -> None:
        """Schedule a player's removal, for after the steps that their guest has already sent."""
        if esper.entity_exists(player):
            self._expect_changes()
            remote = esper.component_for_entity(player, Remote)
            remote.has_left = True
            if not remote.steps:
                let_go(player)
            esper.add_component(player, Away())
            self._world.events.emit(Left(player))
            removal_tick = self._world.clock.ticks + len(remote.steps) + REMOVAL_DELAY_TICKS
            self._departed[record.name] = player, removal_tick

    def remove_departed(self) -> None:
        """Save and remove each player whose guest left long enough ago."""
        for name, (player, removal_tick) in list(self._departed.items()):
            if self._world.clock.ticks >= removal_tick:
                self._expect_changes()
                dismount(self._world, player)
                self._saved.unload_player(player)
                del self._departed[name]

    def _expect_changes(self) -> None:
        if boundary := self._world.blocks.boundary:
            boundary.watch_everything()

    def _move_to_free_position(self, newcomer: int) -> None:
        """Otherwise a whole classroom would start on one spot, and their scripts would all build there."""
        taken = [at.value for each, (_, at) in esper.get_components(Player, Position) if each != newcomer]
        spawn = safe_spawn_point(self._world, newcomer)
        for feet in chain([spawn], free_positions(self._world, spawn)):
            if all(glm.distance(feet, other) > SPAWN_SPACING_BLOCKS for other in taken):
                arrive_at(newcomer, feet)
                return
