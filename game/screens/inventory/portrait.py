"""The flat picture of a player and their armour on the inventory screen, painted on the CPU.

A model is a set of boxes. The front face of each is cut from the model's skin, and the faces are pasted from
the farthest to the nearest (the painter's algorithm).
"""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from components import Content
from systems.rendering.images import read_image

SIZE = (24, 38)
"""The picture's width and height, in sixteenths of a block."""
ZOOM = 8
"""Pixels for each sixteenth."""
FOOT_MARGIN = 1.5
"""The sixteenths that are left under the feet."""


class _FrontFace(NamedTuple):
    distance: float
    image: Image.Image
    corner: tuple[int, int]


def portrait(content: Content, models: tuple[str, ...]) -> Image.Image:
    """The named models, one inside another, seen from the front. Unknown names are left out."""
    faces = [face for name in models if name in content.models for face in _front_faces(content, name)]
    picture = Image.new("RGBA", (SIZE[0] * ZOOM, SIZE[1] * ZOOM))
    for face in sorted(faces, key=lambda face: -face.distance):
        picture.paste(face.image, face.corner, face.image)
    return picture


def _front_faces(content: Content, name: str) -> Iterator[_FrontFace]:
    model = content.models[name]
    skin = None
    if model.texture:
        skin = read_image(content.textures[model.texture])
        skin = skin.resize(model.texture_size, Image.Resampling.NEAREST)
    for part in model.parts.values():
        for box in part.boxes:
            x, y, z = box.at
            width, height, depth = box.size
            if not width or not height:
                continue
            if box.color or not skin:
                image = Image.new("RGBA", (1, 1), box.color)
            else:
                # A box is unfolded on the skin, with its top above its front and a side to the left of it.
                u, v = box.uv[0] + depth, box.uv[1] + depth
                image = skin.crop((u, v, u + width, v + height))
            left = SIZE[0] / 2 - x - width - box.grow
            top = SIZE[1] - FOOT_MARGIN - y - height - box.grow
            pixels_wide = max(round((width + 2 * box.grow) * ZOOM), 1)
            pixels_high = max(round((height + 2 * box.grow) * ZOOM), 1)
            image = image.resize((pixels_wide, pixels_high), Image.Resampling.NEAREST)
            yield _FrontFace(z - box.grow, image, (round(left * ZOOM), round(top * ZOOM)))
