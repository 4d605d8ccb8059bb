"""The player's own arm, or what they hold, in front of the camera."""

from math import pi, radians, sin, sqrt, tan

import esper
from pyglm import glm

from components import Appearance, Camera, Hand
from components.entities.creature import Pose
from components.players.player import FULL_DRAW
from systems.actions.items import held
from systems.core.world import World
from systems.rendering.batches.item_batch import Pieces
from systems.rendering.batches.model_batch import Puppets
from systems.rendering.frame import Frame, light_at, turned

FIELD_OF_VIEW = 70.0
"""It is drawn the same at any other."""
CHANGE = 0.13
"""Seconds to lower one item, and again to raise the next."""


def _at(x: float, y: float, z: float) -> glm.mat4:
    return glm.translate(glm.vec3(x, y, z))


# Each is placed about the wrist. The camera looks along -z.
WRIST = glm.vec3(0.66, -0.58, -0.98)
ARM = _at(-0.08, 0.13, -0.06) * turned(y=14) * turned(x=135) * turned(y=8)
BLOCK = glm.scale(_at(0.02, 0.02, -0.04) * turned(y=40), glm.vec3(0.27))
TOOL = glm.scale(_at(0.04, 0.2, -0.05) * turned(y=118) * turned(z=24), glm.vec3(0.58))
PICTURE = glm.scale(_at(0.02, 0.1, -0.05) * turned(y=-45) * turned(x=-10), glm.vec3(0.42))
BOW = glm.scale(_at(0, 0.22, -0.05) * turned(y=-66) * turned(z=38), glm.vec3(0.58))


class FirstPersonHand:
    """Follows the held item with a short delay, so that a change is seen."""

    def __init__(self) -> None:
        self._shown: str | None = None
        self._raised = 0.0

    def add(
        self,
        puppets: Puppets,
        pieces: Pieces,
        world: World,
        player: int,
        camera: Camera,
        frame: Frame,
        dt: float,
    ) -> None:
        stack, hand = held(player), esper.component_for_entity(player, Hand)
        pose, wanted = esper.component_for_entity(player, Appearance).pose, stack.item if stack else None
        self._raised = min(self._raised + (dt if wanted == self._shown else -dt) / CHANGE, 1.0)
        if self._raised <= 0:
            self._shown, self._raised = wanted, 0.0

        stretch = tan(radians(camera.field_of_view * camera.widening / 2)) / tan(radians(FIELD_OF_VIEW / 2))
        wrist = glm.scale(frame.axes, glm.vec3(stretch, stretch, 1)) * self._wrist(pose, camera)
        light, item = light_at(world, frame.eye), world.content.item_fields(self._shown)
        effort = min(hand.engaged_for / FULL_DRAW, 1.0) if hand.engaged == self._shown else 0.0
        if self._shown is None:
            puppets.model("arm", wrist * ARM, Pose(), light)
        elif not world.content.look_of(self._shown).shape.flat_item:
            pieces.item(self._shown, wrist * BLOCK, light)
        elif item.shoots:
            picture = item.drawn[int(effort * (len(item.drawn) - 1))] if effort and item.drawn else None
            aimed = _at(-0.3 * sqrt(effort), 0.08 * sqrt(effort), 0.06 * effort) * turned(z=10 * effort)
            pieces.item(self._shown, wrist * aimed * BOW, light, texture=picture)
        else:
            lifted = min(effort * 6, 1.0) if item.food else 0.0
            chewing = _at(-0.42 * lifted, (0.06 + 0.025 * sin(hand.engaged_for * 23)) * lifted, 0.1 * lifted)
            pieces.item(self._shown, wrist * chewing * (TOOL if item.tool else PICTURE), light)

    def _wrist(self, pose: Pose, camera: Camera) -> glm.mat4:
        # A blow is quick on the way out, and slower on the way back.
        blow, sway = sin(sqrt(pose.swing) * pi), pose.vigor * camera.bobbing
        shift = glm.vec3(
            -0.3 * blow + 0.025 * sin(pose.stride) * sway,
            0.12 * sin(sqrt(pose.swing) * 2 * pi)
            - 0.025 * abs(sin(pose.stride)) * sway
            - 0.6 * (1 - self._raised) ** 2,
            -0.2 * sin(pose.swing * pi),
        )
        return glm.translate(WRIST + shift) * turned(y=20 * blow) * turned(x=-50 * blow)
