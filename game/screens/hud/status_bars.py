"""The crosshair, the hotbar, and the rows that say how a player is doing."""

from functools import cache, partial
from math import ceil

import esper
from PIL import Image

from components import (
    Appearance,
    Breath,
    Camera,
    Equipment,
    Health,
    Hunger,
    Intent,
    Inventory,
    ItemStack,
    View,
)
from components.ecs import components_of
from components.players.inventory import HOTBAR_SLOTS
from components.players.survival import BREATH_SECONDS, FALLING_ASLEEP, FULL, Sleeping
from game.screens.ui.canvas import CREAM, SHADOW, Canvas, Picture, Rect
from game.screens.ui.item_art import ItemArt, ui_picture
from systems import World, is_creative
from systems.actions.health import armor_points

SLOT = 30.0
NAME_SECONDS = 2.0
PIPS, PIP, PIP_SCALE = 10, 9, 1.5
"""How many are in a row, the pixels of each, and the units for each pixel."""
BAR, ROW = SLOT * HOTBAR_SLOTS, PIP * PIP_SCALE + 1
Meter = tuple[str, int]
"""Its picture, and how many halves of it are full."""


class Hud:
    """Draws what a player holds, and names it for a moment when that changes."""

    def __init__(self, world: World, art: ItemArt) -> None:
        self._world, self._art = world, art
        self._held: str | None = None
        self._held_for = 0.0
        self._darkness = 0.0

    def draw(self, canvas: Canvas, player: int, dt: float) -> None:
        self._draw_veil(canvas, player, dt)
        slots = esper.component_for_entity(player, Inventory).slots[:HOTBAR_SLOTS]
        selected = esper.component_for_entity(player, Intent).slot
        bar = Rect((canvas.width - BAR) / 2, canvas.height - SLOT - 5, BAR, SLOT)
        meters = [] if is_creative(player) else self._meters(player)
        if esper.component_for_entity(player, Camera).view in (View.FIRST_PERSON, View.BEHIND):
            canvas.part("crosshair", None, partial(_draw_crosshair, canvas))
        canvas.part(
            "hotbar", (slots, selected, self._art), partial(self._draw_hotbar, canvas, bar, slots, selected)
        )
        canvas.part("meters", meters, partial(_draw_meters, canvas, bar, meters))

        held = stack.item if (stack := slots[selected]) else None
        self._held, self._held_for = held, self._held_for + dt if held == self._held else 0.0
        if held and self._held_for < NAME_SECONDS:
            rows = 2 if len(meters) > 2 else min(len(meters), 1)
            canvas.text(
                self._world.content.title(held), canvas.width / 2, bar.y - 12 - rows * ROW, align="center"
            )

    def _draw_hotbar(self, canvas: Canvas, bar: Rect, slots: list[ItemStack | None], selected: int) -> None:
        for index, stack in enumerate(slots):
            slot = Rect(bar.x + index * SLOT, bar.y, SLOT, SLOT)
            canvas.picture(ui_picture("slot"), slot)
            if index == selected:
                canvas.picture(ui_picture("slot_selected"), slot.inset(-3), 1)
            if stack:
                self._art.draw(canvas, stack, slot, 2)

    def _meters(self, player: int) -> list[Meter]:
        health, hunger, breath, equipment = components_of(player, Health, Hunger, Breath, Equipment)
        shares = {"heart": health.points / health.maximum, "food": hunger.points / FULL}
        if armor := armor_points(self._world, equipment):
            shares["armor"] = armor / FULL
        if breath.seconds < BREATH_SECONDS:
            shares["bubble"] = breath.seconds / BREATH_SECONDS
        return [(kind, ceil(min(max(share, 0), 1) * 2 * PIPS - 1e-9)) for kind, share in shares.items()]

    def _draw_veil(self, canvas: Canvas, player: int, dt: float) -> None:
        """Red when hurt, and black when asleep."""
        sleeping, whole = esper.try_component(player, Sleeping), Rect(0, 0, canvas.width, canvas.height)
        self._darkness = (
            min(sleeping.seconds / FALLING_ASLEEP * 1.2, 1) if sleeping else max(self._darkness - dt, 0)
        )
        if self._darkness:
            canvas.box(whole, (6, 6, 14, round(255 * self._darkness)))
        if hurt := esper.component_for_entity(player, Appearance).pose.hurt:
            canvas.box(whole, (200, 20, 10, round(70 * hurt)))


def draw_pointer(canvas: Canvas, right: float, up: float) -> None:
    """A gamepad's aim in the isometric view. Its place is from the middle, in half the screen's height."""
    x, y = (canvas.width + right * canvas.height) / 2, (1 - up) * canvas.height / 2
    for offset in (-7, 3):
        for arm in (Rect(x + offset, y - 1, 4, 2), Rect(x - 1, y + offset, 2, 4)):
            canvas.box(arm.inset(-1), SHADOW)
            canvas.box(arm, CREAM, 1)


def _draw_crosshair(canvas: Canvas) -> None:
    x, y = canvas.width / 2, canvas.height / 2
    for arm in (Rect(x - 5, y - 0.5, 10, 1), Rect(x - 0.5, y - 5, 1, 10)):
        canvas.box(arm.inset(-0.5), (20, 14, 10, 110))
        canvas.box(arm, (255, 252, 240, 235), 1)


def _draw_meters(canvas: Canvas, bar: Rect, meters: list[Meter]) -> None:
    """Armour over health on the left, and air over food on the right."""
    for kind, halves in meters:
        on_the_left, rows = kind in ("heart", "armor"), 2 if kind in ("armor", "bubble") else 1
        picture = _row(kind, halves, on_the_left)
        width, height = (side * PIP_SCALE for side in picture.image.size)
        left = bar.x if on_the_left else bar.x + bar.width - width
        canvas.picture(picture, Rect(left, bar.y - 3 - rows * ROW, width, height))


@cache
def _row(kind: str, halves: int, from_the_left: bool) -> Picture:
    row = Image.new("RGBA", (PIPS * (PIP - 1) + 1, PIP))
    for pip in range(PIPS):
        fill = min(max(halves - 2 * pip, 0), 2)
        name = (kind if fill else None) if kind == "bubble" else f"{kind}_{('empty', 'half', 'full')[fill]}"
        if name:
            row.alpha_composite(
                ui_picture(name).image, ((pip if from_the_left else PIPS - 1 - pip) * (PIP - 1), 0)
            )
    return Picture(row)
