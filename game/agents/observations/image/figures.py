"""Finding the creatures, players, items and loose blocks that are in view, and packing them for a kernel."""

from contextlib import suppress
from functools import lru_cache
from math import hypot, radians, tau
from struct import pack
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from components import Appearance, Body, Content, Dead, DroppedItem, Equipment, Intent, Inventory, Position
from components.content.models import DRIVERS
from components.ecs import CachedQuery, components_by_type, rows_oldest_first
from components.entities.creature import Remains
from components.entities.loose_blocks import LooseBlock
from components.errors import ContentError
from components.players.survival import Sleeping
from game.agents.observations.image.face_table import FaceTable
from game.agents.observations.image.figure_casting import FIGURE, PART
from game.agents.observations.image.poses import Drivers, pose_of
from game.agents.observations.image.view import View
from systems.core.world import World
from systems.rendering.batches.rig import Rig
from systems.rendering.entities import item_placement
from systems.rendering.transforms import Y_AXIS, rotation, translation

LOOKS = (Appearance, Remains, DroppedItem, LooseBlock)
"""An entity is drawn if it has one of these, and a `Position`."""
MAX_RADIUS = 8.0
"""No figure is expected to reach further than this from its feet, in blocks."""
MAX_ITEM_DISTANCE = 24.0
INSIDE_RADIUS = 0.45
"""An eye that is this near to the middle of a model or an item is inside it, and does not see it."""
LIGHT_HEIGHT = 0.7
"""Where a model's light is read, as a share of its height."""
CACHED_POSES = 2048
TOPPLED = translation(0, 0.25, 0) * rotation(z=90)
CENTRED = translation(-0.5, -0.5, -0.5)
Names = tuple[str | None, ...]

_drawn_entities = CachedQuery(
    (*LOOKS, Position), lambda: [row for look in LOOKS for row in rows_oldest_first(look, Position)]
)


