"""Reading and writing `settings.toml`, without ever losing what a person typed in it."""

from collections.abc import MutableMapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, get_args

import msgspec
import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from components import GameError
from components.errors import unknown
from game.process.paths import write_whole
from game.settings.tables import BUTTONS, KEYS, TABLES, Bindings, BindingTable
from game.settings.values import NAMES, Settings, limits

MAX_BYTES = 1 << 18
MAX_WRONG_LINES = 20


class SettingsFile:
    """The settings in use, and what was wrong with the file that they came from."""

    def __init__(self, path: Path, safe_mode: bool = False) -> None:
        self.path = path
        self.values = Settings()
        self.problems: list[str] = []
        self.safe_mode = safe_mode
        self._defaults = {table: dict(table.defaults) for table in TABLES.values()}
        self._chosen: set[tuple[BindingTable, str]] = set()
        """The actions that the file binds, in small letters."""
        if not safe_mode:
            try:
                self._apply(self._document(skipping_wrong_lines=True).unwrap())
            except GameError as error:
                self.problems.append(f"{error} The default settings are in use.")
            if not path.exists():
                with suppress(GameError):
                    write_whole(path, tomlkit.dumps(_template()))
        self._written: Settings | None = deepcopy(self.values)

    @property
    def default_keys(self) -> Bindings:
        """The actions that keys can be bound to now: the game's, and those of the mods in use."""
        return self._defaults[KEYS]

    @property
    def default_buttons(self) -> Bindings:
        """The same for a gamepad's buttons."""
        return self._defaults[BUTTONS]

    def offer_keys(self, mod_keys: Bindings, mod_buttons: Bindings | None = None) -> None:
        """Take on the mods' actions, each with what the player chose or else its default."""
        self._offer(KEYS, mod_keys)
        self._offer(BUTTONS, dict.fromkeys(mod_keys, ()) | (mod_buttons or {}))

    def keep_all_but_keys(self) -> None:
        """Make the next `store` write every setting as it is now. In safe mode, that undoes a bad one."""
        if self._written:
            for name in NAMES:
                setattr(self._written, name, None)

    def reset(self) -> None:
        """Go back to the defaults. The next `store` writes every one, whatever the file had."""
        for name in Settings.__struct_fields__:
            setattr(self.values, name, getattr(Settings(), name))
        for table, defaults in self._defaults.items():
            table.of(self.values).update(defaults)
        self._written = None

    def store(self) -> None:
        """Write just the settings that the player has changed. Comments, and wrong lines too, stay."""
        written = self._written
        names = [
            name for name in NAMES if not written or getattr(written, name) != getattr(self.values, name)
        ]
        actions = [(table, action) for table in TABLES.values() for action in self._changed_actions(table)]
        if not names and not actions:
            return
        document = self._document()
        for name in names:
            document[_spelling(document, name)] = getattr(self.values, name)
        for table, action in actions:
            heading = _spelling(document, table.name)
            if not isinstance(document.get(heading), dict):
                document[heading] = tomlkit.table()
            entries: Any = document[heading]
            entries[_spelling(entries, action)] = list(table.of(self.values)[action])
        write_whole(self.path, tomlkit.dumps(document))
        self._written = deepcopy(self.values)
        self._chosen |= {(table, action.lower()) for table, action in actions}

    def _offer(self, table: BindingTable, mod_defaults: Bindings) -> None:
        bindings = table.of(self.values)
        # A default that the player has left alone leaves with its mod, so it is never taken for a choice.
        for action in self._defaults[table].keys() - table.defaults.keys():
            untouched = bindings.get(action) == self._defaults[table][action]
            if untouched and (table, action.lower()) not in self._chosen:
                del bindings[action]
                if self._written:
                    table.of(self._written).pop(action, None)
        self._defaults[table] = table.defaults | mod_defaults
        for action, default in mod_defaults.items():
            bindings.setdefault(action, bindings.pop(action.lower(), default))

    def _changed_actions(self, table: BindingTable) -> list[str]:
        before = self._defaults[table] | table.of(self._written) if self._written else {}
        return [action for action, inputs in table.of(self.values).items() if before.get(action) != inputs]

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
        for _ in range(MAX_WRONG_LINES):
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
            if name in TABLES and isinstance(value, dict):
                for action, inputs in self._folded(value).items():
                    self._bind(TABLES[name], action, inputs)
            elif name in TABLES:
                self._complain(f"{name} must be a table, headed [{name}]")
            elif name not in NAMES:
                self._complain(str(unknown("setting", name, NAMES)))
            else:
                try:
                    folded = value.lower() if isinstance(value, str) else value
                    kind = Settings.__annotations__[name]
                    setattr(self.values, name, msgspec.convert(folded, kind, strict=False))
                except msgspec.ValidationError:
                    default = tomlkit.item(getattr(self.values, name)).as_string()
                    self._complain(f"{name} must be {_allowed(name)}, not {value!r}, so it is {default}")

    def _bind(self, table: BindingTable, action: str, value: object) -> None:
        given = value if isinstance(value, list) else [value]
        inputs = tuple(str(name).strip().lower() for name in given if name != "")
        if action not in table.defaults and ":" not in action:
            self._complain(str(unknown("action", action, table.defaults)))
        elif wrong := [name for name in inputs if name not in table.inputs]:
            self._complain(f"{unknown(table.noun, wrong[0], table.inputs)}, so {action} keeps its default")
        elif len(inputs) > table.max_per_action:
            noun = table.noun if table.max_per_action == 1 else table.name
            self._complain(
                f"an action has at most {table.max_per_action} {noun}, so {action} keeps its default"
            )
        else:
            table.of(self.values)[action] = inputs
            self._chosen.add((table, action))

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
    meta, kind = limits(name), get_args(Settings.__annotations__[name])[0]
    if words := get_args(kind):
        return "one of " + ", ".join(f'"{word}"' for word in words)
    return "true or false" if meta.ge is None else f"a whole number from {meta.ge} to {meta.le}"


def _template() -> tomlkit.TOMLDocument:
    lines = ["# Blockwright's settings. Delete a line, or the file, to go back to the default."]
    for name in NAMES:
        default = tomlkit.item(getattr(Settings(), name)).as_string()
        lines += ["", f"# {limits(name).description}: {_allowed(name)}.", f"{name} = {default}"]
    for table in TABLES.values():
        lines += ["", *(f"# {line}" for line in table.comment), f"[{table.name}]"]
        for action, inputs in table.defaults.items():
            lines.append(f"{action} = {tomlkit.item(list(inputs)).as_string()}")
    return tomlkit.parse("\n".join(lines) + "\n")
