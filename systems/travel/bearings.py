"""Working out the markers that each player's map and compass show."""

from collections.abc import Iterator
from math import hypot

import esper

from components import Died, Intent, Inventory, Player, Position
from components.ecs import components_by_type, components_of
from components.phrase import typed_text
from components.players.bearings import (
    MAX_MARK_TITLE_LENGTH,
    MAX_MARKERS,
    MAX_MARKS,
    Bearings,
    MarkChange,
    Marker,
    MarkerKind,
    SetMark,
    Waypoints,
)
from components.players.maps import marked_place
from components.players.survival import Home
from components.voxels.grid import cell_at, in_world
from systems.actions.items import held, off_hand
from systems.actions.players import is_out_of_play
from systems.core.system import System
from systems.shared.instruments import instruments_of

HANDS = 2
PLAYER_GRID_BLOCKS = 4
"""Other players are marked to the nearest multiple of this, so that a guest is sent fewer changes."""


class BearingsSystem(System):
    """Reads `Inventory`, `Home`, `Died`, `SetMark` and `RemoveMark`. Writes `Waypoints` and `Bearings`."""

    def __init__(self) -> None:
        self.deaths = self.world.events.reader(Died)

    def process(self, dt: float) -> None:
        for death in self.deaths:
            if Player in components_by_type(death.entity):
                _waypoints_of(death.entity).last_death = cell_at(death.at)
        for player, (_, intent) in esper.get_components(Player, Intent):
            if intent.actions:
                _change_marks(player, intent)
            self._update_bearings(player)

    def _update_bearings(self, player: int) -> None:
        instruments = instruments_of(self.world.content, player)
        if not instruments:
            # `try_remove_component` would have every query rebuilt, even if there was nothing to remove.
            if esper.has_component(player, Bearings):
                esper.remove_component(player, Bearings)
            return
        markers = [*self._home_and_death(player)]
        if "map" in instruments:
            marks = [Marker(MarkerKind.MARK, title, (x, 0, z)) for title, x, z in _waypoints_of(player).marks]
            markers += [*_places(player), *marks, *self._other_players(player)]
        if not esper.has_component(player, Bearings):
            esper.add_component(player, Bearings())
        esper.component_for_entity(player, Bearings).markers = tuple(markers[:MAX_MARKERS])

    def _home_and_death(self, player: int) -> Iterator[Marker]:
        home = esper.try_component(player, Home)
        yield Marker(MarkerKind.HOME, "", home.bed if home else cell_at(self.world.spawn_point))
        if death := _waypoints_of(player).last_death:
            yield Marker(MarkerKind.DEATH, "", death)

    def _other_players(self, player: int) -> Iterator[Marker]:
        """Where the rules hide name tags, maps hide players too."""
        if not self.world.rules.name_tags:
            return
        for other, (named, position) in esper.get_components(Player, Position):
            if other != player and not is_out_of_play(other):
                x, y, z = (round(part / PLAYER_GRID_BLOCKS) * PLAYER_GRID_BLOCKS for part in position.value)
                yield Marker(MarkerKind.PLAYER, named.name, (x, y, z))


def _waypoints_of(player: int) -> Waypoints:
    if not esper.has_component(player, Waypoints):
        esper.add_component(player, Waypoints())
    return esper.component_for_entity(player, Waypoints)


def _places(player: int) -> list[Marker]:
    """Where a player's maps lead: first those in their main and off hands, and then the nearest."""
    inventory, position = components_of(player, Inventory, Position)
    stacks = [held(player), off_hand(player), *inventory.slots]
    ranked = []
    for number, stack in enumerate(stacks):
        if stack and stack.data and (marked := marked_place(stack)):
            name, (x, _, z) = marked
            distance = hypot(x - position.value.x, z - position.value.z)
            ranked.append((min(number, HANDS), distance, Marker(MarkerKind.PLACE, name, marked[1])))
    return list(dict.fromkeys(marker for _, _, marker in sorted(ranked)))


def _change_marks(player: int, intent: Intent) -> None:
    for change in intent.take(MarkChange):
        waypoints = _waypoints_of(player)
        marks = [mark for mark in waypoints.marks if mark[1:] != (change.x, change.z)]
        if isinstance(change, SetMark) and len(marks) < MAX_MARKS and in_world(change.x, 0, change.z):
            marks.append((typed_text(change.title)[:MAX_MARK_TITLE_LENGTH], change.x, change.z))
        waypoints.marks = marks
