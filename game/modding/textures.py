"""A mod's folder of textures."""

from importlib.resources.abc import Traversable

from components import ContentError
from game.modding.declarations import Namespace
from game.modding.plan import Plan, Step
from systems.rendering.pictures import read_picture


def read_textures(names: Namespace, folder: Traversable) -> Step:
    """The step that adds a folder's PNGs. One that is named like an existing texture replaces it."""
    pictures = _pictures(folder)
    if names.mod:
        # A damaged picture should fail its mod now, and not the renderer later.
        for file in pictures.values():
            read_picture(file)
    # A file's name cannot have a colon, so another mod's `gems:ruby` is `gems.ruby.png`.
    own = {names.claim("textures", name): file for name, file in pictures.items() if "." not in name}

    def step(plan: Plan) -> None:
        textures = plan.content.textures
        replacing = {stem.replace(".", ":"): file for stem, file in pictures.items()}
        textures |= own | {name: file for name, file in replacing.items() if name in textures}

    return step


def _pictures(folder: Traversable) -> dict[str, Traversable]:
    try:
        files = list(folder.iterdir())
    except OSError as error:
        raise ContentError(f"{folder} cannot be read: {error.strerror}") from None
    return {
        file.name.lower()[:-4]: file
        for file in files
        if file.name.lower().endswith(".png") and file.name[0] != "."
    }
