"""The pause menu, with its table of the main controls."""

from collections.abc import Callable, Sequence
from functools import partial

from components import Phrase
from components.phrase import joined
from game.screens.menus.in_game.rules import RulesMenu
from game.screens.menus.mods import ModsMenu, ModStatus
from game.screens.menus.options.settings import SettingsMenu
from game.screens.shell import Shell
from game.screens.ui.canvas import GOLD, MUTED
from game.screens.ui.menu import Menu, Row
from game.screens.ui.screen import ScreenStack
from game.screens.ui.widgets import Button, Text
from game.sessions.local import LocalSession
from game.sessions.session import Session
from game.settings.buttons import NEXT_SLOT, PREVIOUS_SLOT, Pad
from game.settings.keys import DEBUG_OVERLAY, ISOMETRIC, PAUSE, SCREENSHOT, VIEW, action_title

WALK, HOTBAR = "forward left back right", "slot_1 slot_9"
CONTROLS = (
    ((Phrase("Walk"), WALK), (Phrase("Break, attack"), "attack")),
    ((Phrase("Jump, swim"), "jump"), (Phrase("Place, use, eat"), "use")),
    ((Phrase("Sprint"), "sprint"), (Phrase("Pick block"), "pick")),
    ((Phrase("Sneak, sink"), "sneak"), (Phrase("Hotbar"), HOTBAR)),
    ((Phrase("Inventory"), "inventory"), (Phrase("Drop"), "drop")),
    ((Phrase("Third person"), VIEW), (Phrase("Hints"), "hints")),
    ((Phrase("Isometric view"), ISOMETRIC), (Phrase("Chat, commands"), "chat command")),
    ((Phrase("Screenshot"), SCREENSHOT), (Phrase("Where am I?"), DEBUG_OVERLAY)),
)
"""The table of controls. A row has two entries, and an entry is a title and space-separated actions."""
STILL_RUNNING = Phrase("The world goes on meanwhile, for other players or scripts.")


class PauseMenu(Menu):
    """The world stops while this is open, unless it has guests or scripts."""

    width = 380.0
    back_prompt = Phrase("Resume")

    def __init__(
        self,
        shell: Shell,
        session: Session,
        player: int,
        session_buttons: Sequence[Row],
        on_lose_focus: Callable[[], None],
    ) -> None:
        self._on_lose_focus = on_lose_focus
        self._settings = shell.settings.values
        options = [Button(Phrase("Settings"), lambda: shell.stack.push(SettingsMenu(shell)))]
        if isinstance(session, LocalSession):
            options += _host_buttons(shell.stack, session, player)
        rows: list[Row] = [
            [Button(Phrase("Back to the game"), self.back, main=True)],
            options,
            *session_buttons,
            *(_controls_row(shell, entries) for entries in (*CONTROLS, *_mods_controls(session))),
            [
                Text(
                    lambda: (
                        STILL_RUNNING if session.live else Phrase("In creative mode, tap jump twice to fly.")
                    ),
                    MUTED,
                )
            ],
        ]
        super().__init__(shell.stack, Phrase("Paused"), rows)

    def press(self, key: str, shift: bool) -> None:
        is_pause_key = key in self._settings.keys[PAUSE] and key not in ("mouse_left", "enter")
        super().press("escape" if is_pause_key else key, shift)

    def press_button(self, button: str) -> None:
        super().press_button(Pad.B if button == Pad.START else button)

    def lose_focus(self) -> None:
        self._on_lose_focus()


def _host_buttons(stack: ScreenStack, session: LocalSession, player: int) -> list[Button]:
    """The buttons that only the owner of a world gets."""
    mods = session.saved.mods
    rules = session.simulation.world.rules

    def open_mods() -> None:
        stack.push(
            ModsMenu(
                stack,
                mods.switches,
                lambda: ModStatus(mods.found, mods.faults.errors, mods.registry.settings),
            )
        )

    def open_hosting() -> None:
        from game.screens.menus.in_game.guests import open_hosting_menu  # This loads the network code.

        open_hosting_menu(stack, session, player)

    return [
        Button(Phrase("World rules"), lambda: stack.push(RulesMenu(stack, rules))),
        Button(Phrase("Mods"), open_mods),
        Button(
            lambda: Phrase("Guests") if session.server else Phrase("Open to LAN"),
            open_hosting,
        ),
    ]


def _mods_controls(session: Session) -> list[list[tuple[str, str]]]:
    entries = [(action_title(action), action) for action in session.registry.keys]
    return [entries[first : first + 2] for first in range(0, len(entries), 2)]


def _controls_row(shell: Shell, entries: Sequence[tuple[str, str]]) -> Row:
    row = []
    for title, actions in entries:
        row.append(Text(title, MUTED, "right"))
        row.append(Text(partial(_describe_bindings, shell, actions), GOLD, "left"))
    return row


def _describe_bindings(shell: Shell, actions: str) -> str:
    """Name some actions' buttons, if a gamepad was used last and they have any, or else their keys."""
    settings, labels = shell.settings.values, shell.labels
    if labels.on_gamepad and actions == WALK:
        return Phrase("Left stick")
    names = [PREVIOUS_SLOT, NEXT_SLOT] if actions == HOTBAR else actions.split()
    buttons = [labels.of_button(button) for name in names for button in settings.buttons.get(name, ())]
    if labels.on_gamepad and buttons:
        return joined(buttons, Phrase("{first}, {second}"))
    keys = [
        shell.key_label(key) for action in actions.split() for key in settings.keys.get(action, ())[:1]
    ] or ["-"]
    if actions == HOTBAR:
        return Phrase("{first} to {last}, wheel", first=keys[0], last=keys[-1])
    return joined(keys, Phrase("{first} {second}"))
