"""A mod's folder of textures."""

from importlib.resources.abc import Traversable

from game.modding.content.declarations import Namespace
from game.modding.content.folders import files_in
from game.modding.registry import ModRegistry, Step
from systems.rendering.pictures import read_picture


def read_textures(names: Namespace, folder: Traversable) -> Step:
    """The step that adds a folder's PNGs. One that is named like an existing texture replaces it."""
    pictures = files_in(folder, ".png")
    if names.mod:
        # A damaged picture should fail its mod now, and not the renderer later.
        for file in pictures.values():
            read_picture(file)
    # A file's name cannot have a colon, so another mod's `gems:ruby` is `gems.ruby.png`.
    own = {names.claim("textures", name): file for name, file in pictures.items() if "." not in name}

    def step(registry: ModRegistry) -> None:
        textures = registry.content.textures
        replacing = {stem.replace(".", ":"): file for stem, file in pictures.items()}
        textures |= own | {name: file for name, file in replacing.items() if name in textures}

    return step
