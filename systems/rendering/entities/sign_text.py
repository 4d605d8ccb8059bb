"""The text on signs."""

from PIL import Image
from pyglm import glm

from components.content.models import SKIN
from components.voxels.grid import COMPASS, around, column_at, middle_of
from systems.core.world import World
from systems.rendering.batches.model_batch import Puppets
from systems.rendering.fonts import lettering, text_width, wrap
from systems.rendering.frame import Frame, light_at, turned

SIGHT = 24.0
TEXELS, MARGIN = (SKIN, 72), 5
SIZES = (24, 19, 15, 12, 10, 8)
"""The largest that fits is used."""
INK = (44, 26, 14, 255)


class Signs:
    """Writes the nearest signs' texts on the puppets' spare layers, and keeps them while they are in use."""

    def __init__(self, puppets: Puppets) -> None:
        self._puppets = puppets
        self._layers: dict[str, int] = {}

    def add(self, world: World, frame: Frame) -> None:
        chunks = filter(None, map(world.blocks.chunks.get, around(column_at(frame.eye), 2)))
        written = (
            (cell, data.values["text"])
            for chunk in chunks
            for cell, data in chunk.data.items()
            if "text" in data.values
        )
        near = sorted((glm.distance(middle_of(cell), frame.eye), cell, str(text)) for cell, text in written)
        for distance, cell, text in near[: len(self._puppets.spare)]:
            state = world.blocks.at(*cell)
            if (
                distance > SIGHT
                or not frame.shows(middle_of(cell))
                or not (state and state.definition.screen == "sign" and state.boxes)
            ):
                continue
            x0, y0, _, x1, y1, face = (side / 16 - 0.5 for side in state.shape.boxes[0])
            # Turned half round, the poster's north side looks south, as the board's front does.
            facing = turned(y=180 - 90 * COMPASS.index(state.properties["facing"]))
            board = glm.translate(
                glm.translate(glm.vec3(middle_of(cell) - frame.eye)) * facing,
                glm.vec3(-x1, y0, -face - 0.006),
            )
            matrix = glm.scale(board, glm.vec3(x1 - x0, y1 - y0, 0.001))
            self._puppets.poster(self._layer(text), TEXELS, matrix, light_at(world, middle_of(cell)))

    def _layer(self, text: str) -> int:
        if (layer := self._layers.pop(text, None)) is None:
            spare = self._puppets.spare
            full = len(self._layers) == len(spare)
            layer = self._layers.pop(next(iter(self._layers))) if full else spare[len(self._layers)]
            self._puppets.paint(layer, _written(text[:200]))
        self._layers[text] = layer
        return layer


def _written(text: str) -> Image.Image:
    (width, height), picture = TEXELS, Image.new("RGBA", (SKIN, SKIN))
    for pixels in SIZES:
        lines, room = wrap(text, width - 2 * MARGIN, pixels), width - 2 * MARGIN
        whole_words = pixels <= SIZES[2] or all(text_width(word, pixels) <= room for word in text.split())
        if whole_words and len(lines) * pixels * 1.1 <= height - MARGIN:
            break
    for number, line in enumerate(lines):
        mask = lettering(line, pixels).point(lambda cover: 255 * (cover > 110))
        middle = height / 2 + (number - (len(lines) - 1) / 2) * pixels * 1.1
        picture.paste(INK, ((width - mask.width) // 2, round(middle - mask.height / 2)), mask)
    return picture
