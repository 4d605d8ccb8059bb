"""The layout of each inventory screen's slots, and the drawing of its panels and progress indicators.

A position here is a column and a row, measured in slots from the panel's top left slot.
"""

from functools import cache
from math import ceil
from typing import Any

from components import Slot
from components.players.inventory import GRID_SIDE, HOTBAR_SLOTS
from components.players.workspace import BIN, RESULT
from game.screens.ui.canvas import GOLD, SHADOW, Canvas, Color, Picture, Rect
from game.screens.ui.item_art import ui_picture
from systems.shared.items.containers import ARMOR_SLOTS, FUEL, INPUT, OUTPUT, OpenContainers

PADDING, TITLE_HEIGHT = 8.0, 21.0
"""In canvas units."""
GAP = 0.3
"""Above the pack, in slots. The gap above the hotbar is half of this."""
WORK_AREA_ROWS = 4
"""The height of the part above the pack. A chest has as many rows as it needs instead."""
Positions = dict[Slot, tuple[float, float]]
EMPTY_SLOT_PICTURES = {
    **{Slot("worn", number): f"slot_{piece}" for number, piece in enumerate(ARMOR_SLOTS)},
    BIN: "slot_bin",
}
FURNACE_POSITIONS: Positions = {
    Slot("block", INPUT): (2.75, 0.5),
    Slot("block", FUEL): (2.75, 2.5),
    Slot("block", OUTPUT): (5.9, 1.5),
}
ARROW_POSITIONS = {"inventory": (6.75, 1.5), "crafting": (4.85, 1.5), "furnace": (4.35, 1.5)}
FLAME_POSITION = (2.75, 1.5)
BIN_POSITION = (8, 3)


def draw_panel(canvas: Canvas, panel: Rect, title: str) -> None:
    canvas.box(panel.inset(-1.5), SHADOW, -3)
    canvas.box(panel, (134, 98, 62, 255), -2)
    canvas.box(panel.inset(1.5), (74, 54, 40, 255), -1)
    canvas.text(canvas.fit(title, panel.width - 60), panel.x + PADDING, panel.y + 12, GOLD)


def draw_slot_background(canvas: Canvas, slot: Rect, color: Color | None = None) -> None:
    canvas.box(slot.inset(0.5), (30, 21, 17, 255), 0)
    canvas.box(
        Rect(slot.x + 1.5, slot.y + 1.5, slot.width - 2, slot.height - 2), color or (48, 35, 28, 255), 1
    )


def slot_positions(slots: OpenContainers, creative: bool) -> Positions:
    """The position of each slot of the open screen. The pack is at the bottom, with the hotbar lowest."""
    screen = slots.workspace.screen
    rows_above_pack = WORK_AREA_ROWS
    if screen == "chest":
        positions = _grid_positions(slots.shown("block"), HOTBAR_SLOTS, 0, 0)
        rows_above_pack = ceil(len(positions) / HOTBAR_SLOTS)
    elif screen == "furnace":
        positions = dict(FURNACE_POSITIONS)
    else:
        positions = _crafting_positions(slots, creative)
    pack = slots.shown("pack")
    pack_rows = ceil(len(pack) / HOTBAR_SLOTS)
    for slot in pack:
        row, column = divmod(slot.number, HOTBAR_SLOTS)
        # The hotbar is row 0 of the pack, but is drawn under the other rows.
        drawn_row = pack_rows + GAP / 2 if row == 0 else row
        positions[slot] = (column, rows_above_pack + GAP + drawn_row - 1)
    return positions


def _crafting_positions(slots: OpenContainers, creative: bool) -> Positions:
    """The grid, armour and result of the player's own inventory, or of a crafting table."""
    if slots.workspace.screen == "inventory":
        grid_corner, result = (4.5, 1.0), (8.0, 1.5)
    else:
        grid_corner, result = (1.4, 0.5), (6.4, 1.5)
    positions = _grid_positions(slots.shown("grid"), GRID_SIDE, *grid_corner)
    positions |= _grid_positions(slots.shown("worn"), 1, 0, 0)
    positions[RESULT] = result
    if creative:
        positions[BIN] = BIN_POSITION
    return positions


def _grid_positions(slots: list[Slot], columns: int, left: float, top: float) -> Positions:
    return {slot: (left + slot.number % columns, top + slot.number // columns) for slot in slots}


def draw_progress(canvas: Canvas, name: str, cell: Rect, share: float) -> None:
    """Draw an "arrow" that fills from the left, or a "flame" that burns down, with `share` of it filled."""
    empty = ui_picture(f"{name}_empty")
    width, height = empty.image.size
    rect = Rect(cell.middle[0] - width / 2, cell.middle[1] - height / 2, width, height)
    canvas.picture(empty, rect, 1)
    length = height if name == "flame" else width
    if pixels := ceil(min(max(share, 0), 1) * length):
        canvas.picture(_filled(name, pixels), rect, 2)


def furnace_progress(values: dict[Any, Any]) -> tuple[float, float]:
    """From a furnace's block data: the share of its fuel that is left, and of its smelting that is done."""
    fuel_left = values.get("fuel", 0) / (values.get("fuel_at_first") or 1)
    smelted = values.get("cooked", 0) / (values.get("needed") or 1)
    return fuel_left, smelted


@cache
def _filled(name: str, pixels: int) -> Picture:
    """The full picture of an indicator, with all but `pixels` of its length erased."""
    image = ui_picture(f"{name}_full").image.copy()
    width, height = image.size
    erased = (0, 0, width, height - pixels) if name == "flame" else (pixels, 0, width, height)
    image.paste(0, erased)
    return Picture(image)