class Figures:
    """Packs figures whose faces are in one `FaceTable`."""

    def __init__(self, content: Content, table: FaceTable) -> None:
        self._content = content.copy()
        self._table = table
        self._rig = lru_cache(maxsize=None)(self._make_rig)
        self._posed = lru_cache(maxsize=CACHED_POSES)(self._pack_model)
        self._figures: list[bytes] = []
        self._parts: list[bytes] = []

    def in_view(
        self, world: World, player: int, eye: glm.dvec3, view: View, size: tuple[int, int]
    ) -> tuple[NDArray[np.void], NDArray[np.void]]:
        """The arrays of `FIGURE` and of `PART`, for a picture of some width and height."""
        self._figures, self._parts = [], []
        forward = glm.dvec3(*view.axes[2])
        cone_slope = (
            hypot(*size) / 2 * view.pixel_size
        )  # Of the cone that goes through the picture's corners.
        cone_secant = hypot(1, cone_slope)
        for entity, (look, position) in _drawn_entities.get():
            offset = position.value - eye
            distance = glm.length(offset)
            if distance > view.distance + MAX_RADIUS or entity == player:
                continue
            parts = components_by_type(entity)
            body = parts.get(Body)
            radius = 1 + max(body.height, body.width) * 1.5 if body else MAX_RADIUS
            ahead = glm.dot(offset, forward)
            aside = glm.distance(offset, forward * ahead)
            if (
                parts
                and distance - radius < view.distance
                and aside < ahead * cone_slope + radius * cone_secant
            ):
                self._add(look, parts, glm.vec3(offset), world.clock.seconds)
        return np.frombuffer(b"".join(self._figures), FIGURE), np.frombuffer(b"".join(self._parts), PART)

    def _add(self, look: object, parts: dict[type, Any], offset: glm.vec3, seconds: float) -> None:
        if isinstance(look, Appearance):
            self._add_model(look, parts, offset, seconds)
        elif isinstance(look, Remains):
            self._add_model(look.appearance, parts, offset, seconds)
        elif isinstance(look, DroppedItem):
            self._add_item(look.stack.item, offset, seconds)
        elif isinstance(look, LooseBlock):
            with suppress(ContentError):  # The mod that defines the block is not loaded.
                faces = self._table.of_block(self._content.block(look.block))
                self._add_figure(glm.translate(offset + Y_AXIS / 2), 0, _part(CENTRED, faces))

    def _add_figure(self, matrix: glm.mat4, light_height: float, parts: bytes) -> None:
        self._figures.append(matrix.to_bytes() + pack("fi", light_height, len(parts) // PART.itemsize))
        self._parts.append(parts)

    def _add_item(self, item: str, offset: glm.vec3, seconds: float) -> None:
        is_flat = self._content.look_of(item).shape.flat_item
        size = item_placement.FLAT_SIZE if is_flat else item_placement.BLOCK_SIZE
        middle = offset + Y_AXIS * (item_placement.HOVER_HEIGHT + size / 2)
        if not INSIDE_RADIUS < glm.length(middle) < MAX_ITEM_DISTANCE:
            return
        # Seen from its edge, a flat item would slip between the rays. So it faces the eye, and does not spin.
        spin = seconds * item_placement.SPIN_RADIANS_PER_SECOND % tau
        angle = glm.atan(-middle.x, -middle.z) if is_flat else spin
        matrix = glm.scale(glm.rotate(glm.translate(middle), angle, Y_AXIS), glm.vec3(size))
        self._add_figure(matrix, 0, _part(CENTRED, self._table.of_item(item)))

    def _add_model(
        self, appearance: Appearance, parts: dict[type, Any], feet: glm.vec3, seconds: float
    ) -> None:
        height = parts[Body].height if Body in parts else 1.0
        if hypot(feet.x, feet.z) < INSIDE_RADIUS and -height - 0.1 < feet.y < 0.1:
            return
        yaw, drivers = pose_of(appearance, parts, seconds)
        matrix = glm.rotate(glm.translate(feet), -radians(yaw), Y_AXIS)
        if Remains in parts or Dead in parts or Sleeping in parts:
            matrix *= TOPPLED
        posed = self._posed(appearance.model, appearance.young, drivers, *_worn_and_held(parts))
        self._add_figure(matrix, height * LIGHT_HEIGHT, posed)

    def _pack_model(self, name: str, young: bool, drivers: Drivers, worn: Names, held: Names) -> bytes:
        """The parts of a posed model, with the items that it wears and those in its two hands."""
        if name not in self._content.models:
            return b""
        values = dict.fromkeys(map(str, DRIVERS), 0.0) | dict(drivers)
        rig, faces = self._rig(name, young)
        parts = [
            _part(matrix, box) for (matrix, _), box in zip(rig.boxes(values, glm.mat4()), faces, strict=True)
        ]
        for item in worn:
            parts.append(
                self._pack_model(self._content.item_definition(item).model or "", False, drivers, (), ())
            )
        joints = dict(zip(rig.joint_names, rig.joints(values, glm.mat4()), strict=True)) if any(held) else {}
        for item, hand in zip(held, ("hand", "off_hand"), strict=False):
            if item and hand in joints:
                is_flat = self._content.look_of(item).shape.flat_item
                grip = item_placement.FLAT_GRIP if is_flat else item_placement.BLOCK_GRIP
                parts.append(_part(joints[hand] * grip * CENTRED, self._table.of_item(item)))
        return b"".join(parts)

    def _make_rig(self, name: str, young: bool) -> tuple[Rig, list[range]]:
        """A model's skeleton, and the faces of each of its boxes."""
        model = self._content.models[name]
        faces = [self._table.of_box(model, box) for part in model.parts.values() for box in part.boxes]
        return Rig(model, skin_layer=0, white_layer=0, young=young), faces


def _part(matrix: glm.mat4, faces: range) -> bytes:
    return matrix.to_bytes() + pack("2q", faces.start, faces.stop)


def _worn_and_held(parts: dict[type, Any]) -> tuple[Names, Names]:
    """The items that an entity wears, and those in its main hand and its other hand."""
    worn = []
    held = [parts[Inventory].slots[parts[Intent].slot] if Inventory in parts and Intent in parts else None]
    if equipment := parts.get(Equipment):
        worn = [stack.item for stack in equipment.worn.slots if stack]
        held += equipment.off_hand.slots
    return tuple(worn), tuple([stack and stack.item for stack in held])
