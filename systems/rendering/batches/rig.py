"""Bending box models: from a pose's drivers to a matrix for each part."""

from collections.abc import Mapping
from itertools import product
from struct import pack
from typing import NamedTuple

from PIL import ImageColor
from pyglm import glm

from components.content.models import DRIVERS, Model, ModelBox, Part

CORNERS = [glm.vec3(*corner) for corner in product((0, 1), repeat=3)]
THINNEST = 0.02
"""A flat box is this thick, so that it still has sides to light."""
TURNING_ORDER = ((1, glm.vec3(0, 1, 0)), (0, glm.vec3(1, 0, 0)), (2, glm.vec3(0, 0, 1)))
"""A part turns about z, then x, then y. Matrices are multiplied from the outside in."""


class Bone(NamedTuple):
    """A part, in blocks and radians."""

    parent: int
    """An index into `Rig.joints`' result, where 0 is the body as a whole."""
    offset: glm.vec3
    """From its parent's pivot to its own."""
    rest: glm.vec3
    moves: list[tuple[str, glm.vec3]]
    boxes: list[tuple[glm.mat4, bytes]]
    """Each from the unit cube, about the pivot, with `origin`, `size` and `paint` for shaders/model.vert."""


class Rig:
    """A model, ready to be posed."""

    def __init__(self, model: Model, layer: int, plain_layer: int) -> None:
        self.names, unit = ["", *model.parts], model.scale / 16

        def box_of(part: Part, box: ModelBox) -> tuple[glm.mat4, bytes]:
            corner = (glm.vec3(box.at) - box.grow - glm.vec3(part.pivot)) * unit
            size = glm.max(glm.vec3(box.size) + 2 * box.grow, THINNEST) * unit
            paint = (channel / 255 for channel in ImageColor.getrgb(box.color or "white"))
            skin = *box.uv, *model.texture_size, *box.size, plain_layer if box.color else layer, *paint, 1
            return glm.scale(glm.translate(corner), size), pack("12f", *skin)

        self.bones = [
            Bone(
                self.names.index(part.parent or ""),
                (glm.vec3(part.pivot) - glm.vec3(model.parts[part.parent].pivot if part.parent else 0))
                * unit,
                glm.radians(glm.vec3(part.rest)),
                [(driver, glm.radians(glm.vec3(turn))) for driver, turn in part.moves.items()],
                [box_of(part, box) for box in part.boxes],
            )
            for part in model.parts.values()
        ]
        still = self.boxes(dict.fromkeys(DRIVERS, 0.0), glm.mat4())
        self.nose = max((-(box * corner).z for box, _ in still for corner in CORNERS), default=0.0)
        """How far it reaches in front of its middle."""

    def joints(self, drivers: Mapping[str, float], placement: glm.mat4) -> list[glm.mat4]:
        """`placement`, and then where each part's pivot is and how it is turned."""
        joints = [placement]
        for parent, offset, angles, moves, _ in self.bones:
            for driver, turn in moves:
                angles = angles + turn * drivers[driver]
            matrix = glm.translate(joints[parent], offset)
            for index, axis in TURNING_ORDER:
                if angle := angles[index]:
                    matrix = glm.rotate(matrix, angle, axis)
            joints.append(matrix)
        return joints

    def boxes(self, drivers: Mapping[str, float], placement: glm.mat4) -> list[tuple[glm.mat4, bytes]]:
        pairs = zip(self.joints(drivers, placement)[1:], self.bones, strict=True)
        return [(joint * box, skin) for joint, bone in pairs for box, skin in bone.boxes]
