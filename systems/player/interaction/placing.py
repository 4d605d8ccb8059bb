"""From a click on a face to the block that the player means."""

from collections.abc import Iterator

from components import Hit
from components.content.states import BlockState
from components.voxels.grid import HEADINGS, Cell, compass_point, moved
from systems.core.world import World

_FACING_A_WALL = {(-x, 0, -z): name for name, (x, _, z) in HEADINGS.items()}


def placements(
    world: World, item: str, hit: Hit, against: BlockState, yaw: float
) -> Iterator[tuple[Cell, str]]:
    """The cells and states to try for an item, the likeliest first."""
    content = world.content
    name = item if item in content.blocks else content.item_fields(item).places
    if name is None:
        return
    block, (dx, dy, dz) = content.block(name), hit.normal
    cell = hit.cell if against.definition.replaceable else moved(hit.cell, hit.normal)
    upper = dy < 0 or (dy == 0 and hit.point.y - hit.cell[1] > 0.5)
    if block.definition.doubles:
        if against.name == block.name and dy == (1 if against.properties["half"] == "bottom" else -1):
            cell = hit.cell
        if (there := world.blocks.at(*cell)) and there.name == block.name:
            upper = there.properties["half"] == "bottom"

    facing, wall = compass_point(yaw), _FACING_A_WALL.get(hit.normal)
    if wall and block.definition.on_wall:
        yield cell, content.block(block.definition.on_wall).but(facing=wall)
    # A door mirrors one on its left, so that a pair opens in the middle.
    left = world.blocks.at(*moved(cell, HEADINGS[compass_point(yaw - 90)]))
    wishes = {
        "facing": wall if wall and block.definition.hangs else facing,
        "half": "top" if upper else "bottom",
        "axis": "x" if dx else "z" if dz else "y",
    }
    chosen: dict[str, str] = {turn: wishes[turn] for turn in block.shape.turns}
    if block.definition.decays:
        chosen["placed"] = "yes"
    if (
        "right" in block.definition.states.get("hinge", ())
        and left
        and left.properties.get("hinge") == "left"
    ):
        chosen["hinge"] = "right"
    yield cell, block.but(**chosen)
    for turn in (90, -90, 180) if block.definition.twin == "ahead" else ():
        yield cell, block.but(**chosen | {"facing": compass_point(yaw + turn)})
