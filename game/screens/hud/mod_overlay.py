"""The 2D things that mods show: labels over points in the world, and the parts of their HUDs."""

from functools import lru_cache

from PIL import Image
from pyglm import glm

from components import HudElement, HudImage, ItemStack, Label, Sidebar, Title
from game.screens.hud.layout import HudLayout
from game.screens.ui.canvas import CREAM, GOLD, LINE_HEIGHT, Canvas, Picture, Rect
from game.screens.ui.frames import Frame, draw_frame
from game.screens.ui.player_view import PlayerView
from systems.rendering import frame as rendering

MAX_LABELS = 32
# These are in the canvas's units.
ROW_HEIGHT, ICON_ROW_HEIGHT = 17, 24
MIN_BAR_WIDTH, MAX_SIDEBAR_WIDTH = 110, 170
PADDING = 6
IMAGE_BORDER = 2
TITLE_ZOOMS = (4, 3, 2)
"""The largest that fits is used."""
TITLE_HEIGHT_SHARE = 0.3
BAR_ALPHA = 170


def draw_labels(canvas: Canvas, view: PlayerView, shown: list[object], frame: rendering.Frame) -> None:
    """`frame` is the view that the world was drawn with."""
    labels = [thing for thing in shown if isinstance(thing, Label)]
    labels.sort(key=lambda label: glm.distance(label.at, frame.eye))
    on_screen = [(label, place) for label in labels if (place := _project(canvas, label, frame))]
    if len(on_screen) > MAX_LABELS:
        view.simulation.world.show.limits_passed.add(f"Only the nearest {MAX_LABELS} labels are drawn.")
    for label, place in on_screen[:MAX_LABELS]:
        canvas.text(label.text, *place, (*label.color, 255), "center", depth=-1)


def draw_mods_hud(canvas: Canvas, view: PlayerView, shown: list[object], layout: HudLayout) -> None:
    """The larger kinds of part choose their places first, so that small ones do not push them about."""
    titles = [thing for thing in shown if isinstance(thing, Title)]
    if titles:
        _draw_title(canvas, titles[-1], layout)
    fitted = [_draw_image(canvas, each, layout) for each in shown if isinstance(each, HudImage)]
    fitted += [_draw_sidebar(canvas, each, layout) for each in shown if isinstance(each, Sidebar)]
    fitted += [_draw_element(canvas, view, each, layout) for each in shown if isinstance(each, HudElement)]
    if not all(fitted):
        view.simulation.world.show.limits_passed.add(
            "A part of the HUD has no room at its anchor, and is left out."
        )


def _project(canvas: Canvas, label: Label, frame: rendering.Frame) -> tuple[float, float] | None:
    """Project the label's point onto the screen, as a vertex shader would."""
    clip = frame.view_projection * glm.vec4(glm.vec3(label.at - frame.eye), 1)
    # In perspective, w is the distance in front of the camera.
    if not (0 < clip.w < frame.fog_end and max(abs(clip.x), abs(clip.y)) < clip.w):
        return None
    return (1 + clip.x / clip.w) * canvas.width / 2, (1 - clip.y / clip.w) * canvas.window_height / 2


def _draw_title(canvas: Canvas, title: Title, layout: HudLayout) -> None:
    room = canvas.width - 40
    zoom = next(
        (zoom for zoom in TITLE_ZOOMS if canvas.measure(title.text, zoom) <= room / 2), TITLE_ZOOMS[-1]
    )
    text, subtitle = canvas.fit(title.text, room, zoom), canvas.fit(title.subtitle, room)
    x, y = canvas.width / 2, canvas.height * TITLE_HEIGHT_SHARE
    half_height = zoom * LINE_HEIGHT / 2
    canvas.text(text, x, y, (*title.color, 255), "center", zoom, depth=3)
    if subtitle:
        card = Rect(
            x - canvas.measure(subtitle) // 2 - PADDING,
            y + half_height,
            canvas.measure(subtitle) + 2 * PADDING,
            ROW_HEIGHT,
        )
        draw_frame(canvas, Frame.CARD, card, 3)
        canvas.text(subtitle, *card.middle, CREAM, "center", depth=3)
    width = max(canvas.measure(text, zoom), canvas.measure(subtitle) + 2 * PADDING)
    layout.taken.append(Rect(x - width / 2, y - half_height, width, 2 * half_height + ROW_HEIGHT))


def _draw_image(canvas: Canvas, image: HudImage, layout: HudLayout) -> bool:
    """An image with no clear pixel gets a frame."""
    picture, is_opaque = _picture(image.pixels, image.width, image.height)
    border = IMAGE_BORDER if is_opaque else 0
    width, height = (round(side * image.scale) + 2 * border for side in (image.width, image.height))
    if (rect := layout.place(image.corner, width, height)) is None:
        return False
    if is_opaque:
        draw_frame(canvas, Frame.CARD, rect)
    canvas.picture(picture, rect.inset(border), 1)
    return True


@lru_cache(maxsize=32)
def _picture(pixels: bytes, width: int, height: int) -> tuple[Picture, bool]:
    return Picture(Image.frombytes("RGBA", (width, height), pixels)), min(pixels[3::4]) == 255


def _draw_sidebar(canvas: Canvas, sidebar: Sidebar, layout: HudLayout) -> bool:
    widths = [canvas.measure(name) + canvas.measure(value) + 2 * PADDING for name, value in sidebar.rows]
    inner = min(max([canvas.measure(sidebar.title), *widths]), MAX_SIDEBAR_WIDTH)
    card = layout.place(sidebar.corner, inner + 2 * PADDING, (len(sidebar.rows) + 1) * LINE_HEIGHT + 10)
    if card is None:
        return False
    draw_frame(canvas, Frame.CARD, card)
    canvas.text(canvas.fit(sidebar.title, inner), card.middle[0], card.y + 10, GOLD, "center")
    for number, (name, value) in enumerate(sidebar.rows, start=1):
        y = card.y + 12 + number * LINE_HEIGHT
        value = canvas.fit(value, inner / 2) if widths[number - 1] > inner else value
        canvas.text(canvas.fit(name, inner - canvas.measure(value) - PADDING), card.x + PADDING, y)
        canvas.text(value, card.right - PADDING, y, GOLD, "right")
    return True


def _draw_element(canvas: Canvas, view: PlayerView, element: HudElement, layout: HudLayout) -> bool:
    """A line of text on a card, after an icon and over a bar if it has them."""
    text = canvas.fit(element.text, canvas.width / 2)
    height = ICON_ROW_HEIGHT if element.icon else ROW_HEIGHT
    indent = height if element.icon else PADDING
    width = indent + (canvas.measure(text) + PADDING if text else 0)
    if element.bar is not None:
        width = max(width, MIN_BAR_WIDTH)
    if (card := layout.place(element.corner, width, height)) is None:
        return False
    draw_frame(canvas, Frame.CARD, card)
    color = (*element.color, 255)
    if element.bar is not None:
        inside = card.inset(2)
        canvas.box(inside._replace(width=inside.width * element.bar), (*element.color, BAR_ALPHA), 1)
        color = CREAM
    if element.icon:
        view.art.draw(canvas, ItemStack(element.icon), card._replace(width=height), 1)
    canvas.text(text, card.x + indent, card.middle[1], color, depth=1)
    return True
