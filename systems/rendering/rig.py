"""Bending box models: from drivers to a matrix for each box, for a whole herd at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from components.content.models import DRIVERS, Model

Floats = NDArray[np.float32]
THINNEST = 0.02
"""A flat box is this thick, so that it still has sides to light."""


class Rig:
    """A model as arrays. Its matrices act on column vectors, in blocks."""

    def __init__(self, model: Model, layer: int, plain_layer: int) -> None:
        parts, self.names, unit = list(model.parts.values()), list(model.parts), model.scale / 16
        self.pivots = np.array([part.pivot for part in parts], np.float32) * unit
        self._parents = [
            (index, self.names.index(part.parent)) for index, part in enumerate(parts) if part.parent
        ]
        self._rest = np.radians([part.rest for part in parts], dtype=np.float32)
        moves = [[part.moves.get(driver, (0, 0, 0)) for part in parts] for driver in DRIVERS]
        self._moves = np.radians(moves, dtype=np.float32).reshape(len(DRIVERS), -1)

        boxes = [(index, box) for index, part in enumerate(parts) for box in part.boxes]
        self._owners = [index for index, _ in boxes]
        self._boxes = np.zeros((len(boxes), 4, 4), np.float32)
        skins: list[Any] = []
        for matrix, (_, box) in zip(self._boxes, boxes, strict=True):
            matrix[:] = np.diag([*np.maximum(np.add(box.size, 2 * box.grow), THINNEST) * unit, 1])
            matrix[:3, 3] = np.subtract(box.at, box.grow) * unit
            paint = np.divide(ImageColor.getrgb(box.color or "white"), 255)
            skins.append(
                (*box.uv, *model.texture_size, *box.size, plain_layer if box.color else layer, *paint, 1)
            )
        self.skins = np.array(skins, np.float32).reshape(-1, 12)
        """For each box: `origin`, `size` and `paint`, as shaders/model.vert has them."""

    def parts(self, drivers: Floats, placements: Floats) -> Floats:
        """[body, part, 4, 4], from [body, driver] and [body, 4, 4]."""
        angles = self._rest + (drivers @ self._moves).reshape(len(drivers), -1, 3)
        (sx, sy, sz), (cx, cy, cz) = np.moveaxis(np.sin(angles), -1, 0), np.moveaxis(np.cos(angles), -1, 0)
        # About z, then x, then y.
        turns = np.array(
            [
                [cy * cz + sy * sx * sz, sy * sx * cz - cy * sz, sy * cx],
                [cx * sz, cx * cz, -sx],
                [cy * sx * sz - sy * cz, sy * sz + cy * sx * cz, cy * cx],
            ]
        ).transpose(2, 3, 0, 1)
        matrices = np.zeros((*angles.shape[:2], 4, 4), np.float32)
        matrices[..., :3, :3], matrices[..., 3, 3] = turns, 1
        matrices[..., :3, 3] = self.pivots - (turns @ self.pivots[..., None])[..., 0]
        for child, parent in self._parents:
            matrices[:, child] = matrices[:, parent] @ matrices[:, child]
        placed: Floats = placements[:, None] @ matrices
        return placed

    def boxes(self, parts: Floats) -> Floats:
        """[body, box, 4, 4], each from the unit cube."""
        placed: Floats = parts[:, self._owners] @ self._boxes
        return placed
