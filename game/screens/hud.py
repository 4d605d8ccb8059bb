"""The crosshair, the hotbar, and the rows that say how a player is doing."""

from functools import cache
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
    Sleeping,
    View,
)
from components.inventory import HOTBAR_SLOTS
from components.survival import BREATH_SECONDS, FALLING_ASLEEP, FULL
from game.screens.item_art import ItemArt, ui_picture
from game.screens.ui.canvas import Canvas, Picture, Rect
from systems import World, is_creative
from systems.actions.harm import armor_points

SLOT = 30.0
NAME_SECONDS = 2.0
PIPS, PIP, PIP_SCALE = 10, 9, 1.5
"""How many are in a row, the pixels of each, and the units for each pixel."""


class Hud:
    """Draws what a player holds, and names it for a moment when that changes."""

    def __init__(self, world: World, art: ItemArt) -> None:
        self._world, self._art = world, art
        self._held: str | None = None
        self._held_for = 0.0
        self._darkness = 0.0

    def draw(self, canvas: Canvas, player: int, dt: float) -> None:
        self._draw_veil(canvas, player, dt)
        x, y = canvas.width / 2, canvas.height / 2
        if esper.component_for_entity(player, Camera).view in (View.FIRST_PERSON, View.BEHIND):
            for arm in (Rect(x - 5, y - 0.5, 10, 1), Rect(x - 0.5, y - 5, 1, 10)):
                canvas.box(arm.inset(-0.5), (20, 14, 10, 110))
                canvas.box(arm, (255, 252, 240, 235), 1)

        slots, selected = (
            esper.component_for_entity(player, Inventory).slots,
            esper.component_for_entity(player, Intent).slot,
        )
        bar = Rect(x - SLOT * HOTBAR_SLOTS / 2, canvas.height - SLOT - 5, SLOT * HOTBAR_SLOTS, SLOT)
        for index, stack in enumerate(slots[:HOTBAR_SLOTS]):
            slot = Rect(bar.x + index * SLOT, bar.y, SLOT, SLOT)
            canvas.picture(ui_picture("slot"), slot)
            if index == selected:
                canvas.picture(ui_picture("slot_selected"), slot.inset(-3), 1)
            if stack:
                self._art.draw(canvas, stack, slot, 2)
        top = bar.y if is_creative(player) else self._draw_vitals(canvas, player, bar)

        held = stack.item if (stack := slots[selected]) else None
        self._held, self._held_for = held, self._held_for + dt if held == self._held else 0.0
        if held and self._held_for < NAME_SECONDS:
            canvas.text(self._world.content.title(held), x, top - 10, align="center")

    def _draw_vitals(self, canvas: Canvas, player: int, bar: Rect) -> float:
        """Health and armour on the left, and food and air on the right. Returns the top of them."""
        health, air = (
            esper.component_for_entity(player, Health),
            esper.component_for_entity(player, Breath).seconds,
        )
        armor = armor_points(self._world, esper.component_for_entity(player, Equipment))
        rows = [
            ("heart", health.points / health.maximum, 0),
            ("food", esper.component_for_entity(player, Hunger).points / FULL, 0),
            *([("armor", armor / FULL, 1)] if armor else []),
            *([("bubble", air / BREATH_SECONDS, 1)] if air < BREATH_SECONDS else []),
        ]
        tops = []
        for kind, share, tier in rows:
            on_the_left = kind in ("heart", "armor")
            picture = _row(kind, ceil(min(max(share, 0), 1) * 2 * PIPS - 1e-9), on_the_left)
            width, height = (side * PIP_SCALE for side in picture.image.size)
            tops.append(bar.y - 4 - (tier + 1) * height - tier)
            canvas.picture(
                picture, Rect(bar.x if on_the_left else bar.x + bar.width - width, tops[-1], width, height)
            )
        return min(tops)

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
