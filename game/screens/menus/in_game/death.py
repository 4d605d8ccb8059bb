"""What a player sees when they have died."""

import time
from collections.abc import Callable

from components import Dead, Respawn
from components.players.survival import Belongings
from components.voxels.grid import cell_at
from game.screens.shell import Shell
from game.screens.ui.canvas import GOLD, MUTED, Canvas, Rect
from game.screens.ui.menu import Menu, Row
from game.screens.ui.widgets import Button, Text
from game.settings.keys import DEBUG_OVERLAY
from systems import World

CAUSES = {
    "fell": "You fell too far.",
    "drowned": "You drowned.",
    "burnt": "You burnt in lava.",
    "starved": "You starved.",
    "exploded": "You were blown up{by}.",
    "touched": "You were pricked once too often.",
    "struck": "You were struck down{by}.",
    "shot": "You were shot{by}.",
}
BELONGINGS = {
    Belongings.NONE: "You were carrying nothing.",
    Belongings.KEPT: "You keep your belongings.",
    Belongings.DROPPED: "What you dropped will lie there for 20 minutes, unless something destroys it.",
    Belongings.PARTLY_GONE: "Some of what you dropped is gone. The rest may lie there for 20 minutes.",
    Belongings.GONE: "Nothing is left of what you were carrying.",
    Belongings.UNKNOWN: "",
}
IGNORE_INPUT_SECONDS = 1.0
"""Presses are ignored for this long after a death, because they were meant for the fight."""


class DeathMenu(Menu):
    """Says how and where the player died, and offers to respawn. The world keeps running behind it."""

    caption = "You died"
    keeps_world_running = True
    back_prompt = None

    def __init__(
        self,
        shell: Shell,
        dead: Dead,
        world: World,
        send: Callable[[object], None],
        leave: Callable[[], None],
    ) -> None:
        cause = CAUSES.get(dead.cause, "Your health ran out.").format(by=_by_whom(dead, world))

        def belongings() -> str:
            text = BELONGINGS[dead.belongings]
            worth_going_back = dead.belongings in (Belongings.DROPPED, Belongings.PARTLY_GONE)
            label = shell.labels.of_action(DEBUG_OVERLAY)
            return f"{text} {label} shows where you are." if label and worth_going_back else text

        rows: list[Row] = [
            [Text(cause)],
            [Text("It was at x {}, y {}, z {}.".format(*cell_at(dead.at)), GOLD)],
            [Text(belongings, MUTED)],
            [Button("Respawn", lambda: send(Respawn()), main=True), Button("Leave", leave)],
        ]
        super().__init__(shell.stack, self.caption, rows)
        self.ignore_clicks_until = time.monotonic() + IGNORE_INPUT_SECONDS

    def draw(self, canvas: Canvas, dt: float) -> None:
        canvas.box(Rect(0, 0, canvas.width, canvas.height), (110, 10, 8, 110), -1)
        super().draw(canvas, dt)

    def press(self, key: str, shift: bool) -> None:
        if key != "space" or time.monotonic() >= self.ignore_clicks_until:
            super().press(key, shift)

    def press_button(self, button: str) -> None:
        if time.monotonic() >= self.ignore_clicks_until:
            super().press_button(button)

    def back(self) -> None:
        """Escape does nothing: the player must choose to respawn or to leave."""


def _by_whom(dead: Dead, world: World) -> str:
    """Such as " by Ann" or " by a zombie", or an empty string if no player or creature was the killer."""
    if dead.rival:
        return f" by {dead.rival}"
    creature = world.content.title(dead.killer).lower()
    if not creature:
        return ""
    article = "an" if creature[0] in "aeiou" else "a"
    return f" by {article} {creature}"
