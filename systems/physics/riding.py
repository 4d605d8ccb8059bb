"""One body carries another, and obeys it."""

import esper
from pyglm import glm

from components import Body, Dead, Intent, Mind, Position, Riding, Velocity
from systems.actions.players import dismount
from systems.core.system import System


class ReinsSystem(System):
    """Reads a rider's `Intent`. Writes its mount's, and ends `Riding` when it sneaks or either is gone."""

    def process(self, dt: float) -> None:
        for rider, (riding, intent) in esper.get_components(Riding, Intent):
            mount = self.world.find(riding.mount)
            body = None if mount is None else esper.try_component(mount, Body)
            obeyed = None if mount is None else esper.try_component(mount, Intent)
            if (
                mount is None
                or (intent.sneak and not (body and body.flying))
                or esper.has_component(rider, Dead)
            ):
                dismount(self.world, rider)
                continue
            if body and not riding.mount_height:
                # It stands as tall as its rider's head, or it would carry them through a ceiling.
                riding.mount_height = body.height
                body.height = max(
                    body.height, riding.seat + (esper.try_component(rider, Body) or Body()).height
                )
            if obeyed:
                for name in ("forward", "strafe", "yaw", "pitch", "jump", "sprint", "sneak"):
                    setattr(obeyed, name, getattr(intent, name))
                if mind := esper.try_component(mount, Mind):
                    mind.route, mind.grazing = [], False


class RidingSystem(System):
    """Reads `Riding`. Writes the rider's `Position`, once its mount has moved."""

    def process(self, dt: float) -> None:
        for _, (riding, position, velocity, body) in esper.get_components(Riding, Position, Velocity, Body):
            mount = self.world.find(riding.mount)
            if mount is not None and (under := esper.try_component(mount, Position)):
                seat = glm.dvec3(0, riding.seat, 0)
                position.value, position.previous = under.value + seat, under.previous + seat
                velocity.value, body.fallen, body.on_ground, body.sprinting = glm.dvec3(), 0, False, False
