"""A player and their armour, seen from the front."""

from PIL import Image

from components import Content
from systems.rendering.pictures import read_picture

SIZE, ZOOM = (24, 38), 8
"""In sixteenths of a block, and pixels for each."""


def portrait(content: Content, models: tuple[str, ...]) -> Image.Image:
    picture, fronts = Image.new("RGBA", (SIZE[0] * ZOOM, SIZE[1] * ZOOM)), []
    for model in (content.models[name] for name in models if name in content.models):
        skin = model.texture and read_picture(content.textures[model.texture]).resize(
            model.texture_size, Image.Resampling.NEAREST
        )
        for box in (
            box for part in model.parts.values() for box in part.boxes if box.size[0] and box.size[1]
        ):
            (x, y, z), (width, height, depth), (u, v) = box.at, box.size, box.uv
            front = (
                Image.new("RGBA", (1, 1), box.color)
                if box.color or not skin
                else skin.crop((u + depth, v + depth, u + depth + width, v + depth + height))
            )
            left, top = SIZE[0] / 2 - x - width - box.grow, SIZE[1] - 1.5 - y - height - box.grow
            size = max(round((width + 2 * box.grow) * ZOOM), 1), max(round((height + 2 * box.grow) * ZOOM), 1)
            fronts.append(
                (
                    z - box.grow,
                    front.resize(size, Image.Resampling.NEAREST),
                    (round(left * ZOOM), round(top * ZOOM)),
                )
            )
    for _, front, corner in sorted(fronts, key=lambda entry: -entry[0]):
        picture.paste(front, corner, front)
    return picture
