"""Controls for the isometric view: the keys move relative to the screen, and the mouse pointer aims.

The block under the pointer is found by mouse picking. The view is orthographic, so every pixel's ray has
the same direction, and the pointer's place on the screen decides only where the ray starts.
"""

from math import atan2, cos, degrees, hypot, radians, sin

import esper
from pyglm import glm

from components import Body, Camera, Hit, Intent, Position, View
from components.entities.intent import look_direction
from components.players.player import ISOMETRIC_PITCH, LocalControl
from components.transient import transient
from components.voxels.grid import cell_at
from systems.core.devices import Devices
from systems.core.run_conditions import run_if
from systems.core.system import System
from systems.shared.cutaway import block_in_cutaway, past_cut_rock
from systems.shared.physics.raycast import block_along, entity_along, eye_of, with_mount

RAY_START_HEIGHT_BLOCKS = 48.0
"""How far above the player the pointer's ray starts, unless a cutaway hides the blocks up there."""
RAY_LENGTH_BLOCKS = 220.0
UP = (0, 1, 0)


def _is_pointing(system: System) -> bool:
    """Whether the view is isometric, or was on the last tick."""
    for _, (camera, intent, _) in esper.get_components(Camera, Intent, LocalControl):
        if camera.view is View.ISOMETRIC or intent.aim is not None:
            return True
    return False


@transient()
@run_if(_is_pointing)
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
            speed = min(hypot(intent.strafe, intent.forward), 1)
            intent.aim, target = self._pick(player, camera)
            # The body faces where it is going, or faces the pointer while it attacks, uses or stands still.
            if speed and not (intent.attack or intent.use):
                intent.yaw = heading % 360
                intent.pitch = 0
            else:
                intent.face(target - eye_of(player))
            # Express the movement relative to the way that the body now faces.
            turn = radians(heading - intent.yaw)
            intent.forward = speed * cos(turn)
            intent.strafe = speed * sin(turn)

    def _pick(self, player: int, camera: Camera) -> tuple[Hit, glm.dvec3]:
        """The block face under the pointer, and the point to turn to: there, or on a nearer entity."""
        world = self.world
        across, up = self.devices.pointer()
        ahead = look_direction(camera.yaw, ISOMETRIC_PITCH)
        right = look_direction(camera.yaw + 90, 0)
        upwards = look_direction(camera.yaw, ISOMETRIC_PITCH + 90)
        start = camera.eye + (right * across + upwards * up) * camera.zoom
        top = camera.eye.y + RAY_START_HEIGHT_BLOCKS if camera.ceiling is None else camera.ceiling - 1e-3
        # Slide the start along the ray to the height of the highest block that is shown.
        start += ahead * ((top - start.y) / ahead.y)
        if camera.ceiling is None:
            hit = block_along(world.blocks, start, ahead, RAY_LENGTH_BLOCKS)
        else:
            hit = block_in_cutaway(world.blocks, start, ahead, RAY_LENGTH_BLOCKS, camera.eye)
        if hit is None:
            # With no block under the pointer, aim at the air, level with the player.
            point = start + ahead * ((camera.eye.y - start.y) / ahead.y)
            hit = Hit(cell_at(point), UP, point)
        if camera.ceiling is not None:
            start = past_cut_rock(world.blocks, start, ahead)
        entity = entity_along(world.blocks, start, ahead, RAY_LENGTH_BLOCKS, with_mount(world, player))
        if entity is None:
            return hit, hit.point
        height = esper.component_for_entity(entity, Body).height
        return hit, esper.component_for_entity(entity, Position).value + glm.dvec3(0, height / 2, 0)
