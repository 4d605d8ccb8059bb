"""Reading and writing `settings.toml`, without ever losing what a person typed in it.

Reading is forgiving: letter case is ignored, and a wrong line is reported and keeps its default. Writing is a
round trip through tomlkit, which preserves comments and layout, and it touches only the settings that have
changed since the file was last read or written.
"""

from collections.abc import MutableMapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
import tomlkit
from msgspec import Meta
from tomlkit.exceptions import ParseError, TOMLKitError

from components import GameError, Phrase
from components.errors import unknown
from components.phrase import joined
from game.process.paths import write_atomically
from game.settings.tables import BUTTONS, KEYS, TABLES, Bindings, BindingTable
from game.settings.values import NAMES, Settings, metadata

MAX_FILE_BYTES = 256 * 1024
MAX_WRONG_LINES = 20
NEWER_ACTIONS = ("swap_hands", "advancements", "inspector", "keep_replay")
"""Those with a default key that the first release did not have."""


class SettingsFile:
    """The settings in use (`values`), and what was wrong with their file (`problems`).

    In `safe_mode` the file is not read at the start, so the defaults are in use.
    """

    def __init__(self, path: Path, safe_mode: bool = False) -> None:
        self.path = path
        self.values = Settings()
        self.problems: list[str] = []
        self.safe_mode = safe_mode
        self._defaults = {table: dict(table.defaults) for table in TABLES.values()}
        self._bound_in_file: set[tuple[BindingTable, str]] = set()
        """The actions that the file binds, in lower case."""
        if not safe_mode:
            try:
                self._apply(self._read_document(skipping_wrong_lines=True).unwrap())
            except GameError as error:
                self.problems.append(Phrase("{error} The default settings are in use.", error=error))
            if not path.exists():
                with suppress(GameError):
                    write_atomically(path, tomlkit.dumps(_template()))
        self._stored: Settings | None = deepcopy(self.values)
        """The settings as last read or written, to tell what has changed.

        None makes `store` write them all.
        """

    @property
    def default_keys(self) -> Bindings:
        """The default keys of every action that can be bound now, the loaded mods' included."""
        return self._defaults[KEYS]

    @property
    def default_buttons(self) -> Bindings:
        """The default gamepad buttons of every action that can be bound now."""
        return self._defaults[BUTTONS]

    def set_mod_actions(self, mod_keys: Bindings, mod_buttons: Bindings | None = None) -> None:
        """Replace the set of mods' actions. Each gets the player's own binding, or else the given default."""
        self._set_mod_defaults(KEYS, mod_keys)
        self._set_mod_defaults(BUTTONS, dict.fromkeys(mod_keys, ()) | (mod_buttons or {}))

    def mark_settings_changed(self) -> None:
        """Make the next `store` write every setting but the bindings. In safe mode, that undoes a bad one."""
        if self._stored:
            for name in NAMES:
                setattr(self._stored, name, None)

    def reset(self) -> None:
        """Go back to the defaults. The next `store` writes every one, whatever the file had."""
        for name in Settings.__struct_fields__:
            setattr(self.values, name, getattr(Settings(), name))
        for table, defaults in self._defaults.items():
            table.of(self.values).update(defaults)
        self._stored = None

    def store(self) -> None:
        """Write just the settings that the player has changed. Comments, and wrong lines too, stay."""
        stored = self._stored
        names = [name for name in NAMES if not stored or getattr(stored, name) != getattr(self.values, name)]
        actions = [(table, action) for table in TABLES.values() for action in self._changed_actions(table)]
        if not names and not actions:
            return
        document = self._read_document()
        for name in names:
            document[_spelling_in(document, name)] = getattr(self.values, name)
        for table, action in actions:
            heading = _spelling_in(document, table.name)
            if not isinstance(document.get(heading), dict):
                document[heading] = tomlkit.table()
            entries: Any = document[heading]
            entries[_spelling_in(entries, action)] = list(table.of(self.values)[action])
        write_atomically(self.path, tomlkit.dumps(document))
        self._stored = deepcopy(self.values)
        self._bound_in_file |= {(table, action.lower()) for table, action in actions}

    def _set_mod_defaults(self, table: BindingTable, mod_defaults: Bindings) -> None:
        bindings = table.of(self.values)
        # Forget the mods' defaults that the player never changed, or they would be stored as choices.
        for action in self._defaults[table].keys() - table.defaults.keys():
            untouched = bindings.get(action) == self._defaults[table][action]
            if untouched and (table, action.lower()) not in self._bound_in_file:
                del bindings[action]
                if self._stored:
                    table.of(self._stored).pop(action, None)
        self._defaults[table] = table.defaults | mod_defaults
        for action, default in mod_defaults.items():
            # Actions are read from the file in lower case, but a mod's name may have capitals.
            binding = bindings.pop(action.lower(), default)
            bindings.setdefault(action, binding)

    def _changed_actions(self, table: BindingTable) -> list[str]:
        before: Bindings = {}
        if self._stored:
            before = self._defaults[table] | table.of(self._stored)
        return [action for action, inputs in table.of(self.values).items() if before.get(action) != inputs]

    def _read_document(self, skipping_wrong_lines: bool = False) -> tomlkit.TOMLDocument:
        """Parse the file, or give the template if there is none. Raises `GameError` if it is unreadable."""
        try:
            if self.path.stat().st_size > MAX_FILE_BYTES:
                raise ValueError(f"it is larger than {MAX_FILE_BYTES // 1024} KB")
            text = self.path.read_text(encoding="utf-8-sig")
            if skipping_wrong_lines:
                return self._parse_skipping_wrong_lines(text.split("\n"))
            return tomlkit.parse(text)
        except FileNotFoundError:
            return _template()
        except UnicodeDecodeError:
            raise GameError(
                Phrase("{path} cannot be read: it must be saved as UTF-8.", path=self.path)
            ) from None
        except (OSError, ValueError, TOMLKitError) as error:
            raise GameError(
                Phrase(
                    "{path} cannot be read: {cause}.", path=self.path, cause=getattr(error, "strerror", error)
                )
            ) from None

    def _parse_skipping_wrong_lines(self, lines: list[str]) -> tomlkit.TOMLDocument:
        """Parse again and again, each time reporting and blanking the line that was not valid TOML."""
        for _ in range(MAX_WRONG_LINES):
            try:
                return tomlkit.parse("\n".join(lines))
            except ParseError as error:
                index = min(error.line, len(lines)) - 1
                # A second definition is noticed only after its line, so there is no telling which to skip.
                if "already exists" in str(error) or not lines[index].strip():
                    raise
                self._add_problem(
                    Phrase(
                        "line {number} is skipped: {line} "
                        "(put a key's name in quotes, and write true and false in small letters)",
                        number=index + 1,
                        line=lines[index].strip()[:60],
                    )
                )
                lines[index] = ""
        raise ValueError("it is not a TOML file")

    def _apply(self, entries: dict[str, Any]) -> None:
        """Take the settings from a parsed file, and report each entry that is unknown or not allowed."""
        for name, value in self._with_lowercase_names(entries).items():
            if name in TABLES and isinstance(value, dict):
                for action, inputs in self._with_lowercase_names(value).items():
                    self._bind(TABLES[name], action, inputs)
                self._unbind_newer_actions(TABLES[name])
            elif name in TABLES:
                self._add_problem(Phrase("{name} must be a table, headed [{name}]", name=name))
            elif name not in NAMES:
                self._add_problem(str(unknown("setting", name, NAMES)))
            else:
                try:
                    folded = value.lower() if isinstance(value, str) else value
                    kind = Settings.__annotations__[name]
                    setattr(self.values, name, msgspec.convert(folded, kind, strict=False))
                except msgspec.ValidationError:
                    default = tomlkit.item(getattr(self.values, name)).as_string()
                    self._add_problem(
                        Phrase(
                            "{name} must be {allowed}, not {value}, so it is {default}",
                            name=name,
                            allowed=_describe_allowed(name),
                            value=repr(value),
                            default=default,
                        )
                    )

    def _bind(self, table: BindingTable, action: str, value: object) -> None:
        """Take one action's binding from the file.

        An action with a colon is a mod's, so it may be unknown.
        """
        given = value if isinstance(value, list) else [value]
        inputs = tuple(str(name).strip().lower() for name in given if name != "")
        if action not in table.defaults and ":" not in action:
            self._add_problem(str(unknown("action", action, table.defaults)))
        elif wrong := [name for name in inputs if name not in table.inputs]:
            self._add_problem(
                Phrase(
                    "{error}, so {action} keeps its default",
                    error=unknown(table.noun, wrong[0], table.inputs),
                    action=action,
                )
            )
        elif len(inputs) > table.max_per_action:
            self._add_problem(
                Phrase(
                    "an action has at most {count} binding here, so {action} keeps its default",
                    "an action has at most {count} bindings here, so {action} keeps its default",
                    count=table.max_per_action,
                    action=action,
                )
            )
        else:
            table.of(self.values)[action] = inputs
            self._bound_in_file.add((table, action))

    def _unbind_newer_actions(self, table: BindingTable) -> None:
        """A file may be older than an action, and have given its key to another. That one keeps the key."""
        bindings = table.of(self.values)
        chosen = {key for other, action in self._bound_in_file if other is table for key in bindings[action]}
        for action in NEWER_ACTIONS:
            if (table, action) not in self._bound_in_file:
                bindings[action] = tuple(key for key in bindings[action] if key not in chosen)

    def _with_lowercase_names(self, entries: dict[str, Any]) -> dict[str, Any]:
        names = [name.lower() for name in entries]
        for name in sorted({name for name in names if names.count(name) > 1}):
            self._add_problem(
                Phrase("{name} is given twice, in different letter cases, so it keeps its default", name=name)
            )
        return {name.lower(): value for name, value in entries.items() if names.count(name.lower()) == 1}

    def _add_problem(self, problem: str) -> None:
        self.problems.append(Phrase("{file}: {problem}.", file=self.path.name, problem=problem))


