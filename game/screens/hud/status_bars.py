"""The crosshair, the hotbar, the off hand, and the meters for health, hunger, armour, air and experience."""

from functools import cache, partial
from math import ceil

import esper
from PIL import Image

from components import (
    Appearance,
    Breath,
    Camera,
    Equipment,
    Experience,
    Health,
    Hunger,
    Intent,
    Inventory,
    ItemStack,
    View,
)
from components.ecs import components_of
from components.players.inventory import HOTBAR_SLOTS
from components.players.survival import BREATH_SECONDS, FALL_ASLEEP_SECONDS, FULL_BAR_POINTS, Sleeping
from game.screens.ui.canvas import CREAM, SHADOW, Canvas, Color, Picture, Rect
from game.screens.ui.frames import ui_picture
from game.screens.ui.player_view import PlayerView
from systems import is_creative
from systems.actions.health import armor_points
from systems.actions.items import off_hand

SLOT_SIZE = 30.0
HOTBAR_WIDTH = SLOT_SIZE * HOTBAR_SLOTS
ITEM_NAME_SECONDS = 2.0
CROSSHAIR_ROOM = 10
ICONS_PER_METER = 10
ICON_PIXELS = 9
ICON_SCALE = 1.5
"""Canvas units for each pixel of a meter's icon."""
METER_HEIGHT = ICON_PIXELS * ICON_SCALE + 1
OFF_HAND_GAP = 8
EXPERIENCE_HEIGHT = 6
"""The room between the hotbar and the meters, for the bar of experience."""
EXPERIENCE_COLOR: Color = (164, 226, 70, 255)
FADE_SPEED = 1.2
"""Above 1, so that the screen is black a little before the player is asleep."""
Meter = tuple[str, int]
"""The name of a meter's icon, and how many half icons are full."""


class StatusBars:
    """Draws the crosshair, the hotbar and the meters, and for a moment the name of a newly held item."""

    def __init__(self, view: PlayerView) -> None:
        self._view = view
        self._held: str | None = None
        self._held_seconds = 0.0
        self._darkness = 0.0

    def draw(self, canvas: Canvas, dt: float) -> list[Rect]:
        """Returns the rectangles that are kept for it, whether or not it fills them now."""
        player, art = self._view.player, self._view.art
        self._draw_tint(canvas, player, dt)
        slots = esper.component_for_entity(player, Inventory).slots[:HOTBAR_SLOTS]
        selected = esper.component_for_entity(player, Intent).slot
        bar = Rect((canvas.width - HOTBAR_WIDTH) / 2, canvas.height - SLOT_SIZE - 5, HOTBAR_WIDTH, SLOT_SIZE)
        meters = [] if is_creative(player) else self._meters(player)
        camera = esper.try_component(player, Camera)
        if camera is None or camera.view in (View.FIRST_PERSON, View.BEHIND):
            canvas.cached_part("crosshair", None, partial(_draw_crosshair, canvas))
        other = off_hand(player)
        frames = [art.frame_of(stack) for stack in (*slots, other)]
        draw_hotbar = partial(self._draw_hotbar, canvas, bar, slots, selected, other)
        canvas.cached_part("hotbar", (slots, selected, other, frames, art), draw_hotbar)
        if meters and (experience := esper.try_component(player, Experience)):
            canvas.cached_part(
                "experience", experience.points, partial(_draw_experience, canvas, bar, experience)
            )
        canvas.cached_part("meters", meters, partial(_draw_meters, canvas, bar, meters))

        stack = slots[selected]
        held = art.title_of(stack) if stack else None
        self._held_seconds = self._held_seconds + dt if held == self._held else 0.0
        self._held = held
        rows = ceil(len(meters) / 2)  # Meters stand two to a row, and the name goes above them.
        top = bar.y - 18 - rows * METER_HEIGHT - (EXPERIENCE_HEIGHT if rows else 0)
        if held and self._held_seconds < ITEM_NAME_SECONDS:
            canvas.text(held, canvas.width / 2, top + 6, align="center")
        crosshair = Rect(canvas.width / 2, canvas.window_height / 2, 0, 0).inset(-CROSSHAIR_ROOM)
        kept = [crosshair, Rect(bar.x - 3, top, bar.width + 6, canvas.height - top)]
        return [*kept, _off_hand_slot(bar)] if other else kept

    def _draw_hotbar(
        self, canvas: Canvas, bar: Rect, slots: list[ItemStack | None], selected: int, other: ItemStack | None
    ) -> None:
        if other:
            canvas.picture(ui_picture("slot"), _off_hand_slot(bar))
            self._view.art.draw(canvas, other, _off_hand_slot(bar), 2)
        for index, stack in enumerate(slots):
            slot = Rect(bar.x + index * SLOT_SIZE, bar.y, SLOT_SIZE, SLOT_SIZE)
            canvas.picture(ui_picture("slot"), slot)
            if index == selected:
                canvas.picture(ui_picture("slot_selected"), slot.inset(-3), 1)
            if stack:
                self._view.art.draw(canvas, stack, slot, 2)

    def _meters(self, player: int) -> list[Meter]:
        health, hunger, breath, equipment = components_of(player, Health, Hunger, Breath, Equipment)
        shares = {"heart": health.points / health.maximum, "food": hunger.points / FULL_BAR_POINTS}
        if armor := armor_points(self._view.simulation.world, equipment):
            shares["armor"] = armor / FULL_BAR_POINTS
        if breath.seconds < BREATH_SECONDS:
            shares["bubble"] = breath.seconds / BREATH_SECONDS
        return [(kind, _half_icons(share)) for kind, share in shares.items()]

    def _draw_tint(self, canvas: Canvas, player: int, dt: float) -> None:
        """Tint the whole screen: red when the player is hurt, and black as they fall asleep."""
        whole = Rect(0, 0, canvas.width, canvas.window_height)
        if sleeping := esper.try_component(player, Sleeping):
            self._darkness = min(sleeping.seconds / FALL_ASLEEP_SECONDS * FADE_SPEED, 1)
        else:
            self._darkness = max(self._darkness - dt, 0)
        if self._darkness:
            canvas.box(whole, (6, 6, 14, round(255 * self._darkness)), -2)
        if hurt := esper.component_for_entity(player, Appearance).pose.hurt:
            canvas.box(whole, (200, 20, 10, round(70 * hurt)), -2)


