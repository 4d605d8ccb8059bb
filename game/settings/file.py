"""Reading and writing `settings.toml`, without ever losing what a person typed in it."""

from collections.abc import MutableMapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from msgspec.structs import replace
from tomlkit.exceptions import ParseError, TOMLKitError

from components import GameError
from components.errors import unknown
from game.home import write_whole
from game.settings.keys import DEFAULT_BINDINGS, KEY_NAMES, KEYS_PER_ACTION
from game.settings.values import NAMES, Settings, limits

MAX_BYTES = 1 << 18
MOST_WRONG_LINES = 20


class SettingsFile:
    """The settings in use, and what was wrong with the file that they came from."""

    def __init__(self, path: Path, safe_mode: bool = False) -> None:
        self.path = path
        self.values = Settings()
        self.problems: list[str] = []
        self.safe_mode = safe_mode
        self.default_keys = dict(DEFAULT_BINDINGS)
        """The actions that can be bound now: the game's, and those of the mods in use."""
        if not safe_mode:
            try:
                self._apply(self._document(skipping_wrong_lines=True).unwrap())
            except GameError as error:
                self.problems.append(f"{error} The default settings are in use.")
            if not path.exists():
                with suppress(GameError):
                    write_whole(path, tomlkit.dumps(_template()))
        self._written: Settings | None = deepcopy(self.values)

    def offer_keys(self, mod_keys: dict[str, tuple[str, ...]]) -> None:
        """Take on the mods' actions, each with the keys that the player chose or else its default."""
        self.default_keys = DEFAULT_BINDINGS | mod_keys
        for action, keys in mod_keys.items():
            self.values.keys.setdefault(action, self.values.keys.pop(action.lower(), keys))

    def keep_all_but_keys(self) -> None:
        """Make the next `store` write every setting as it is now. In safe mode, that undoes a bad one."""
        if self._written:
            self._written = Settings(keys=self._written.keys)
            for name in NAMES:
                setattr(self._written, name, None)

    def reset(self) -> None:
        """Go back to the defaults. The next `store` writes every one, whatever the file had."""
        for name in Settings.__struct_fields__:
            setattr(self.values, name, getattr(Settings(), name))
        self.values.keys.update(self.default_keys)
        self._written = None

    def store(self) -> None:
        """Write just the settings that the player has changed. Comments, and wrong lines too, stay."""
        if self._written and self.values == replace(
            self._written, keys=self.default_keys | self._written.keys
        ):
            return
        document, written = self._document(), self._written
        for name in NAMES:
            if not written or getattr(written, name) != getattr(self.values, name):
                document[_spelling(document, name)] = getattr(self.values, name)
        for action, keys in self.values.keys.items():
            if not written or written.keys.get(action, self.default_keys.get(action)) != keys:
                if not isinstance(document.get(_spelling(document, "keys")), dict):
                    document[_spelling(document, "keys")] = tomlkit.table()
                table: Any = document[_spelling(document, "keys")]
                table[_spelling(table, action)] = list(keys)
        write_whole(self.path, tomlkit.dumps(document))
        self._written = deepcopy(self.values)

    def _document(self, skipping_wrong_lines: bool = False) -> tomlkit.TOMLDocument:
        try:
            if self.path.stat().st_size > MAX_BYTES:
                raise ValueError(f"it is larger than {MAX_BYTES >> 10} KB")
            text = self.path.read_text(encoding="utf-8-sig")
            return self._readable_part(text.split("\n")) if skipping_wrong_lines else tomlkit.parse(text)
        except FileNotFoundError:
            return _template()
        except UnicodeDecodeError:
            raise GameError(f"{self.path} cannot be read: it must be saved as UTF-8.") from None
        except (OSError, ValueError, TOMLKitError) as error:
            raise GameError(f"{self.path} cannot be read: {getattr(error, 'strerror', error)}.") from None

    def _readable_part(self, lines: list[str]) -> tomlkit.TOMLDocument:
        for _ in range(MOST_WRONG_LINES):
            try:
                return tomlkit.parse("\n".join(lines))
            except ParseError as error:
                index = min(error.line, len(lines)) - 1
                # A second definition is noticed only after its line, so there is no telling which to skip.
                if "already exists" in str(error) or not lines[index].strip():
                    raise
                self._complain(
                    f"line {index + 1} is skipped: {lines[index].strip()[:60]} "
                    "(put a key's name in quotes, and write true and false in small letters)"
                )
                lines[index] = ""
        raise ValueError("it is not a TOML file")

    def _apply(self, entries: dict[str, Any]) -> None:
        for name, value in self._folded(entries).items():
            if name == "keys" and isinstance(value, dict):
                for action, keys in self._folded(value).items():
                    self._bind(action, keys)
            elif name == "keys":
                self._complain("keys must be a table, headed [keys]")
            elif name not in NAMES:
                self._complain(str(unknown("setting", name, NAMES)))
            else:
                try:
                    value = msgspec.convert(value, Settings.__annotations__[name], strict=False)
                    setattr(self.values, name, value)
                except msgspec.ValidationError:
                    default = tomlkit.item(getattr(self.values, name)).as_string()
                    self._complain(f"{name} must be {_allowed(name)}, not {value!r}, so it is {default}")

    def _bind(self, action: str, value: object) -> None:
        keys = tuple(
            str(key).strip().lower() for key in (value if isinstance(value, list) else [value]) if key != ""
        )
        if action not in DEFAULT_BINDINGS and ":" not in action:
            self._complain(str(unknown("action", action, DEFAULT_BINDINGS)))
        elif wrong := [key for key in keys if key not in KEY_NAMES]:
            self._complain(f"{unknown('key', wrong[0], KEY_NAMES)}, so {action} keeps its default")
        elif len(keys) > KEYS_PER_ACTION:
            self._complain(f"an action has at most {KEYS_PER_ACTION} keys, so {action} keeps its default")
        else:
            self.values.keys[action] = keys

    def _folded(self, entries: dict[str, Any]) -> dict[str, Any]:
        names = [name.lower() for name in entries]
        for name in sorted({name for name in names if names.count(name) > 1}):
            self._complain(f"{name} is given twice, in different letter cases, so it keeps its default")
        return {name.lower(): value for name, value in entries.items() if names.count(name.lower()) == 1}

    def _complain(self, problem: str) -> None:
        self.problems.append(f"{self.path.name}: {problem}.")


def _spelling(table: MutableMapping[str, Any], name: str) -> str:
    """A name as the file writes it."""
    return next((key for key in table if key.lower() == name.lower()), name)


def _allowed(name: str) -> str:
    meta = limits(name)
    return "true or false" if meta.ge is None else f"a whole number from {meta.ge} to {meta.le}"


def _template() -> tomlkit.TOMLDocument:
    lines = ["# Blockwright's settings. Delete a line, or the file, to go back to the default."]
    for name in NAMES:
        default = tomlkit.item(getattr(Settings(), name)).as_string()
        lines += ["", f"# {limits(name).description}: {_allowed(name)}.", f"{name} = {default}"]
    lines += [
        "",
        f"# Up to {KEYS_PER_ACTION} keys for each action. A key is named for its place on a US keyboard:",
        "# a letter, a digit, f1 to f12, space, tab, lshift, lctrl, up, num_5, mouse_left and so on.",
        "[keys]",
        *(f"{action} = {tomlkit.item(list(keys)).as_string()}" for action, keys in DEFAULT_BINDINGS.items()),
    ]
    return tomlkit.parse("\n".join(lines) + "\n")
