"""The frames that slots sit in, and where each screen puts its own."""

from functools import cache
from math import ceil
from typing import Any

from components import Slot
from components.players.inventory import GRID_SIDE, HOTBAR_SLOTS
from components.players.workspace import BIN, RESULT
from game.screens.ui.canvas import GOLD, SHADOW, Canvas, Color, Picture, Rect
from game.screens.ui.item_art import ui_picture
from systems.shared.items.containers import FUEL, INPUT, OUTPUT, PIECES, OpenSlots

PADDING, TITLE, GAP = 8.0, 21.0, 0.3
"""The last is in slots, as are all places here."""
Places = dict[Slot, tuple[float, float]]
EMPTY_MARKS = {Slot("worn", number): f"slot_{piece}" for number, piece in enumerate(PIECES)} | {
    BIN: "slot_bin"
}
ARROWS = {"inventory": (6.75, 1.5), "crafting": (4.85, 1.5), "furnace": (4.35, 1.5)}
FLAME = (2.75, 1.5)
LEAST_ROWS = 4


def draw_panel(canvas: Canvas, panel: Rect, title: str) -> None:
    canvas.box(panel.inset(-1.5), SHADOW, -3)
    canvas.box(panel, (134, 98, 62, 255), -2)
    canvas.box(panel.inset(1.5), (74, 54, 40, 255), -1)
    canvas.text(canvas.fit(title, panel.width - 60), panel.x + PADDING, panel.y + 12, GOLD)


def draw_well(canvas: Canvas, slot: Rect, color: Color | None = None) -> None:
    canvas.box(slot.inset(0.5), (30, 21, 17, 255), 0)
    canvas.box(
        Rect(slot.x + 1.5, slot.y + 1.5, slot.width - 2, slot.height - 2), color or (48, 35, 28, 255), 1
    )


def places(slots: OpenSlots, creative: bool) -> Places:
    """The column and the row of each slot. The pack is always at the bottom, with the hotbar lowest."""
    screen, found = slots.workspace.screen, Places()
    rows = LEAST_ROWS
    if screen == "chest":
        found = {
            slot: (slot.number % HOTBAR_SLOTS, slot.number // HOTBAR_SLOTS) for slot in slots.shown("block")
        }
        rows = ceil(len(found) / HOTBAR_SLOTS)
    elif screen == "furnace":
        found = {
            Slot("block", INPUT): (2.75, 0.5),
            Slot("block", FUEL): (2.75, 2.5),
            Slot("block", OUTPUT): (5.9, 1.5),
        }
    else:
        (x, y), result = ((4.5, 1), 8) if screen == "inventory" else ((1.4, 0.5), 6.4)
        found = {
            slot: (x + slot.number % GRID_SIDE, y + slot.number // GRID_SIDE) for slot in slots.shown("grid")
        }
        found |= {slot: (0, slot.number) for slot in slots.shown("worn")} | {RESULT: (result, 1.5)}
        if creative:
            found[BIN] = (8, 3)
    pack = slots.shown("pack")
    for slot in pack:
        row = slot.number // HOTBAR_SLOTS or ceil(len(pack) / HOTBAR_SLOTS) + GAP / 2
        found[slot] = (slot.number % HOTBAR_SLOTS, rows + GAP + row - 1)
    return found


def draw_progress(canvas: Canvas, name: str, cell: Rect, share: float) -> None:
    """An arrow that fills from the left, or a flame that burns down."""
    empty = ui_picture(f"{name}_empty")
    width, height = empty.image.size
    rect = Rect(cell.middle[0] - width / 2, cell.middle[1] - height / 2, width, height)
    canvas.picture(empty, rect, 1)
    if pixels := ceil(min(max(share, 0), 1) * (height if name == "flame" else width)):
        canvas.picture(_filled(name, pixels), rect, 2)


def furnace_progress(values: dict[Any, Any]) -> tuple[float, float]:
    """The share of its fuel that is left, and of its smelting that is done."""
    return values.get("fuel", 0) / (values.get("fuel_at_first") or 1), values.get("cooked", 0) / (
        values.get("needed") or 1
    )


@cache
def _filled(name: str, pixels: int) -> Picture:
    image = ui_picture(f"{name}_full").image.copy()
    width, height = image.size
    image.paste(0, (0, 0, width, height - pixels) if name == "flame" else (pixels, 0, width, height))
    return Picture(image)