def draw_pointer(canvas: Canvas, right: float, up: float, depth: int = 0) -> None:
    """Draw a gamepad's aim in the isometric view, at an offset from the middle in half screen heights."""
    x, y = (canvas.width + right * canvas.height) / 2, (1 - up) * canvas.height / 2
    for offset in (-7, 3):
        for arm in (Rect(x + offset, y - 1, 4, 2), Rect(x - 1, y + offset, 2, 4)):
            canvas.box(arm.inset(-1), SHADOW, depth)
            canvas.box(arm, CREAM, depth + 1)


def _draw_crosshair(canvas: Canvas) -> None:
    x, y = canvas.width / 2, canvas.window_height / 2
    for arm in (Rect(x - 5, y - 0.5, 10, 1), Rect(x - 0.5, y - 5, 1, 10)):
        canvas.box(arm.inset(-0.5), (20, 14, 10, 110))
        canvas.box(arm, (255, 252, 240, 235), 1)


def _off_hand_slot(bar: Rect) -> Rect:
    return Rect(bar.x - SLOT_SIZE - OFF_HAND_GAP, bar.y, SLOT_SIZE, SLOT_SIZE)


def _draw_experience(canvas: Canvas, bar: Rect, experience: Experience) -> None:
    """A thin bar that fills towards the next level, and the level between the meters."""
    groove = Rect(bar.x, bar.y - 2 - EXPERIENCE_HEIGHT, bar.width, EXPERIENCE_HEIGHT - 2)
    canvas.box(groove, (20, 14, 10, 200))
    if experience.progress:
        inside = groove.inset(1)
        canvas.box(inside._replace(width=max(inside.width * experience.progress, 1)), EXPERIENCE_COLOR, 1)
    if experience.level:
        canvas.text(str(experience.level), bar.middle[0], groove.y - 7, EXPERIENCE_COLOR, "center", depth=1)


def _half_icons(share: float) -> int:
    """How many half icons a share fills. It rounds up, but not for a rounding error alone."""
    return ceil(min(max(share, 0), 1) * 2 * ICONS_PER_METER - 1e-9)


def _draw_meters(canvas: Canvas, bar: Rect, meters: list[Meter]) -> None:
    """Armour over health on the left, and air over food on the right."""
    for kind, halves in meters:
        on_the_left = kind in ("heart", "armor")
        rows = 2 if kind in ("armor", "bubble") else 1
        picture = _meter_picture(kind, halves, on_the_left)
        width, height = (side * ICON_SCALE for side in picture.image.size)
        left = bar.x if on_the_left else bar.x + bar.width - width
        canvas.picture(
            picture, Rect(left, bar.y - 3 - EXPERIENCE_HEIGHT - rows * METER_HEIGHT, width, height)
        )


@cache
def _meter_picture(kind: str, halves: int, from_the_left: bool) -> Picture:
    """A whole meter as one picture, so that it is one sprite to draw."""
    spacing = ICON_PIXELS - 1  # Neighbours overlap by a pixel.
    image = Image.new("RGBA", (ICONS_PER_METER * spacing + 1, ICON_PIXELS))
    for index in range(ICONS_PER_METER):
        halves_here = min(max(halves - 2 * index, 0), 2)
        if name := _icon_name(kind, halves_here):
            position = index if from_the_left else ICONS_PER_METER - 1 - index
            image.alpha_composite(ui_picture(name).image, (position * spacing, 0))
    return Picture(image)


def _icon_name(kind: str, halves: int) -> str | None:
    """The picture for an icon with 0, 1 or 2 halves full. A bubble is either whole or absent."""
    if kind == "bubble":
        return kind if halves else None
    fullness = ("empty", "half", "full")[halves]
    return f"{kind}_{fullness}"
