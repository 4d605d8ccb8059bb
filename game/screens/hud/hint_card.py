"""The tutorial card at the top left, which shows a new player their current hint."""

import re
from functools import partial

import esper

from components import ItemStack
from components.content.hints import Hint
from components.players.survival import Guide
from game.screens.gamepad.labels import Labels
from game.screens.shell import Shell
from game.screens.ui.canvas import GOLD, MUTED, PANEL, Canvas, Rect
from game.screens.ui.item_art import ItemArt

WIDTH, MARGIN, TEXT_SIZE, LINE_HEIGHT = 186.0, 6.0, 7.5, 10.5


def draw_hint(canvas: Canvas, player: int, art: ItemArt, shell: Shell, width: float = WIDTH) -> None:
    """Draw the player's current hint, unless a notice is using the top of the screen."""
    hint = art.content.hints.get(esper.component_for_entity(player, Guide).showing)
    if hint and not shell.notices.showing:
        labels = shell.labels
        text = with_labels(hint.text, labels)
        # On an inventory screen, the gamepad's button for hiding hints has another meaning.
        can_hide = shell.stack.top.plays or not labels.on_gamepad
        footnote = with_labels("{hints} hides hints", labels) if can_hide else ""
        inputs = hint, art, width, text, footnote
        canvas.cached_part("hint", inputs, partial(_draw_card, canvas, *inputs))


def with_labels(text: str, labels: Labels) -> str:
    """Replace each `{action}` in a text with the name of the action's key or gamepad button."""
    return re.sub(r"\{([\w:]+)\}", lambda name: labels.of_action(name[1]) or name[1], text)


def _draw_card(canvas: Canvas, hint: Hint, art: ItemArt, width: float, text: str, footnote: str) -> None:
    lines = canvas.wrap(text, width - 40, TEXT_SIZE)
    card = Rect(MARGIN, MARGIN, width, 33 + len(lines) * LINE_HEIGHT)
    canvas.box(card, PANEL)
    art.draw(canvas, ItemStack(hint.picture), Rect(card.x + 2, card.y + 3, 30, 30), 1)
    canvas.text(canvas.fit(hint.title, width - 40), card.x + 35, card.y + 11, GOLD)
    for number, line in enumerate(lines):
        canvas.text(line, card.x + 35, card.y + 24 + number * LINE_HEIGHT, size=TEXT_SIZE)
    canvas.text(footnote, card.x + width - 5, card.y + card.height - 7, MUTED, "right", 6.5)
