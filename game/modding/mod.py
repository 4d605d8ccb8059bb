"""The object that a mod's `setup(mod)` registers things with."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import is_dataclass
from functools import partial
from importlib.resources.abc import Traversable
from inspect import currentframe
from pathlib import Path
from traceback import walk_stack
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

from components import GameError, Timer
from components.content.definition import checked
from components.errors import ContentError, unknown
from components.events.hooks import Hook
from components.events.queues import Subject
from game.modding.callbacks import check_function, on_a_copy, without_runaway
from game.modding.command import Access, Command
from game.modding.content.declarations import TABLES, Namespace, declare, override
from game.modding.content.sounds import read_sounds
from game.modding.content.textures import read_textures
from game.modding.content.toml_files import read_tables
from game.modding.registry import ModRegistry, Step, Storage
from game.scheduling import order
from game.scheduling.order import checked_system
from game.scheduling.player_guard import guarding_players
from game.settings.buttons import BINDABLE_BUTTONS
from game.settings.keys import KEY_NAMES
from game.worldgen.custom import CustomGenerator, NewColumn
from game.worldgen.generator import Generator
from systems import Phase, System, World
from systems.core.handlers import Handler

E = TypeVar("E")
H = TypeVar("H", bound=Hook)


class Mod:
    """Registers one mod's systems and content. Nothing takes effect unless the whole of `setup` succeeds.

    What it adds is named `modname:thing`. In these calls, its own things may go by their short names.
    """

    name: str
    """Its file's or folder's name. Empty for the base game, whose names stay plain."""

    def __init__(self, name: str, folder: Path, draft: ModRegistry, stored: Mapping[str, Storage]) -> None:
        self.name = name
        self._folder, self._stored, self._names = folder, stored, Namespace(name)
        self._draft: ModRegistry | None = draft
        self._guard = partial(draft.faults.guard, name)
        self._steps: list[Step] = []

    def add_system(
        self,
        system: type[System],
        *,
        phase: Phase | str | None = None,
        before: type[System] | None = None,
        after: type[System] | None = None,
        every: int = 1,
    ) -> None:
        """Run a system once in `every` ticks: beside another, or last in a phase (by default, simulate)."""
        if phase and phase not in list(Phase):
            raise unknown("phase", phase, Phase)
        if not (isinstance(every, int) and every >= 1):
            raise ValueError(f"every is a whole number of ticks, at least 1, not {every}")
        entry = order.ScheduleEntry(
            checked_system(system), system, Phase(phase or Phase.SIMULATE), every, self.name
        )
        self._take(
            lambda registry: order.insert(
                registry.systems, entry, entry.phase if phase else None, before, after
            )
        )

    def replace_system(self, old: type[System], new: type[System]) -> None:
        """Run `new` in the place of another system."""
        self._take(lambda registry: order.substitute(registry.systems, old, checked_system(new), self.name))

    def remove_system(self, system: type[System]) -> None:
        """Stop a system from running."""
        self._take(lambda registry: order.substitute(registry.systems, system, None, self.name))

    def provide(self, kind: type, value: object) -> None:
        """Hand `value` to each system whose `__init__` has a parameter annotated as `kind`."""
        self._take(lambda registry: registry.services.update({kind: value}))

    def add_component(self, kind: type) -> None:
        """Save a dataclass component with its entity. `metadata={"saved": False}` leaves a field out."""
        if not is_dataclass(kind):
            raise TypeError(f"a saved component must be a dataclass, and {kind!r} is not")
        plain = (
            name
            for name, value in vars(kind).items()
            if isinstance(value, int | float | str) and name[0] != "_"
        )
        for name in set(plain) - get_type_hints(kind).keys():
            raise TypeError(
                f"{kind.__name__}.{name} would not be saved: give it a type, as in {name}: int = 0"
            )
        self._take(
            lambda registry: registry.saved_components.update({self._names.qualified(kind.__name__): kind})
        )

    def storage(
        self, version: int = 1, upgrade: Callable[[dict[Any, Any], int], object] | None = None
    ) -> dict[Any, Any]:
        """The mod's own JSON-like data in this world. `upgrade(data, old_version)` changes older data."""
        found = (self._draft and self._draft.storage.get(self.name)) or self._stored.get(
            self.name, Storage(version, {})
        )
        if found.version > version or (found.version < version and not upgrade):
            remedy = "update the mod" if found.version > version else "give mod.storage an upgrade function"
            raise GameError(
                f"this world has version {found.version} of the mod's storage, not {version}: {remedy}"
            )
        if upgrade and found.version < version:
            older, found = found.version, Storage(version, deepcopy(found.data))
            upgrade(found.data, older)
        self._take(lambda registry: registry.storage.update({self.name: found}))
        return found.data

    def add_block(self, name: str, **fields: Any) -> None:
        """Add a block. One that is given only a `color` gets a texture painted for it."""
        self.add("blocks", name, **fields)

    def add_item(self, name: str, **fields: Any) -> None:
        """Add an item that is not a block."""
        self.add("items", name, **fields)

    def add_recipe(self, name: str, **fields: Any) -> None:
        """Add a way to craft `name`, or what it `makes`: a `pattern` with its `key`, or `ingredients`."""
        self.add("recipes", name, **fields)

    def add(self, table: str, name: str, /, **fields: Any) -> None:
        """Add what `[table.name]` would in a content file, such as an ore, a plant or a biome."""
        self._take(declare(self._names, table, name, fields))
        self._note_origin(table, self._names.qualified(name))

    def override(self, table: str, name: str, /, **fields: Any) -> None:
        """Change some fields of a block, an item or a piece of terrain that is already there."""
        self._take(override(self._names, table, name, fields))
        self._note_origin(table, name)

    def add_alias(self, old: str, new: str) -> None:
        """Let saved worlds and other mods reach a block or item by a name that it used to have."""
        self._take(declare(self._names, "aliases", old, new))

    def add_content(self, file: Traversable | str) -> None:
        """Add the entries of a TOML file, whose path may be relative to the mod."""
        file = self._located(file)
        tables = read_tables(file)
        overrides = tables.pop("override", {})
        table = name = ""
        origins: dict[tuple[str, str], str] = {}
        try:
            # Names are claimed first, so that an entry may refer to one further down.
            for table in tables.keys() - {"aliases", "kits"}:
                for name in tables[table]:
                    self._names.claim(table, name)
            for table in sorted(tables, key=lambda table: TABLES.index(table) if table in TABLES else -1):
                for name, fields in tables[table].items():
                    self._take(declare(self._names, table, name, fields))
                    origins[table, self._names.qualified(name)] = str(file)
            for table, changes in overrides.items():
                for name, fields in checked(changes, dict[str, Any]).items():
                    self._take(override(self._names, table, name, fields))
                    origins[table, name] = str(file)
            self._take(lambda registry: registry.origins.update(origins))
        except (ValueError, TypeError) as error:
            raise ContentError(f"{file}: [{table}.{name}]: {error}") from None

    def add_textures(self, folder: Traversable | str) -> None:
        """Add a folder's PNGs, named after their files. One named like another texture replaces it."""
        self._take(read_textures(self._names, self._located(folder)))

    def add_sounds(self, folder: Traversable | str) -> None:
        """Add a folder's WAVs, for `world.play`. One named like another sound replaces it."""
        self._take(read_sounds(self._names, self._located(folder)))

    def add_entity_kind(self, name: str, components: Callable[[], Iterable[object]]) -> None:
        """Let `world.spawn` make an entity from a `Position` and whatever `components()` gives."""
        check_function(components)
        name = self._names.claim("entities", name)
        make = self._guard(lambda: list(components()), (), "an entity kind")
        self._take(lambda registry: registry.content.entity_kinds.update({name: make}))

    def add_generator(
        self, name: str, fill: Callable[[NewColumn], object] | type[Generator], version: int = 1
    ) -> None:
        """Add a kind of terrain: a pure function that fills one column, on a worker thread."""
        if not isinstance(fill, type):
            check_function(fill, "column")
        name = self._names.claim("generators", name)
        kind: Any = fill if isinstance(fill, type) else partial(CustomGenerator, fill, version)
        self._take(lambda registry: registry.generators.update({name: kind}))

    def on(
        self,
        event: type[E],
        handler: Callable[[World, E], object],
        *,
        block: str | None = None,
        item: str | None = None,
    ) -> None:
        """Call `handler(world, event)` after each event of a type, or those about a block, item or `#tag`."""
        if not isinstance(event, type):
            raise TypeError(f"mod.on takes an event's class first, such as Joined, not {event!r}")
        if issubclass(event, Hook):
            raise TypeError(f"{event.__name__} has not happened yet: use mod.before")
        self._attach(event, without_runaway(self._callback(handler, "event")), block, item)

    def before(
        self,
        hook: type[H],
        handler: Callable[[World, H], object],
        *,
        block: str | None = None,
        item: str | None = None,
    ) -> None:
        """Call `handler(world, hook)` before something happens. It may change the hook, or `cancel()` it."""
        if not (isinstance(hook, type) and issubclass(hook, Hook)):
            raise TypeError(f"{getattr(hook, '__name__', hook)} cannot be cancelled: use mod.on")
        self._attach(hook, on_a_copy(self._callback(handler, "hook")), block, item)

    def add_timer(self, name: str, handler: Callable[[World, Timer], object]) -> None:
        """Name a function, so that `world.after(seconds, "modname:name")` can call it."""
        name = self._names.claim("timers", name)
        guarded = Handler(self._guard(self._callback(handler, "timer")))
        self._take(lambda registry: registry.handlers.timers.update({name: guarded}))

    def add_key(self, name: str, default: str, button: str | None = None) -> None:
        """Add an action that the player can rebind. Read it with `intent.pressed` or `intent.held`.

        `button` is its default on a gamepad, such as "dpad_left", which the game leaves free.
        """
        if default.lower() not in KEY_NAMES:
            raise unknown("key", default, KEY_NAMES)
        if button is not None and button.lower() not in BINDABLE_BUTTONS:
            raise unknown("button", button, BINDABLE_BUTTONS)
        name = self._names.claim("keys", name)
        self._take(lambda registry: registry.keys.update({name: (default.lower(),)}))
        if button is not None:
            self._take(lambda registry: registry.buttons.update({name: (button.lower(),)}))

    def add_command(self, name: str, function: Callable[..., object], access: Access = "trusted") -> None:
        """Add `/name`. It calls `function(world, player, ...)` with what is typed, and shows the result."""
        self._names.claim("commands", name)
        command = Command.of(name, self._callback(function, "player", "..."), self.name, access)
        self._take(lambda registry: registry.commands.append(command))

    if not TYPE_CHECKING:  # A type checker should go on seeing a misspelt call as an error.

        def __getattr__(self, name):
            raise AttributeError(
                str(unknown("mod call", name, (call for call in vars(Mod) if call[0] != "_")))
            )

    def _located(self, path: Traversable | str) -> Traversable:
        return self._folder / path if isinstance(path, str) else path

    def _note_origin(self, table: str, name: str) -> None:
        """Names are checked once `setup` has ended, when its line is no longer in the traceback."""
        frame = next(frame for frame, _ in walk_stack(currentframe()) if frame.f_globals is not globals())
        origin = f"{Path(frame.f_code.co_filename).name}:{frame.f_lineno}"
        self._take(lambda registry: registry.origins.update({(table, name): origin}))

    def _callback(self, function: Callable[..., object], *after_world: str) -> Callable[..., object]:
        check_function(function, "world", *after_world)
        return guarding_players()(function) if self.name else function

    def _attach(
        self, kind: type, function: Callable[..., object], block: str | None, item: str | None
    ) -> None:
        for field, name in (("block", block), ("item", item)):
            if name and not (hasattr(kind, field) or field in getattr(kind, "__annotations__", ())):
                raise TypeError(f"{kind.__name__} is not about one {field}")
        if getattr(kind, "only_by_block", False) and not block:
            raise TypeError(f"{kind.__name__} needs block=, to say which kind of block gets it")
        own = partial(self._names.resolve, "blocks")
        handler = Handler(
            self._guard(function),
            Subject(block and own(block), item and own(item)) if block or item else None,
        )
        if handler.subject:
            self._note_origin("subjects", str(handler.subject))
        self._take(
            lambda registry: registry.handlers.by_type.update(
                {kind: (*registry.handlers.by_type.get(kind, ()), handler)}
            )
        )

    def _take(self, step: Step) -> None:
        """Try a step on the draft now, so that its error has the mod's line, and keep it."""
        if self._draft is None:
            raise GameError("a mod can register things only while its setup function runs")
        step(self._draft)
        self._steps.append(step)


def record(mod: Mod, setup: Callable[[Mod], object]) -> list[Step]:
    """Run a mod's `setup`, and give the steps that it took."""
    try:
        setup(mod)
    finally:
        mod._draft = None
    return mod._steps