def _spelling_in(table: MutableMapping[str, Any], name: str) -> str:
    """A name in the letter case that a table of the file already uses for it."""
    return next((key for key in table if key.lower() == name.lower()), name)


def _describe_allowed(name: str) -> str:
    """The values that a setting may have, in words."""
    return _describe_type(Settings.__annotations__[name])


def _describe_type(kind: Any, meta: Meta | None = None) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _describe_type(*parts)
    if origin is Literal:
        words = ", ".join(f'"{word}"' for word in parts)
        return Phrase("one of {words}", words=words) if len(parts) > 1 else words
    if parts:  # A union.
        return joined(map(_describe_type, parts), Phrase("{first}, or {second}"))
    if kind is str:
        return Phrase("a language's code")
    if kind is int and meta:
        return Phrase("a whole number from {low} to {high}", low=meta.ge, high=meta.le)
    return Phrase("true or false")


def _template() -> tomlkit.TOMLDocument:
    """A new settings file: every default, under a comment that explains it."""
    lines = ["# Blockwright's settings. Delete a line, or the file, to go back to the default."]
    for name in NAMES:
        default = tomlkit.item(getattr(Settings(), name)).as_string()
        lines += ["", f"# {metadata(name).description}: {_describe_allowed(name)}.", f"{name} = {default}"]
    for table in TABLES.values():
        lines += ["", *(f"# {line}" for line in table.comment), f"[{table.name}]"]
        for action, inputs in table.defaults.items():
            lines.append(f"{action} = {tomlkit.item(list(inputs)).as_string()}")
    return tomlkit.parse("\n".join(lines) + "\n")
