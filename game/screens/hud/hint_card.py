"""The hint that a new player is on."""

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

WIDTH, MARGIN, SIZE, LINE = 186.0, 6.0, 7.5, 10.5


def show_hint(canvas: Canvas, player: int, art: ItemArt, shell: Shell, width: float = WIDTH) -> None:
    """It gives way to notices, which also want the top of the screen."""
    hint = art.content.hints.get(esper.component_for_entity(player, Guide).showing)
    if hint and not shell.notices.showing:
        labels = shell.labels
        text = with_labels(hint.text, labels)
        # On a screen of slots, the gamepad's buttons have other meanings.
        can_hide = shell.stack.top.plays or not labels.on_gamepad
        footnote = with_labels("{hints} hides hints", labels) if can_hide else ""
        looks = hint, art, width, text, footnote
        canvas.part("hint", looks, partial(_draw, canvas, *looks))


def with_labels(text: str, labels: Labels) -> str:
    """Put each action's key or button in the place of its `{name}`."""
    return re.sub(r"\{([\w:]+)\}", lambda name: labels.of_action(name[1]) or name[1], text)


def _draw(canvas: Canvas, hint: Hint, art: ItemArt, width: float, text: str, footnote: str) -> None:
    lines = canvas.wrap(text, width - 40, SIZE)
    card = Rect(MARGIN, MARGIN, width, 33 + len(lines) * LINE)
    canvas.box(card, PANEL)
    art.draw(canvas, ItemStack(hint.picture), Rect(card.x + 2, card.y + 3, 30, 30), 1)
    canvas.text(canvas.fit(hint.title, width - 40), card.x + 35, card.y + 11, GOLD)
    for number, line in enumerate(lines):
        canvas.text(line, card.x + 35, card.y + 24 + number * LINE, size=SIZE)
    canvas.text(footnote, card.x + width - 5, card.y + card.height - 7, MUTED, "right", 6.5)
