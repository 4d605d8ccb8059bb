"""The two tables of bindings in `settings.toml`: `[keys]`, and `[buttons]` for a gamepad."""

from dataclasses import dataclass

from game.settings.buttons import BINDABLE_BUTTONS, BUTTONS_PER_ACTION, DEFAULT_BUTTONS
from game.settings.keys import DEFAULT_BINDINGS, KEY_NAMES, KEYS_PER_ACTION
from game.settings.values import Settings

Bindings = dict[str, tuple[str, ...]]
"""The keys or the buttons of each action."""


@dataclass(slots=True, frozen=True, eq=False)
class BindingTable:
    """Describes one table of bindings: its name, the inputs that it accepts, and its defaults."""

    name: str
    """Its heading in the file, and its field of `Settings`."""
    noun: str
    """What an error calls one of its `inputs`."""
    inputs: frozenset[str]
    max_per_action: int
    defaults: Bindings
    comment: tuple[str, ...]
    """The lines that explain it in a new file."""

    def of(self, settings: Settings) -> Bindings:
        """This table's bindings in `settings`. It is not a copy."""
        bindings: Bindings = getattr(settings, self.name)
        return bindings


KEYS = BindingTable(
    "keys",
    "key",
    KEY_NAMES,
    KEYS_PER_ACTION,
    DEFAULT_BINDINGS,
    (
        f"Up to {KEYS_PER_ACTION} keys for each action. A key is named for its place on a US keyboard:",
        "a letter, a digit, f1 to f12, space, tab, lshift, lctrl, up, num_5, mouse_left and so on.",
    ),
)
BUTTONS = BindingTable(
    "buttons",
    "button",
    BINDABLE_BUTTONS,
    BUTTONS_PER_ACTION,
    DEFAULT_BUTTONS,
    (
        "One gamepad button for each action, or none. A button is named for its place on an Xbox pad:",
        "a, b, x, y, back, left_shoulder, right_trigger, left_stick, dpad_up and so on. Start always pauses.",
    ),
)
TABLES = {table.name: table for table in (KEYS, BUTTONS)}
