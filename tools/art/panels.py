"""What the inventory's panels show: hints in empty slots, and the progress of a furnace."""

from tools.art import armor, palette
from tools.art.canvas import TILE, Canvas, Point, marks

FLAME = """
    ......2.......
    ......32......
    .....232......
    .....3432..2..
    ..2.23442..3..
    ..3234543.232.
    .233445543232.
    .234456544432.
    .234556655432.
    .234566665432.
    .234566665432.
    ..2345665432..
    ...12344321...
    .....1111.....
"""

BIN = """
    ....0000....
    000000000000
    ............
    .0000000000.
    .0........0.
    .0.0.00.0.0.
    .0.0.00.0.0.
    .0.0.00.0.0.
    .0.0.00.0.0.
    .0.0.00.0.0.
    .0........0.
    ..00000000..
"""

ARROW = """
    ..............4.......
    ..............44......
    ..............434.....
    ..............4334....
    ..............43334...
    44444444444444433334..
    333333333333333333334.
    3333333333333333333333
    222222222222222222221.
    11111111111111122221..
    ..............12221...
    ..............1221....
    ..............121.....
    ..............11......
    ..............1.......
"""


def whole(drawing: str, shades: palette.Ramp) -> Canvas:
    """A drawing on a canvas of its own size."""
    rows = drawing.split()
    return Canvas(width=len(rows[0]), height=len(rows)).draw(drawing, shades)


def rim(drawing: str) -> set[Point]:
    """The marks that lie on the edge of a drawing."""
    shape = {(x, y) for x, y, _ in marks(drawing)}
    return {(x, y) for x, y in shape if not {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= shape}


def hint(drawing: str) -> Canvas:
    """The faint outline of what belongs in a slot."""
    rows, edge = drawing.split(), rim(drawing)
    canvas = Canvas()
    for x, y in edge:
        canvas[x + (TILE - len(rows[0])) // 2, y + (TILE - len(rows)) // 2] = palette.HINT[0]
    return canvas


def progress(name: str, drawing: str, shades: palette.Ramp) -> dict[str, Canvas]:
    """The full picture covers the empty one exactly, so that any part of it can be drawn on top."""
    empty = whole(drawing, palette.GROOVE[:1] * len(shades))
    for point in rim(drawing):
        empty[point] = palette.GROOVE[1]
    return {f"{name}_full": whole(drawing, shades), f"{name}_empty": empty}


def paint() -> dict[str, Canvas]:
    outlines = armor.PIECES | {"fuel": FLAME, "bin": BIN}
    return {
        **{f"slot_{name}": hint(drawing) for name, drawing in outlines.items()},
        **progress("flame", FLAME, palette.LAVA),
        **progress("arrow", ARROW, palette.WORKED_GOLD),
    }
