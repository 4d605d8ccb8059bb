"""The crosshair and the hotbar."""

from functools import lru_cache

from components import Content, Inventory
from components.inventory import HOTBAR_SLOTS
from game.screens.icons import icon
from game.screens.ui.canvas import Canvas, Picture, Rect
from systems.rendering.pictures import TEXTURES, read_picture

SLOT, ICON = 30.0, 22.0
NAME_SECONDS = 2.0


class Hud:
    """Draws what a player holds, and names it for a moment when that changes."""

    def __init__(self, content: Content) -> None:
        self._slot = Picture(read_picture(TEXTURES / "ui" / "slot.png"))
        self._selected = Picture(read_picture(TEXTURES / "ui" / "slot_selected.png"))
        self._icon = lru_cache(maxsize=64)(lambda item, pixels: Picture(icon(content, item, pixels)))
        self._held: str | None = None
        self._held_for = 0.0

    def draw(self, canvas: Canvas, inventory: Inventory, selected: int, dt: float) -> None:
        x, y = canvas.width / 2, canvas.height / 2
        for arm in (Rect(x - 5, y - 0.5, 10, 1), Rect(x - 0.5, y - 5, 1, 10)):
            canvas.box(arm.inset(-0.5), (20, 14, 10, 110))
            canvas.box(arm, (255, 252, 240, 235), 1)

        left, top = x - SLOT * HOTBAR_SLOTS / 2, canvas.height - SLOT - 5
        for index, stack in enumerate(inventory.slots[:HOTBAR_SLOTS]):
            slot = Rect(left + index * SLOT, top, SLOT, SLOT)
            canvas.picture(self._slot, slot)
            if index == selected:
                canvas.picture(self._selected, slot.inset(-3), 1)
            if stack:
                canvas.picture(
                    self._icon(stack.item, round(ICON * canvas.scale)), slot.inset((SLOT - ICON) / 2), 2
                )
            if stack and stack.count > 1:
                canvas.text(
                    str(stack.count), slot.x + SLOT - 3, top + SLOT - 7, align="right", size=8, depth=2
                )

        held = stack.item if (stack := inventory.slots[selected]) else None
        self._held, self._held_for = held, self._held_for + dt if held == self._held else 0.0
        if held and self._held_for < NAME_SECONDS:
            canvas.text(held.rpartition(":")[2].replace("_", " ").capitalize(), x, top - 12, align="center")
