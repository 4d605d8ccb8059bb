"""The tutorial card at the top left, which shows a player their current hint or their next advancement."""

from math import atan2, degrees, hypot
from typing import Any

from components import Intent, ItemStack, Phrase, Position
from components.content.advancements import Advancement
from components.content.hints import Hint
from components.ecs import components_of
from components.phrase import PLACEHOLDER
from components.players.survival import Guide
from game.screens.gamepad.labels import Labels
from game.screens.ui.canvas import GOLD, LINE_HEIGHT, MUTED, Canvas, Rect
from game.screens.ui.frames import Frame, draw_frame
from game.screens.ui.player_view import PlayerView
from systems.shared.rails.carts import is_in_a_cart

WIDTH, MARGIN, INDENT = 200.0, 6.0, 36
FOOTNOTE = Phrase("{hints} hides hints")
GOAL_FOOTNOTE = Phrase("{advancements} shows more")
BEARINGS = (
    Phrase("{distance} blocks ahead"),
    Phrase("{distance} blocks ahead, to the right"),
    Phrase("{distance} blocks to your right"),
    Phrase("{distance} blocks behind you"),
    Phrase("{distance} blocks behind you"),
    Phrase("{distance} blocks behind you"),
    Phrase("{distance} blocks to your left"),
    Phrase("{distance} blocks ahead, to the left"),
)
"""For each eighth of a turn, clockwise from the way that the player looks."""
IN_A_CART = Hint(
    title=Phrase("Ride the cart").template,
    text=Phrase("Move forward to push off. Press {sneak} to get out.").template,
    picture="minecart",
)


def draw_hint(canvas: Canvas, view: PlayerView, width: float = WIDTH, can_hide: bool = True) -> Rect | None:
    """Draw the player's current hint, unless a notice is using the top of the screen. Returns its card."""
    hint = _current_hint(view)
    if not hint or view.notices.showing:
        return None
    room = width - INDENT - MARGIN
    lines = [line for text in paragraphs_of(hint, view) for line in canvas.wrap(text, room)]
    texts = [*lines, Phrase(hint.title)]
    width = min(max(max(map(canvas.measure, texts)) + INDENT + MARGIN, WIDTH), width)
    card = Rect(MARGIN, MARGIN, width, (len(lines) + 2) * LINE_HEIGHT + 9)
    footnote = with_labels((FOOTNOTE if isinstance(hint, Hint) else GOAL_FOOTNOTE).template, view.labels)

    def draw() -> None:
        draw_frame(canvas, Frame.CARD, card)
        view.art.draw(canvas, ItemStack(hint.picture), Rect(card.x + 3, card.y + 4, 30, 30), 1)
        canvas.text(canvas.fit(Phrase(hint.title), room), card.x + INDENT, card.y + 11, GOLD)
        for number, line in enumerate(lines, start=1):
            canvas.text(line, card.x + INDENT, card.y + 12 + number * LINE_HEIGHT)
        if can_hide:
            canvas.text(footnote, card.right - MARGIN, card.bottom - 9, MUTED, "right")

    canvas.cached_part("hint", (hint, lines, card, room, can_hide and footnote, view.art), draw)
    return card


def _current_hint(view: PlayerView) -> Hint | Advancement | None:
    """Someone who sits in a cart that is standing still is told what to do, in any game mode."""
    guide, position = components_of(view.player, Guide, Position)
    is_still = position.value == position.previous
    if is_still and not guide.hidden and is_in_a_cart(view.simulation.world, view.player):
        return IN_A_CART
    content = view.art.content
    return content.hints.get(guide.showing) or content.advancements.get(guide.goal)


def paragraphs_of(hint: Hint | Advancement, view: PlayerView) -> list[str]:
    """Its text, and then the way to its site if it points to one."""
    paragraphs: list[str] = [with_labels(hint.text, view.labels)]
    guide, position, intent = components_of(view.player, Guide, Position, Intent)
    if isinstance(hint, Advancement) and hint.points and guide.way:
        east, south = guide.way[0] - position.value.x, guide.way[1] - position.value.z
        eighths = round((degrees(atan2(east, -south)) - intent.yaw) / 45) % len(BEARINGS)
        paragraphs.append(Phrase(BEARINGS[eighths].template, distance=int(round(hypot(east, south), -1))))
    return paragraphs


def with_labels(text: str, labels: Labels) -> Phrase:
    """A text in which each `{action}` stands for the name of the action's key or gamepad button."""
    names: dict[str, Any] = {
        action: labels.of_action(action) or action for action in PLACEHOLDER.findall(text)
    }
    return Phrase(text, **names)
