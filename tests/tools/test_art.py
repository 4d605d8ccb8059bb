"""The shipped textures are what `python -m tools.art` paints, in the form the renderer expects."""

from itertools import pairwise

import pytest
from PIL import Image

from tools.art import cracks, flowers, leaves
from tools.art.canvas import TILE, Canvas, tile
from tools.art.catalogue import TEXTURE_DIR, paint_all

Textures = dict[str, Canvas]

PLANTS = ["short_grass", "dry_grass", "fern", "dead_bush", "reeds", *flowers.paint()]


@pytest.fixture(scope="module")
def textures() -> Textures:
    return paint_all()


def shape(canvas: Canvas) -> set[tuple[int, int]]:
    return set(filter(canvas.painted, canvas.points()))


def test_shipped_textures_are_what_the_script_paints(textures: Textures) -> None:
    for name, canvas in textures.items():
        with Image.open(TEXTURE_DIR / f"{name}.png") as image:
            assert (image.mode, image.size) == ("RGBA", (canvas.width, canvas.height)), name
            assert image.tobytes() == canvas.to_image().tobytes(), f"{name}: run `python -m tools.art`"


def test_cut_outs_are_clear_or_opaque_and_other_blocks_are_solid(textures: Textures) -> None:
    for path, canvas in textures.items():
        folder, name = path.split("/")
        if folder != "blocks" or name == "water" or name.startswith("crack_"):
            continue
        cut_out = name in (*PLANTS, "glass", "torch") or name.endswith("_leaves")
        assert {colour[3] for colour in canvas.pixels} == ({0, 255} if cut_out else {255}), name


def test_clear_pixels_are_not_black(textures: Textures) -> None:
    for name, canvas in textures.items():
        assert (0, 0, 0, 0) not in canvas.pixels, name


def test_leaves_let_a_little_sky_through() -> None:
    for name, canvas in leaves.paint().items():
        assert 0.12 <= 1 - len(shape(canvas)) / TILE**2 <= 0.18, name


def test_plants_are_rooted_on_the_bottom_row(textures: Textures) -> None:
    for name in PLANTS:
        assert any(y == TILE - 1 for _, y in shape(textures[f"blocks/{name}"])), name


def test_the_torch_covers_exactly_its_box(textures: Textures) -> None:
    assert shape(textures["blocks/torch"]) == {(x, y) for x in (7, 8) for y in range(6, TILE)}


def test_each_crack_grows_from_the_one_before() -> None:
    for earlier, later in pairwise(cracks.paint().values()):
        assert shape(earlier) < shape(later)


def test_a_ragged_drawing_is_refused() -> None:
    with pytest.raises(ValueError, match="row 1"):
        tile("... ..")
