"""The menu for changing a world's rules, such as its gravity and the length of its day."""

from collections.abc import Callable, Sequence

from components import Rules
from game.screens.menus.start.new_world import DIFFICULTIES
from game.screens.ui.menu import Menu, Row
from game.screens.ui.screen import ScreenStack
from game.screens.ui.widgets import Button, Slider, cycle_button

# Each slider stops at these multiples of its rule's default.
WALK_SPEED_MULTIPLES = (0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4)
GRAVITY_MULTIPLES = (0.125, 0.25, 0.5, 0.75, 1, 1.5, 2)
JUMP_HEIGHT_MULTIPLES = (0.5, 1, 1.4, 2, 3, 4, 6, 8)
DAY_LENGTH_MULTIPLES = (0.05, 0.1, 0.25, 0.5, 1, 2, 3, 6, 72)


class RulesMenu(Menu):
    """Edits a running world's `Rules`, which are saved with it."""

    def __init__(self, stack: ScreenStack, rules: Rules) -> None:
        def slider(name: str, describe: Callable[[float], str], multiples: Sequence[float]) -> Slider:
            default = getattr(Rules(), name)
            return Slider(describe, rules, name, [default * multiple for multiple in multiples])

        rows: list[Row] = [
            [slider("walk_speed", "Walking speed: {:.1f} blocks a second".format, WALK_SPEED_MULTIPLES)],
            [slider("gravity", "Gravity: {:.0f} blocks a second squared".format, GRAVITY_MULTIPLES)],
            [slider("jump_height", "Jump height: {:.2f} blocks".format, JUMP_HEIGHT_MULTIPLES)],
            [slider("day_length", _describe_day_length, DAY_LENGTH_MULTIPLES)],
            [
                cycle_button("Difficulty", rules, "difficulty", DIFFICULTIES),
                cycle_button("Creatures spawn", rules, "spawning"),
            ],
            [
                cycle_button("Explosions", rules, "explosions"),
                cycle_button("Keep belongings", rules, "keep_belongings"),
            ],
        ]
        super().__init__(stack, "World rules", rows, [[Button("Done", self.back, main=True)]])


def _describe_day_length(seconds: float) -> str:
    return f"Day length: {seconds / 60:.0f} minutes"
