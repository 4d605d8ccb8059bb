"""Reading and writing `settings.toml`, without ever losing what a person typed in it."""

from collections.abc import MutableMapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError

from components import GameError
from components.errors import unknown
from game.settings.keys import DEFAULT_BINDINGS, KEY_NAMES, KEYS_PER_ACTION
from game.settings.values import NAMES, Settings, limits

MAX_BYTES = 1 << 18


class SettingsFile:
    """The settings in use, and what was wrong with the file that they came from."""

    def __init__(self, path: Path, safe_mode: bool = False) -> None:
        self.path = path
        self.values = Settings()
        self.problems: list[str] = []
        if not safe_mode:
            try:
                self._apply(self._document().unwrap())
            except GameError as error:
                self.problems.append(f"{error} The default settings are in use.")
            if not path.exists():
                with suppress(GameError):
                    self._write(_template())
        self._written: Settings | None = deepcopy(self.values)

    def reset(self) -> None:
        """Go back to the defaults. The next `store` writes every one, whatever the file had."""
        for name in Settings.__struct_fields__:
            setattr(self.values, name, getattr(Settings(), name))
        self._written = None

    def store(self) -> None:
        """Write just the settings that the player has changed. Comments, and wrong lines too, stay."""
        if self.values == self._written:
            return
        document, written = self._document(), self._written
        for name in NAMES:
            if not written or getattr(written, name) != getattr(self.values, name):
                document[_spelling(document, name)] = getattr(self.values, name)
        for action, keys in self.values.keys.items():
            if not written or written.keys[action] != keys:
                if not isinstance(document.get(_spelling(document, "keys")), dict):
                    document[_spelling(document, "keys")] = tomlkit.table()
                table: Any = document[_spelling(document, "keys")]
                table[_spelling(table, action)] = list(keys)
        self._write(document)
        self._written = deepcopy(self.values)

    def _document(self) -> tomlkit.TOMLDocument:
        try:
            if self.path.stat().st_size > MAX_BYTES:
                raise ValueError(f"it is larger than {MAX_BYTES >> 10} KB")
            return tomlkit.parse(self.path.read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            return _template()
        except UnicodeDecodeError:
            raise GameError(f"{self.path} cannot be read: it must be saved as UTF-8.") from None
        except (OSError, ValueError, TOMLKitError) as error:
            raise GameError(f"{self.path} cannot be read: {getattr(error, 'strerror', error)}.") from None

    def _write(self, document: tomlkit.TOMLDocument) -> None:
        target = self.path.resolve()
        draft = target.with_suffix(".draft")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(tomlkit.dumps(document), encoding="utf-8")
            draft.replace(target)
        except OSError as error:
            raise GameError(f"{self.path} cannot be written: {error.strerror}.") from None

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
                    setattr(
                        self.values,
                        name,
                        msgspec.convert(value, Settings.__annotations__[name], strict=False),
                    )
                except msgspec.ValidationError:
                    default = tomlkit.item(getattr(self.values, name)).as_string()
                    self._complain(f"{name} must be {_allowed(name)}, not {value!r}, so it is {default}")

    def _bind(self, action: str, value: object) -> None:
        keys = tuple(
            str(key).strip().lower() for key in (value if isinstance(value, list) else [value]) if key != ""
        )
        if action not in DEFAULT_BINDINGS:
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
    return next((key for key in table if key.lower() == name), name)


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
