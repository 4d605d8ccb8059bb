"""The shipped skins are what `python -m tools.art.creatures` paints, and their models' boxes fit them."""

from itertools import combinations

import pytest
from PIL import Image

from tools.art.canvas import Canvas
from tools.art.creatures import paint
from tools.art.creatures.colours import GLOW_ALPHA
from tools.art.creatures.layout import ROOT, Box, read_models

Skins = dict[str, Canvas]

MODELS = read_models()
PATHS = sorted({model.skin for model in MODELS.values()})


@pytest.fixture(scope="module")
def skins() -> Skins:
    return paint()


def boxes_on(path: str) -> set[Box]:
    """Boxes that share an area on purpose, having the same size and corner, count once."""
    wearers = [model for model in MODELS.values() if model.skin == path]
    return {box for model in wearers for boxes in model.parts.values() for box in boxes}


@pytest.mark.parametrize("path", PATHS)
def test_a_shipped_skin_is_what_the_script_paints(path: str, skins: Skins) -> None:
    canvas = skins[path]
    with Image.open(ROOT / f"{path}.png") as image:
        assert (image.mode, image.size) == ("RGBA", (canvas.width, canvas.height))
        assert image.tobytes() == canvas.to_image().tobytes(), "run `python -m tools.art.creatures`"


@pytest.mark.parametrize("path", PATHS)
def test_different_boxes_keep_to_their_own_areas(path: str) -> None:
    for first, second in combinations(boxes_on(path), 2):
        assert not first.points() & second.points(), (first, second)


@pytest.mark.parametrize("path", PATHS)
def test_every_box_fits_its_skin_and_is_painted(path: str, skins: Skins) -> None:
    texels = set(skins[path].points())
    for box in boxes_on(path):
        assert box.points() <= texels, box
        assert any(map(skins[path].painted, box.points())), box


def test_models_that_share_a_skin_agree_on_its_size(skins: Skins) -> None:
    for name, model in MODELS.items():
        assert model.skin_size == (skins[model.skin].width, skins[model.skin].height), name


def test_a_texel_is_a_hole_or_glows_or_is_solid(skins: Skins) -> None:
    for path, canvas in skins.items():
        assert {colour[3] for colour in canvas.pixels} <= {0, GLOW_ALPHA, 255}, path


@pytest.mark.parametrize("name", ["gloam", "thornspitter", "thorn"])
def test_what_can_hurt_glows_in_the_dark(name: str, skins: Skins) -> None:
    assert any(colour[3] == GLOW_ALPHA for colour in skins[MODELS[name].skin].pixels)
