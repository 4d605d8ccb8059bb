"""The pause menu, and a world's rules."""

from collections.abc import Callable
from functools import partial

from components import Rules
from game.screens.menus.guests import host
from game.screens.menus.mods import ModsMenu
from game.screens.menus.new_world import DIFFICULTIES
from game.screens.menus.settings import SettingsMenu
from game.screens.shell import Shell
from game.screens.ui.canvas import GOLD, MUTED
from game.screens.ui.menu import Menu, Row
from game.screens.ui.screen import ScreenStack
from game.screens.ui.widgets import Button, Slider, Text, choice
from game.sessions.local import LocalSession
from game.sessions.session import Session
from game.settings.buttons import NEXT_SLOT, PREVIOUS_SLOT, Pad
from game.settings.keys import FIGURES, ISOMETRIC, PAUSE, SCREENSHOT, VIEW

WALK, HOTBAR = "forward left back right", "slot_1 slot_9"
CONTROLS = (
    (("Walk", WALK), ("Break, attack", "attack")),
    (("Jump, swim", "jump"), ("Place, use, eat", "use")),
    (("Sprint", "sprint"), ("Pick block", "pick")),
    (("Sneak, sink", "sneak"), ("Hotbar", HOTBAR)),
    (("Inventory", "inventory"), ("Drop", "drop")),
    (("Third person", VIEW), ("Hints", "hints")),
    (("Isometric view", ISOMETRIC), ("Chat, commands", "chat command")),
    (("Screenshot", SCREENSHOT), ("Where am I?", FIGURES)),
)
GOES_ON = "The world goes on meanwhile, for other players or scripts."


class PauseMenu(Menu):
    """The world stands still behind it, unless it has guests or scripts."""

    width = 380.0
    back_prompt = "Resume"

    def __init__(
        self, shell: Shell, session: Session, player: int, doings: Row, look_away: Callable[[], None]
    ) -> None:
        self._look_away = look_away
        stack, self._settings = shell.stack, shell.settings.values
        options = [Button("Settings", lambda: stack.push(SettingsMenu(shell)))]
        if isinstance(session, LocalSession):
            mods, rules = session.saved.mods, session.simulation.world.rules
            options += [
                Button("World rules", lambda: stack.push(RulesMenu(stack, rules))),
                Button(
                    "Mods",
                    lambda: stack.push(
                        ModsMenu(stack, mods.switches, lambda: (mods.found, mods.faults.errors))
                    ),
                ),
                Button(
                    lambda: "Guests" if session.server else "Open to LAN",
                    lambda: host(stack, session, player),
                ),
            ]

        rows: list[Row] = [
            [Button("Back to the game", self.back, main=True)],
            options,
            doings,
            *(
                [
                    text
                    for title, actions in pair
                    for text in (
                        Text(title, MUTED, "right"),
                        Text(partial(_bound_to, shell, actions), GOLD, "left"),
                    )
                ]
                for pair in CONTROLS
            ),
            [Text(lambda: GOES_ON if session.live else "In creative mode, tap jump twice to fly.", MUTED)],
        ]
        super().__init__(stack, "Paused", rows)

    def press(self, key: str, shift: bool) -> None:
        is_pause_key = key in self._settings.keys[PAUSE] and key not in ("mouse_left", "enter")
        super().press("escape" if is_pause_key else key, shift)

    def press_button(self, button: str) -> None:
        super().press_button(Pad.B if button == Pad.START else button)

    def lose_focus(self) -> None:
        self._look_away()


def _bound_to(shell: Shell, actions: str) -> str:
    """An entry of `CONTROLS`: its buttons if it has any and a gamepad was used last, or else its keys."""
    settings, labels = shell.settings.values, shell.labels
    if labels.on_gamepad and actions == WALK:
        return "Left stick"
    names = [PREVIOUS_SLOT, NEXT_SLOT] if actions == HOTBAR else actions.split()
    buttons = [labels.of_button(button) for name in names for button in settings.buttons[name]]
    if labels.on_gamepad and buttons:
        return ", ".join(buttons)
    keys = [shell.legend(key) for action in actions.split() for key in settings.keys[action][:1]]
    return f"{' to '.join(keys)}, wheel" if actions == HOTBAR else " ".join(keys) or "-"


class RulesMenu(Menu):
    """The rules that are saved with this world. Each slider runs through multiples of the usual value."""

    def __init__(self, stack: ScreenStack, rules: Rules) -> None:
        def slider(name: str, describe: Callable[[float], str], *multiples: float) -> Row:
            return [
                Slider(describe, rules, name, [getattr(Rules(), name) * multiple for multiple in multiples])
            ]

        rows = [
            slider(
                "walk_speed", "Walking speed: {:.1f} blocks a second".format, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4
            ),
            slider(
                "gravity", "Gravity: {:.0f} blocks a second squared".format, 0.125, 0.25, 0.5, 0.75, 1, 1.5, 2
            ),
            slider("jump_height", "Jump height: {:.2f} blocks".format, 0.5, 1, 1.4, 2, 3, 4, 6, 8),
            slider(
                "day_length",
                lambda s: f"Day length: {s / 60:.0f} minutes",
                0.05,
                0.1,
                0.25,
                0.5,
                1,
                2,
                3,
                6,
                72,
            ),
            [
                choice("Difficulty", rules, "difficulty", DIFFICULTIES),
                choice("Creatures spawn", rules, "spawning"),
            ],
            [choice("Explosions", rules, "explosions"), choice("Keep belongings", rules, "keep_belongings")],
        ]
        super().__init__(stack, "World rules", rows, [[Button("Done", self.back, main=True)]])
