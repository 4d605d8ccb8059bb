"""Carts follow their rails, leave the end of a line as ordinary bodies, and rejoin a rail that they meet."""

import esper
from pyglm import glm

from components import Riding
from components.content.rails import SLOPES
from components.content.states import BlockState
from components.entities.cart import ANY_SPEED, CART_WIDTH_BLOCKS, Cart
from components.events.carts import CartArrived
from systems.actions.carts import get_out
from systems.core.queries import invalidate_sleepers
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System
from systems.rails.rolling.motion import Ahead, accelerated, is_powered, launch_direction, roll
from systems.shared.rails.carts import CartRow, CartsBySleep
from systems.shared.rails.track import LINES, line_of, rail_under

CATCH_HEIGHT_BLOCKS = 0.01
"""A cart that is no higher than this above a level rail is on it."""


@run_if(any_with(Cart))
class RollingSystem(System):
    """Reads rails. Writes each awake cart's `Cart`, `Position` and `Velocity`, and switches detectors on.

    Emits `CartArrived`. A cart that has stopped sleeps, and wakes as any other body does.
    """

    def __init__(self) -> None:
        self.carts = CartsBySleep()

    def process(self, dt: float) -> None:
        if not (esper.get_component(Cart) and (awake := self.carts.awake)):
            return
        riders = {self.world.find(riding.mount): rider for rider, riding in esper.get_component(Riding)}
        for row in awake:
            cart = row.cart
            was_on = cart.rail
            if cart.rail and not self._is_still_on_its_rail(row):
                cart.rail = None
            if cart.rail is None:
                self._catch_on_rail(row, dt)
            elif state := self.world.blocks.at(*cart.rail):
                self._run_on_rail(row, state, row.entity in riders, dt)
            row.body.guided = cart.rail is not None
            if cart.rail:
                self._work_rail(cart, riders.get(row.entity))
                if cart.rail != was_on:
                    self.world.events.emit(CartArrived(cart.rail, row.entity))

    def _work_rail(self, cart: Cart, rider: int | None) -> None:
        """Do what a detector or an activator does when a cart is on it."""
        assert cart.rail is not None
        state = self.world.blocks.at(*cart.rail)
        if state is None or (rail := state.definition.rail) is None:
            return
        if rail.detects and not is_powered(state):
            self.world.blocks.change(cart.rail, powered="yes")
        if rail.activates:
            cart.locked = is_powered(state)
            if cart.locked and rider is not None:
                get_out(self.world, rider)

    def _is_still_on_its_rail(self, row: CartRow) -> bool:
        """False if something has moved the cart, broken its rail, or reshaped the rail while it stood."""
        cart = row.cart
        assert cart.rail is not None
        line = line_of(self.world.blocks.at(*cart.rail))
        if line is None or cart.shape not in LINES:
            return False
        if line.shape != cart.shape and not glm.length(row.velocity.value):
            return False
        return row.position.value == LINES[cart.shape].point(cart.rail, cart.along)

    def _run_on_rail(self, row: CartRow, state: BlockState, ridden: bool, dt: float) -> None:
        world = self.world
        _, cart, position, velocity, body = row
        rail = state.definition.rail
        assert cart.rail is not None
        assert rail is not None
        cart.waiting = cart.queuing
        if cart.queuing:
            return
        old_speed = glm.dot(velocity.value, LINES[cart.shape].direction)
        launch = launch_direction(world.blocks, cart.rail, cart, body) if rail.boost and not old_speed else 0
        speed = accelerated(old_speed, cart, state, world.rules, ridden, launch, dt)
        at, new_velocity = position.value, glm.dvec3()
        if speed:
            at, new_velocity, ahead = roll(world.blocks, cart, body, speed, dt)
            cart.waiting = ahead is Ahead.UNLOADED
        if cart.waiting:
            # No time passes for it, so it neither gains speed nor loses any.
            new_velocity *= abs(old_speed / speed)
        is_at_rest = not (old_speed or glm.length(new_velocity) or cart.waiting) and at == position.value
        position.value = at
        velocity.value = new_velocity
        if is_at_rest:
            body.asleep = True
            invalidate_sleepers()

    def _catch_on_rail(self, row: CartRow, dt: float) -> None:
        """The physics systems have moved this cart. Put it on a rail, if it has reached one."""
        _, cart, position, velocity, body = row
        cart.waiting = False
        if (found := rail_under(self.world.blocks, position.value)) is None:
            return
        cell, line = found
        along = line.nearest(cell, position.value)
        on_rail = line.point(cell, along)
        # The block at the top of a slope holds a cart's box above the slope itself.
        catch_height = CART_WIDTH_BLOCKS / 2 if line.shape in SLOPES else CATCH_HEIGHT_BLOCKS
        if position.value.y + min(velocity.value.y * dt, 0.0) - on_rail.y > catch_height:
            return
        cart.rail, cart.shape, cart.along = cell, line.shape, along
        cart.speed_range = ANY_SPEED
        position.value = on_rail
        velocity.value = line.direction * glm.dot(velocity.value, line.direction)
        body.on_ground = False
        body.fallen = body.submerged = 0.0
