"""Carts that gather items, as a hopper does."""

from collections import defaultdict
from itertools import product
from math import floor

import esper
from pyglm import glm

from components import Body, Inventory, Kind, Position, Reaching
from components.ecs import CachedQuery, components_of
from components.entities.cart import Cart
from components.rules import TICKS_PER_SECOND
from components.voxels.grid import STEPS, UP, cell_at, moved
from systems.actions.ordering import position_key
from systems.actions.transfers import Container, block_container, collect, entity_container, move_one
from systems.core.queries import dropped_items
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System
from systems.shared.blocks.furnishings import container_cells
from systems.shared.rails.carts import CartsBySleep

RESTING_TURNS = 8
"""A cart that stands still works on one turn in this many, and makes up for the others."""
REACH_SIDEWAYS_BLOCKS = 0.8
REACH_DOWN_BLOCKS = 0.5
REACH_UP_BLOCKS = 2.1
"""Enough to take the items that lie on a block over the track."""
ItemBuckets = defaultdict[tuple[int, int], list[int]]
"""Dropped items, by the x and z of the block that they are over."""


@run_if(any_with(Cart))
class CartCollectingSystem(System):
    """Moves dropped items, and an item a turn from the container above, into each cart that `collects`.

    Runs `Reaching` for that container.
    """

    def __init__(self) -> None:
        self.carts = CartsBySleep()

    def process(self, dt: float) -> None:
        if not esper.get_component(Cart):
            return
        by_kind = _CARTS_BY_KIND.get()
        carts = set[int]().union(
            *(by_kind.get(kind, ()) for kind in self.world.content.named("#cart.collects"))
        )
        turn = self.world.clock.ticks // max(round(dt * TICKS_PER_SECOND), 1)
        if turn % RESTING_TURNS:
            carts.intersection_update(row.entity for row in self.carts.awake)
        if not (collectors := sorted(filter(_is_unlocked, carts), key=position_key)):
            return
        items: ItemBuckets = defaultdict(list)
        for item, (_, position, _) in dropped_items():
            items[floor(position.value.x), floor(position.value.z)].append(item)
        for cart in collectors:
            self._drain_container(cart)
            if items and esper.entity_exists(cart):  # A hook may have removed it.
                _pick_up(entity_container(self.world, cart), _position(cart), items)

    def _drain_container(self, cart: int) -> None:
        world = self.world
        if not esper.entity_exists(cart):
            return
        kind, position, body = components_of(cart, Kind, Position, Body)
        cell = cell_at(position.value)
        over = moved(cell, STEPS[UP])
        if block_container(world, over) is None:
            return
        halves = sorted(container_cells(world.blocks, over))
        allowed = all(world.allows(Reaching(half, kind.name, cell, cause="drained")) for half in halves)
        # The hooks may have changed either end.
        if allowed and esper.entity_exists(cart) and (above := block_container(world, over)):
            own = entity_container(world, cart)
            for _ in range(RESTING_TURNS if body.asleep else 1):
                if not move_one(above, own):
                    break


def _carts_by_kind() -> dict[str, set[int]]:
    by_kind = defaultdict(set)
    for entity, (_, kind, _) in esper.get_components(Cart, Kind, Inventory):
        by_kind[kind.name].add(entity)
    return by_kind


_CARTS_BY_KIND = CachedQuery((Cart, Kind, Inventory), _carts_by_kind)


def _is_unlocked(cart: int) -> bool:
    return not esper.component_for_entity(cart, Cart).locked


def _pick_up(own: Container, at: glm.dvec3, items: ItemBuckets) -> None:
    x, _, z = cell_at(at)
    near = (item for key in product((x - 1, x, x + 1), (z - 1, z, z + 1)) for item in items.get(key, ()))
    within_reach = [item for item in near if esper.entity_exists(item) and _reaches(_position(item) - at)]
    for item in sorted(within_reach, key=lambda item: glm.distance(_position(item), at)):
        collect(own, item)


def _position(entity: int) -> glm.dvec3:
    return esper.component_for_entity(entity, Position).value


def _reaches(offset: glm.dvec3) -> bool:
    is_beside = max(abs(offset.x), abs(offset.z)) < REACH_SIDEWAYS_BLOCKS
    return is_beside and -REACH_DOWN_BLOCKS < offset.y < REACH_UP_BLOCKS
