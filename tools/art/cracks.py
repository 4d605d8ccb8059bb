"""The cracks that spread over a block as it is mined."""

from tools.art import palette
from tools.art.canvas import Canvas, marks

STAGES = 8

# Each digit is the stage at which that pixel breaks.
FRACTURE = """
    ..7......6....7.
    ...6.....5...6..
    ...5....4.556...
    77..4...3....7..
    ..654...2.....77
    .....3..2...45..
    ......21...3..6.
    .......0.123...7
    ....21.00...4...
    .543..10.....5..
    6...4...1....67.
    7...5...12...6.7
    ...6...3..3.7...
    .77...4...44....
    ......5.....56..
    .....76.......7.
"""


def crack(stage: int) -> Canvas:
    canvas = Canvas()
    broken = [(x, y) for x, y, mark in marks(FRACTURE) if int(mark) <= stage]
    # A pale lip under each dark pixel shows on bark and obsidian too.
    for x, y in broken:
        canvas[x, y + 1] = palette.CRACK_LIP[0]
    for point in broken:
        canvas[point] = palette.CRACK[0]
    return canvas


def paint() -> dict[str, Canvas]:
    return {f"crack_{stage}": crack(stage) for stage in range(STAGES)}
