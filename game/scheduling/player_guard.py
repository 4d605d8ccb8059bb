"""Undoing what a mod's code does to break a player: deleting them, or removing a required component."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite
from typing import Any

from components import Appearance, Camera, GameError, Intent, Inventory, Player, Position, Viewer
from components.ecs import components_by_type, restore_components
from components.entities.identity import Identity
from components.players.inventory import PACK_SLOTS
from components.players.player import Guest, LocalControl
from systems.actions.players import DEFAULT_PLAYER_COMPONENTS
from systems.core.queries import controlled_players

REQUIRED_COMPONENTS = frozenset(
    (
        *DEFAULT_PLAYER_COMPONENTS,
        Appearance,
        Camera,
        Guest,
        Identity,
        Intent,
        LocalControl,
        Player,
        Position,
        Viewer,
    )
)
"""The components that the built-in systems and screens count on a player keeping."""


@contextmanager
def guarding_players() -> Iterator[None]:
    """Run a mod's code. If it deletes a player or removes a required component, undo that and raise."""
    before = {player: components_by_type(player).copy() for player in controlled_players()}
    try:
        yield
    finally:
        problems = [_repair(player, components) for player, components in before.items()]
    for problem in problems:
        if problem:
            raise GameError(problem)


def _repair(player: int, before: dict[type, Any]) -> str | None:
    """Repair a player, given the components that they had `before`. Returns what was wrong, or None."""
    now = components_by_type(player)
    # `slots.clear()` and `slots.pop()` are meant to take items away, and not the room for them.
    if (pack := now.get(Inventory)) and len(pack.slots) < PACK_SLOTS:
        pack.slots.extend([None] * (PACK_SLOTS - len(pack.slots)))
    position = before.get(Position)
    not_finite = position is not None and not isfinite(sum(position.value))
    if not_finite:
        before[Position].value = before[Position].previous
    if before.keys() <= now.keys():
        return "a player's position must be finite" if not_finite else None
    if not now:
        restore_components(player, before)
        return "a player cannot be deleted: to kill one, use damage(world, player, points)"
    if lost := REQUIRED_COMPONENTS.intersection(before.keys() - now.keys()):
        restore_components(player, {kind: before[kind] for kind in lost})
        names = " or ".join(sorted(kind.__name__ for kind in lost))
        return f"a player cannot do without their {names}: change its fields instead"
    return None
