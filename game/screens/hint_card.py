"""The hint that a new player is on."""

import re
from functools import partial

import esper

from components import ItemStack
from components.content.hints import Hint
from components.survival import Guide
from game.screens.item_art import ItemArt
from game.screens.shell import Shell
from game.screens.ui.canvas import GOLD, MUTED, PANEL, Canvas, Rect

WIDTH, MARGIN, SIZE, LINE = 186.0, 6.0, 7.5, 10.5


def show_hint(canvas: Canvas, player: int, art: ItemArt, shell: Shell, width: float = WIDTH) -> None:
    """It gives way to notices, which also want the top of the screen."""
    hint = art.content.hints.get(esper.component_for_entity(player, Guide).showing)
    if hint and not shell.notices.showing:
        canvas.part("hint", (hint, art, width), partial(_draw, canvas, hint, art, shell, width))


def _draw(canvas: Canvas, hint: Hint, art: ItemArt, shell: Shell, width: float) -> None:
    def with_keys(text: str) -> str:
        keys = shell.settings.values.keys
        return re.sub(
            r"\{([\w:]+)\}",
            lambda name: shell.legend(keys[name[1]][0]) if keys.get(name[1]) else name[1],
            text,
        )

    lines = canvas.wrap(with_keys(hint.text), width - 40, SIZE)
    card = Rect(MARGIN, MARGIN, width, 33 + len(lines) * LINE)
    canvas.box(card, PANEL)
    art.draw(canvas, ItemStack(hint.picture), Rect(card.x + 2, card.y + 3, 30, 30), 1)
    canvas.text(canvas.fit(hint.title, width - 40), card.x + 35, card.y + 11, GOLD)
    for number, line in enumerate(lines):
        canvas.text(line, card.x + 35, card.y + 24 + number * LINE, size=SIZE)
    canvas.text(
        with_keys("{hints} hides hints"), card.x + width - 5, card.y + card.height - 7, MUTED, "right", 6.5
    )
