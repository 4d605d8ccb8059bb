"""Riding: a mount carries its rider, and moves as the rider's `Intent` says."""

import esper
from pyglm import glm

from components import Body, Dead, Intent, Mind, Position, Riding, Velocity
from components.entities.cart import Cart
from components.voxels.grid import column_at
from systems.actions.carts import get_out
from systems.actions.players import dismount
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System

SHARED_INTENT_FIELDS = ("forward", "strafe", "yaw", "pitch", "jump", "sprint", "sneak")
"""What a rider passes on to its mount."""


@run_if(any_with(Riding))
class ReinsSystem(System):
    """Reads a rider's `Intent`. Writes its mount's `Intent`, height and `Mind`.

    The rider dismounts on sneaking or dying, or when the mount is gone.
    """

    def process(self, dt: float) -> None:
        for rider, (riding, intent) in esper.get_components(Riding, Intent):
            mount = self.world.find(riding.mount)
            if mount is None and self._waits_for_terrain(rider):
                continue
            if mount is None or esper.has_component(rider, Dead):
                dismount(self.world, rider)
                continue
            mount_body = esper.try_component(mount, Body)
            is_cart = esper.has_component(mount, Cart)
            if intent.sneak and is_cart:
                get_out(self.world, rider)
                continue
            # On a flying mount, sneaking means to go down.
            if intent.sneak and not (mount_body and mount_body.flying):
                dismount(self.world, rider)
                continue
            rider_body = esper.try_component(rider, Body) or Body()
            # A cart needs no steering, so it rolls on while its rider's input is late.
            if mount_body and not is_cart and mount_body.paused != rider_body.paused:
                mount_body.paused = rider_body.paused
            if mount_body and not riding.mount_height:
                # The mount is made as tall as its rider's head, or it would carry them through a ceiling.
                riding.mount_height = mount_body.height
                mount_body.height = max(mount_body.height, riding.seat + rider_body.height)
            if mount_intent := esper.try_component(mount, Intent):
                for name in SHARED_INTENT_FIELDS:
                    setattr(mount_intent, name, getattr(intent, name))
                if mind := esper.try_component(mount, Mind):
                    mind.route = []
                    mind.grazing = False

    def _waits_for_terrain(self, rider: int) -> bool:
        """A mount is loaded with its column, which in a world that has just been opened may take a while."""
        position = esper.try_component(rider, Position)
        return position is not None and column_at(position.value) not in self.world.blocks.chunks


@run_if(any_with(Riding))
class RidingSystem(System):
    """Reads `Riding`. Writes the rider's `Position`, once its mount has moved."""

    def process(self, dt: float) -> None:
        for _, (riding, position, velocity, body) in esper.get_components(Riding, Position, Velocity, Body):
            mount = self.world.find(riding.mount)
            mount_position = None if mount is None else esper.try_component(mount, Position)
            if mount_position is None:
                continue
            seat = glm.dvec3(0, riding.seat, 0)
            position.value = mount_position.value + seat
            position.previous = mount_position.previous + seat
            velocity.value = glm.dvec3()
            body.fallen = 0
            body.on_ground = body.sprinting = False
