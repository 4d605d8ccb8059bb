"""Finding carts, without looking at those that rest far away.

Carts are sorted into buckets by the block that they stand over, which is called spatial hashing.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from math import floor
from typing import NamedTuple

import esper
from pyglm import glm

from components import Body, Inventory, Kind, Position, Riding, Velocity
from components.content.rails import CartDesign
from components.ecs import components_by_type
from components.entities.cart import Cart
from components.transient import transient
from components.voxels.grid import SIZE, Cell, around, column_at
from systems.core.queries import Bodies, awake_bodies, invalidate_sleepers, sleeping_bodies
from systems.core.world import World


class CartRow(NamedTuple):
    """A cart, with the components that move it."""

    entity: int
    cart: Cart
    position: Position
    velocity: Velocity
    body: Body


class CartGrid:
    """Some carts, by where they were when it was made."""

    def __init__(self, carts: Iterable[CartRow]) -> None:
        self._buckets: defaultdict[tuple[int, int], list[CartRow]] = defaultdict(list)
        for row in carts:
            self._buckets[floor(row.position.value.x), floor(row.position.value.z)].append(row)
        columns = {(x // SIZE, z // SIZE) for x, z in self._buckets}
        self._nearby_columns = {key for column in columns for key in around(column)}
        """Those in which a point can be near a cart. Most players are in none."""

    def near(self, point: glm.dvec3, reach: float) -> list[CartRow]:
        """The carts within `reach` of a point along both x and z, and perhaps a few more. It is under 16."""
        if column_at(point) not in self._nearby_columns:
            return []
        xs = range(floor(point.x - reach), floor(point.x + reach) + 1)
        zs = range(floor(point.z - reach), floor(point.z + reach) + 1)
        return [row for key in product(xs, zs) if key in self._buckets for row in self._buckets[key]]


@transient()
class CartsBySleep:
    """The awake and the sleeping carts. It sorts them again only when the lists of bodies have changed."""

    def __init__(self) -> None:
        self._awake_bodies: Bodies | None = None
        self._awake: list[CartRow] = []
        self._sleeping_bodies: Bodies | None = None
        self._sleeping = CartGrid(())

    @property
    def awake(self) -> list[CartRow]:
        if (bodies := awake_bodies()) is not self._awake_bodies:
            self._awake_bodies, self._awake = bodies, _carts_among(bodies)
        return self._awake

    @property
    def sleeping(self) -> CartGrid:
        if (bodies := sleeping_bodies()) is not self._sleeping_bodies:
            self._sleeping_bodies, self._sleeping = bodies, CartGrid(_carts_among(bodies))
        return self._sleeping

    def grids(self) -> tuple[CartGrid, CartGrid]:
        """The awake carts, by where they are now, and the sleeping ones."""
        return CartGrid(self.awake), self.sleeping


def carts_near(grids: Iterable[CartGrid], point: glm.dvec3, reach: float) -> list[CartRow]:
    """As `CartGrid.near`, in several grids."""
    return [row for grid in grids for row in grid.near(point, reach)]


def inventories_on(rail: Cell) -> list[Inventory]:
    """Those of the carts that are on the rail at a cell."""
    return [inventory for _, (cart, inventory) in esper.get_components(Cart, Inventory) if cart.rail == rail]


def _carts_among(bodies: Bodies) -> list[CartRow]:
    carts = dict(esper.get_component(Cart))
    return [CartRow(entity, carts[entity], *parts) for entity, parts in bodies if entity in carts]


def wake(body: Body) -> None:
    if body.asleep:
        body.asleep = False
        invalidate_sleepers()


def is_in_a_cart(world: World, entity: int) -> bool:
    riding = components_by_type(entity).get(Riding)
    mount = world.find(riding.mount) if riding else None
    return mount is not None and Cart in components_by_type(mount)


def design_of(world: World, entity: int) -> CartDesign | None:
    """The `cart` fields of the item that an entity was made from, if it is a cart."""
    kind = components_by_type(entity).get(Kind)
    return world.content.item_definition(kind.name).cart if kind else None
