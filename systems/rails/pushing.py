"""What pushes a cart: its rider, a player who walks into it, and another cart.

A bump is an impulse between equal masses. All of a tick's impulses are worked out before any is applied,
so the order of the carts makes no difference.
"""

import esper
from pyglm import glm

from components import Body, Intent, Player, Position, Riding, Velocity
from components.entities.cart import ANY_SPEED, CART_WIDTH_BLOCKS, Cart
from systems.actions.carts import LEANING_REACH_BLOCKS
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System
from systems.shared.physics.locomotion import walk_direction
from systems.shared.rails.carts import CartGrid, CartRow, CartsBySleep, carts_near, wake
from systems.shared.rails.track import LINES

NUDGE_ACCELERATION = 3.0
"""Blocks a second squared. It is less than the pull of a slope, so a rider cannot climb one."""
NUDGE_SPEED = 2.5
"""Blocks a second. A rider has no effect on a cart that is going faster."""
SHOVE_ACCELERATION = 25.0
MIN_SHOVING_SPEED = 0.1
RESTITUTION = 0.2
"""The share of their closing speed at which two carts part."""
MIN_GAP_BLOCKS = 0.85
"""Between their middles. However hard they are pressed, two carts that are this near come no nearer."""
MIN_ALIGNMENT = 0.5
"""The cosine of the widest angle to its track from which a cart is bumped by one on another rail."""


@run_if(any_with(Cart))
class CartPushingSystem(System):
    """Reads riders' `Intent`, and players' and carts' bodies. Writes each cart's `Velocity` and limits.

    It also tells the physics systems which carts to leave alone.
    """

    def __init__(self) -> None:
        self.carts = CartsBySleep()

    def process(self, dt: float) -> None:
        if not esper.get_component(Cart):
            return
        pushed = self._nudge(dt) | self._shove(dt)
        self._wake_neighbours(pushed)
        if not (awake := self.carts.awake):
            return
        grids = self.carts.grids()
        impulses = [_bump(row, _in_line(row, grids, CART_WIDTH_BLOCKS)) for row in awake]
        for row, impulse in zip(awake, impulses, strict=True):
            row.body.guided = row.cart.rail is not None
            row.velocity.value += impulse

    def _nudge(self, dt: float) -> set[int]:
        """Push each slow cart the way that its rider would walk. Returns the carts that were pushed."""
        pushed = set()
        for _, (riding, intent, rider_body) in esper.get_components(Riding, Intent, Body):
            mount = self.world.find(riding.mount)
            if mount is None or rider_body.paused or not (intent.forward or intent.strafe):
                continue
            if found := esper.try_components(mount, Cart, Velocity, Body):
                _, velocity, body = found
                if glm.length(velocity.value) < NUDGE_SPEED:
                    east, south = walk_direction(intent)
                    velocity.value += glm.dvec3(east, 0, south) * NUDGE_ACCELERATION * dt
                    wake(body)
                    pushed.add(mount)
        return pushed

    def _shove(self, dt: float) -> set[int]:
        """Push each cart that a player is walking into, up to their own speed. Returns those carts."""
        pushed = set()
        walkers = [
            (position, velocity, body)
            for player, (_, position, velocity, body) in esper.get_components(
                Player, Position, Velocity, Body
            )
            if glm.length(velocity.value.xz) > MIN_SHOVING_SPEED
            and not (body.paused or esper.has_component(player, Riding))
        ]
        grids = self.carts.grids() if walkers else ()
        for position, velocity, body in walkers:
            reach = (body.width + CART_WIDTH_BLOCKS) / 2
            for row in carts_near(grids, position.value, reach):
                offset = row.position.value - position.value
                distance = glm.length(offset.xz)
                if not (0 < distance < reach and -row.body.height < offset.y < body.height):
                    continue
                away = glm.dvec3(offset.x, 0, offset.z) / distance
                walking = glm.dot(velocity.value, away)
                closing = walking - glm.dot(row.velocity.value, away)
                if walking > MIN_SHOVING_SPEED and closing > 0:
                    row.velocity.value += away * min(closing, SHOVE_ACCELERATION * dt)
                    wake(row.body)
                    pushed.add(row.entity)
        return pushed

    def _wake_neighbours(self, pushed: set[int]) -> None:
        """A cart that moves may bump a sleeping one, or leave one that was leaning on it."""
        for row in self.carts.awake:
            if row.entity in pushed or row.position.value != row.position.previous:
                for other, _, _ in _in_line(row, (self.carts.sleeping,), LEANING_REACH_BLOCKS):
                    wake(other.body)


Contact = tuple[CartRow, glm.dvec3, float]
"""Another cart, the unit vector towards it, and the distance to it."""


def _in_line(row: CartRow, grids: tuple[CartGrid, ...], reach: float) -> list[Contact]:
    """The carts within reach of one, except those that would pass it on a track beside its own."""
    contacts = []
    at = row.position.value
    for other in carts_near(grids, at, reach):
        offset = other.position.value - at
        distance = glm.length(offset)
        if not 0 < distance < reach:
            continue
        towards = offset / distance
        if _lies_along(row.cart, towards) or _lies_along(other.cart, towards):
            contacts.append((other, towards, distance))
    return contacts


def _lies_along(cart: Cart, direction: glm.dvec3) -> bool:
    return cart.rail is None or abs(glm.dot(LINES[cart.shape].direction, direction)) > MIN_ALIGNMENT


def _bump(row: CartRow, contacts: list[Contact]) -> glm.dvec3:
    """The change in a cart's velocity from those that it touches. Sets its `speed_range` and `queuing`."""
    cart, velocity = row.cart, row.velocity.value
    impulse = glm.dvec3()
    least, greatest = ANY_SPEED
    queuing = False
    for other, towards, distance in contacts:
        approach = glm.dot(velocity, towards)
        retreat = glm.dot(other.velocity.value, towards)
        if cart.waiting or other.cart.waiting:
            queuing |= other.cart.waiting and approach > 0 and retreat > 0
            retreat = 0.0
        elif approach > retreat:
            impulse -= towards * (approach - retreat) * (1 + RESTITUTION) / 2
        if distance < MIN_GAP_BLOCKS:
            if glm.dot(LINES[cart.shape].direction, towards) > 0:
                greatest = min(greatest, max(retreat, 0.0))
            else:
                least = max(least, -max(retreat, 0.0))
    cart.speed_range = least, greatest
    cart.queuing = queuing
    return impulse
