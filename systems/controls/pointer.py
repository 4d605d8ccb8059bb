"""Playing from above: movement follows the screen, and the pointer does the aiming."""

from dataclasses import replace
from math import atan2, cos, degrees, hypot, radians, sin

import esper
from pyglm import glm

from components import Body, Camera, Hit, Intent, Position, View
from components.entities.intent import look_direction
from components.players.player import ISOMETRIC_PITCH, LocalControl
from components.voxels.grid import cell_at
from systems.core.devices import Devices
from systems.core.system import System
from systems.shared.physics.raycast import block_along, entity_along, eye_of, with_mount

ABOVE, RANGE = 48.0, 220.0
"""With nothing cut away, the pointer's ray starts this far above the player."""
UP = (0, 1, 0)


class PointerSystem(System):
    """Reads `Devices` and an isometric `Camera`. Rewrites the `Intent` that `InputSystem` has just set."""

    def __init__(self, devices: Devices) -> None:
        self.devices = devices

    def process(self, dt: float) -> None:
        for player, (camera, intent, _) in esper.get_components(Camera, Intent, LocalControl):
            if camera.view is not View.ISOMETRIC:
                intent.aim = None
                continue
            heading = camera.yaw + degrees(atan2(intent.strafe, intent.forward))
            pace = min(hypot(intent.strafe, intent.forward), 1)
            intent.aim, target = self._point(player, camera)
            # The body faces where it is going, unless its hands are busy or it stands still.
            if pace and not (intent.attack or intent.use):
                intent.yaw, intent.pitch = heading % 360, 0
            else:
                intent.face(target - eye_of(player))
            turn = radians(heading - intent.yaw)
            intent.forward, intent.strafe = pace * cos(turn), pace * sin(turn)

    def _point(self, player: int, camera: Camera) -> tuple[Hit, glm.dvec3]:
        """The face under the pointer, and the point to turn to, which is a creature's if one is in front."""
        world, (across, up) = self.world, self.devices.pointer()
        ahead = look_direction(camera.yaw, ISOMETRIC_PITCH)
        right, upwards = look_direction(camera.yaw + 90, 0), look_direction(camera.yaw, ISOMETRIC_PITCH + 90)
        start = camera.eye + (right * across + upwards * up) * camera.zoom
        top = camera.eye.y + ABOVE if camera.ceiling is None else camera.ceiling - 1e-3
        start += ahead * ((top - start.y) / ahead.y)
        hit = block_along(world.blocks, start, ahead, RANGE)
        if hit is None:
            # Where there is nothing, it points at air, level with the player.
            point = start + ahead * ((camera.eye.y - start.y) / ahead.y)
            hit = Hit(cell_at(point), UP, point)
        elif glm.distance(hit.point, start) < 1e-6:
            hit = replace(hit, normal=UP)
        if (entity := entity_along(world.blocks, start, ahead, RANGE, with_mount(world, player))) is None:
            return hit, hit.point
        height = esper.component_for_entity(entity, Body).height
        return hit, esper.component_for_entity(entity, Position).value + glm.dvec3(0, height / 2, 0)
