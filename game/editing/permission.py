"""Asking mods whether a command or a script may change some blocks, through the `Editing` hook."""

from collections.abc import Iterable

from components import GameError, Phrase
from components.events.hooks import Editing
from components.voxels.grid import Cell
from game.editing.boxes import CellBox
from game.editing.jobs import Work
from systems import World

PROTECTED = Phrase("A mod protects some of those blocks.")


def check_may_edit(world: World, actor: int | None, boxes: Iterable[CellBox], cause: str) -> None:
    """Run the hook for each box, and raise a `GameError` if a mod refuses any."""
    if Editing not in world.handlers.by_type:
        return
    for box in boxes:
        if not world.allows(Editing(box.low, box.high, actor=actor, cause=cause)):
            raise GameError(PROTECTED)


def allowed_cells(
    world: World, actor: int | None, cells: dict[Cell, int], cause: str
) -> Work[dict[Cell, int]]:
    """Run the hook for each of some cells, and return those that no mod refuses, with their block ids."""
    if Editing not in world.handlers.by_type:
        return cells
    allowed = {}
    for index, (cell, block) in enumerate(cells.items()):
        if world.allows(Editing(cell, cell, actor=actor, cause=cause)):
            allowed[cell] = block
        yield index / len(cells)
    return allowed
