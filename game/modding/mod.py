"""`Mod`, the modding API: the object that a mod's `setup(mod)` registers things with.

Each method checks its arguments and then hands `_register` a `Registration`, a small function that changes a
`ModRegistry`. That is applied at once to a draft, which the loader discards if `setup` fails. It is also
recorded, so that it can be replayed when another mod is hot reloaded.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import is_dataclass
from functools import partial, wraps
from importlib.resources.abc import Traversable
from inspect import currentframe, signature
from pathlib import Path
from traceback import walk_stack
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

from components import GameError, Timer
from components.checked import check_instances
from components.content.circuits import ALL_ROUND
from components.content.definition import checked
from components.content.post_pass import PostPass
from components.errors import ContentError, unknown
from components.events.hooks import Hook
from components.events.queues import Subject
from game.modding.callbacks import check_signature, with_gate_levels, with_hook_validation, with_loop_limit
from game.modding.command import Access, Command
from game.modding.content.declarations import declare_entry, load_position, override_entry
from game.modding.content.languages import read_languages
from game.modding.content.namespace import Namespace
from game.modding.content.sounds import read_sounds
from game.modding.content.textures import read_textures
from game.modding.content.toml_files import read_tables
from game.modding.registry import ModRegistry, ModStorage, Registration
from game.modding.setting import Setting, T
from game.scheduling import order
from game.scheduling.order import checked_system
from game.scheduling.player_guard import guarding_players
from game.settings.buttons import BINDABLE_BUTTONS
from game.settings.keys import KEY_NAMES
from game.worldgen.custom import CustomGenerator, NewColumn, checked_ids
from game.worldgen.far_land import FarLand
from game.worldgen.generator import Generator
from systems import Phase, System, World
from systems.core.handlers import Handler

E = TypeVar("E")
H = TypeVar("H", bound=Hook)
GATE_BLOCK = {
    "shape": "logic_gate",
    "color": "#9a6fd0",
    "hardness": 0,
    "needs_support": True,
    "states": {"powered": ["no", "yes"]},
}
"""The fields that `add_gate` gives a block, unless the mod gives others."""


class Mod:
    """Registers one mod's systems and content. Nothing takes effect unless the whole of `setup` succeeds.

    What it adds is named `modname:thing`. In these calls, its own things may go by their short names.
    """

    name: str
    """Its file's or folder's name. Empty for the base game, whose names stay plain."""

    def __init__(
        self,
        name: str,
        folder: Path,
        draft: ModRegistry,
        stored: Mapping[str, ModStorage],
        chosen: dict[str, Any],
    ) -> None:
        self.name = name
        self._folder = folder
        self._stored = stored
        self._chosen = chosen
        """The values of the world's mod settings, by name."""
        self._warn = partial(draft.faults.warn, name)
        self._namespace = Namespace(name)
        self._families = dict(draft.families) if name else draft.families
        """What the base game adds to a family is shared. What a mod adds is its own."""
        self._draft: ModRegistry | None = draft
        """Where the registrations are applied. None once `setup` has ended."""
        self._guard = partial(draft.faults.guard, name)
        """Wraps a callback so that an error in it is reported against this mod, and disables the callback."""
        self._registrations: list[Registration] = []
        self._last_registrations: list[Registration] = []
        """Those that wait for the end of `setup`, since they depend on all that the mod has added."""

    def add_system(
        self,
        system: type[System],
        *,
        phase: Phase | str | None = None,
        before: type[System] | None = None,
        after: type[System] | None = None,
        every: int = 1,
    ) -> None:
        """Run a system once in `every` ticks.

        It goes just `before` or `after` another system, or else last in its phase (by default, simulate).
        """
        if phase and phase not in list(Phase):
            raise unknown("phase", phase, Phase)
        if not (isinstance(every, int) and every >= 1):
            raise ValueError(f"every is a whole number of ticks, at least 1, not {every}")
        entry = order.ScheduleEntry(
            checked_system(system), system, Phase(phase or Phase.SIMULATE), every, self.name
        )
        required_phase = entry.phase if phase else None
        self._register(lambda registry: order.insert(registry.systems, entry, required_phase, before, after))

    def replace_system(self, old: type[System], new: type[System]) -> None:
        """Run `new` in the place of another system."""
        self._register(
            lambda registry: order.substitute(registry.systems, old, checked_system(new), self.name)
        )

    def remove_system(self, system: type[System]) -> None:
        """Stop a system from running."""
        self._register(lambda registry: order.substitute(registry.systems, system, None, self.name))

    def provide(self, kind: type, value: object) -> None:
        """Hand `value` to each system whose `__init__` has a parameter annotated as `kind`."""
        if kind is Setting:
            raise TypeError("every mod's systems would get this one Setting: put it in a class of your own")
        self._register(lambda registry: registry.services.update({kind: value}))

    def add_component(self, kind: type) -> None:
        """Save a dataclass component with its entity. `metadata={"saved": False}` leaves a field out."""
        if not is_dataclass(kind):
            raise TypeError(f"a saved component must be a dataclass, and {kind!r} is not")
        # `coins = 0` with no annotation is a class attribute, not a dataclass field.
        annotated = get_type_hints(kind)
        for name, value in vars(kind).items():
            looks_like_a_field = isinstance(value, int | float | str) and not name.startswith("_")
            if looks_like_a_field and name not in annotated:
                raise TypeError(
                    f"{kind.__name__}.{name} would not be saved: give it a type, as in {name}: int = 0"
                )
        saved_name = self._namespace.qualified(kind.__name__)
        self._register(lambda registry: registry.saved_components.update({saved_name: kind}))

    def storage(
        self, version: int = 1, upgrade: Callable[[dict[Any, Any], int], object] | None = None
    ) -> dict[Any, Any]:
        """A dict for the mod's own JSON-like data, which is saved with this world.

        If the world has data of an older `version`, `upgrade(data, old_version)` must update it in place.
        """
        if self._draft and self.name in self._draft.storage:  # An earlier call in this `setup` made it.
            stored = self._draft.storage[self.name]
        else:
            stored = self._stored.get(self.name, ModStorage(version, {}))
        if stored.version != version:
            mismatch = f"this world has version {stored.version} of the mod's storage, not {version}"
            if stored.version > version:
                raise GameError(f"{mismatch}: update the mod")
            if not upgrade:
                raise GameError(f"{mismatch}: give mod.storage an upgrade function")
            # A copy is upgraded, so that the old data is intact if `setup` goes on to fail.
            upgraded = deepcopy(stored.data)
            upgrade(upgraded, stored.version)
            stored = ModStorage(version, upgraded)
        self._register(lambda registry: registry.storage.update({self.name: stored}))
        return stored.data

    def setting(self, name: str, default: T, *, title: str = "", choices: Sequence[T] = ()) -> Setting[T]:
        """Add an option to the Mods menu, which is saved with each world. Read the result's `value`.

        A number with `choices`, such as a `range`, is a slider.
        """
        title = title or name.replace("_", " ").capitalize()
        setting = Setting(self._namespace.claim("settings", name), default, title, choices, self._chosen)
        self._register(lambda registry: registry.settings.update({setting.name: setting}))
        return setting

    def add_block(self, name: str, **fields: Any) -> None:
        """Add a block. One that is given only a `color` gets a texture painted for it."""
        self.add("blocks", name, **fields)

    def add_item(self, name: str, **fields: Any) -> None:
        """Add an item that is not a block."""
        self.add("items", name, **fields)

    def add_recipe(self, name: str, **fields: Any) -> None:
        """Add a way to craft `name`, or what it `makes`: a `pattern` with its `key`, or `ingredients`."""
        self.add("recipes", name, **fields)

    def add_gate(
        self,
        name: str,
        function: Callable[..., object],
        *,
        outputs: Sequence[str] = ("ahead",),
        delay: int = 1,
        **fields: Any,
    ) -> None:
        """Add a block for circuits, whose outputs are a pure function of its inputs.

        Each parameter is named after a side, such as `left`, and is given the power there, from 0 to 15.
        The result is a level or a bool, or with several `outputs` one for each.
        It is given after `delay` tenths of a second. `fields` are the block's.
        """
        check_signature(function, "...")
        inputs = list(signature(function).parameters)
        for side in (*inputs, *outputs):
            if side not in ALL_ROUND:
                raise ContentError(f'no side "{side}": the sides of a gate are {", ".join(ALL_ROUND)}')
        circuit = {"part": "gate", "inputs": inputs, "outputs": outputs, "strong": outputs, "delay": delay}
        self.add_block(name, **GATE_BLOCK | fields, circuit=circuit)
        guarded = self._guard(with_gate_levels(function, len(outputs)), (), "a gate")
        self._register(
            lambda registry: registry.handlers.gates.update({self._namespace.qualified(name): guarded})
        )

    def add_screen(self, name: str, **fields: Any) -> None:
        """Add a screen of `parts`, for a block's or an item's `screen`, or for `open_screen`."""
        self.add("screens", name, **fields)

    def add(self, table: str, name: str, /, **fields: Any) -> None:
        """Add what `[table.name]` would in a content file, such as an ore, a plant or a biome."""
        self._register(declare_entry(self._namespace, table, name, fields))
        self._record_origin(table, self._namespace.qualified(name))

    def override(self, table: str, name: str, /, **fields: Any) -> None:
        """Change some fields of an existing content entry, such as a block, an item or a biome."""
        self._register(override_entry(self._namespace, table, name, fields))
        self._record_origin(table, name)

    def add_alias(self, old: str, new: str) -> None:
        """Let saved worlds and other mods reach a block or item by a name that it used to have."""
        self._register(declare_entry(self._namespace, "aliases", old, new))

    def add_content(self, file: Traversable | str) -> None:
        """Add the entries of a TOML file, whose path may be relative to the mod."""
        file = self._resolve_path(file)
        tables = read_tables(file, self._families, self._has_texture, self.name)
        overrides = tables.pop("override", {})
        table = name = ""  # The entry being read, for the error message.
        origins: dict[tuple[str, str], str] = {}
        try:
            # Every name is claimed first, so that an entry may refer to one further down the file.
            for table in tables.keys() - {"aliases", "kits"}:
                for name in tables[table]:
                    self._namespace.claim(table, name)
            for table in sorted(tables, key=load_position):
                for name, fields in tables[table].items():
                    self._register(declare_entry(self._namespace, table, name, fields))
                    origins[table, self._namespace.qualified(name)] = str(file)
            for table, changes in overrides.items():
                for name, fields in checked(changes, dict[str, Any]).items():
                    self._register(override_entry(self._namespace, table, name, fields))
                    origins[table, name] = str(file)
            self._register(lambda registry: registry.origins.update(origins))
        except (ValueError, TypeError) as error:
            raise ContentError(f"{file}: [{table}.{name}]: {error}") from None

    def add_textures(self, folder: Traversable | str) -> None:
        """Add a folder's PNGs, named after their files. One named like another texture replaces it."""
        self._add_files(*read_textures(self._namespace, self._resolve_path(folder), self._warn))

    def add_sounds(self, folder: Traversable | str) -> None:
        """Add a folder's WAVs and OGGs, for `world.play`. One named like another sound replaces it."""
        self._add_files(*read_sounds(self._namespace, self._resolve_path(folder), self._warn))

    def add_languages(self, folder: Traversable | str) -> None:
        """Add a folder's gettext catalogues, which are named like `es.po` and `zh_CN.po`."""
        self._register(read_languages(self._resolve_path(folder), self._warn))

    def add_post_pass(self, name: str, file: Traversable | str) -> None:
        """Add a GLSL file whose `vec3 shade(vec2 place)` gives each pixel's colour. Guests do not get it."""
        name = self._namespace.claim("post_passes", name)
        file = self._resolve_path(file)
        post_pass = PostPass(f"{self.name}/{file.name}", file.read_bytes().decode("utf-8-sig", "replace"))
        self._register(lambda registry: registry.content.post_passes.update({name: post_pass}))

    def add_entity_kind(self, name: str, components: Callable[[], Iterable[object]]) -> None:
        """Let `world.spawn` make an entity from a `Position` and whatever `components()` gives."""
        check_signature(components)
        name = self._namespace.claim("entities", name)

        def make() -> list[object]:
            made = list(components())
            check_instances(made)
            return made

        factory = self._guard(make, (), "an entity kind")
        self._register(lambda registry: registry.content.entity_kinds.update({name: factory}))

    def add_generator(
        self,
        name: str,
        fill: Callable[[NewColumn], object] | type[Generator],
        version: int = 1,
        *,
        horizon: Callable[[FarLand], object] | None = None,
    ) -> None:
        """Add a kind of terrain: a pure function that fills one column, on a worker thread.

        `horizon` is another, which describes the same land coarsely. Without it, the view ends in fog.
        """
        if not isinstance(fill, type):
            check_signature(fill, "column")
        elif horizon:
            raise TypeError("a generator that is a class has its horizon as a method")
        if horizon:
            check_signature(horizon, "land")
        name = self._namespace.claim("generators", name)
        # A `Generator` class is used as it is. A plain function is wrapped in one.
        kind: Any = fill if isinstance(fill, type) else partial(CustomGenerator, fill, horizon, version)
        self._register(lambda registry: registry.generators.update({name: kind}))

    def add_terrain_pass(self, change: Callable[[NewColumn], object], generator: str = "default") -> None:
        """Add to a generator's terrain: a pure function that changes each new column, on a worker thread."""
        check_signature(change, "column")
        generator = self._namespace.resolve("generators", generator)

        @wraps(change)
        def run(column: NewColumn) -> bool:
            change(column)
            checked_ids(column)
            return True

        guarded = self._guard(run, False)

        def register(registry: ModRegistry) -> None:
            if generator not in registry.generators:
                raise unknown("generator", generator, registry.generators)
            registry.terrain_passes.append((generator, guarded))

        self._register(register)

    def on(
        self,
        event: type[E],
        handler: Callable[[World, E], object],
        *,
        block: str | None = None,
        item: str | None = None,
    ) -> None:
        """Call `handler(world, event)` after each event of a type.

        With `block` or `item`, which may be a `#tag`, only the events about that block or item count.
        """
        if not isinstance(event, type):
            raise TypeError(f"mod.on takes an event's class first, such as Joined, not {event!r}")
        if issubclass(event, Hook):
            raise TypeError(f"{event.__name__} has not happened yet: use mod.before")
        self._add_handler(event, with_loop_limit(self._checked_callback(handler, "event")), block, item)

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
        self._add_handler(hook, with_hook_validation(self._checked_callback(handler, "hook")), block, item)

    def add_timer(self, name: str, handler: Callable[[World, Timer], object]) -> None:
        """Name a function, so that `world.after(seconds, "modname:name")` can call it."""
        name = self._namespace.claim("timers", name)
        guarded = Handler(self._guard(self._checked_callback(handler, "timer")))
        self._register(lambda registry: registry.handlers.timers.update({name: guarded}))

    def add_key(self, name: str, default: str, button: str | None = None) -> None:
        """Add an action that the player can rebind. Read it with `intent.pressed` or `intent.held`.

        `button` is its default on a gamepad, such as "dpad_left", which the game leaves free.
        """
        if default.lower() not in KEY_NAMES:
            raise unknown("key", default, KEY_NAMES)
        if button is not None and button.lower() not in BINDABLE_BUTTONS:
            raise unknown("button", button, BINDABLE_BUTTONS)
        name = self._namespace.claim("keys", name)
        self._register(lambda registry: registry.keys.update({name: (default.lower(),)}))
        if button is not None:
            self._register(lambda registry: registry.buttons.update({name: (button.lower(),)}))

    def add_command(self, name: str, function: Callable[..., object], access: Access = "trusted") -> None:
        """Add `/name`. It calls `function(world, player, ...)` with what is typed, and shows the result."""
        self._namespace.claim("commands", name)
        command = Command.from_function(
            name, self._checked_callback(function, "player", "..."), self.name, access
        )
        self._register(lambda registry: registry.add_command(command))

    if not TYPE_CHECKING:  # A type checker should go on seeing a misspelt call as an error.

        def __getattr__(self, name):
            calls = (call for call in vars(Mod) if not call.startswith("_"))
            raise AttributeError(str(unknown("mod call", name, calls)))  # With a "did you mean".

    def _resolve_path(self, path: Traversable | str) -> Traversable:
        """Take a string as a path relative to the mod's folder."""
        return self._folder / path if isinstance(path, str) else path

    def _add_files(self, add: Registration, replace: Registration) -> None:
        self._register(add)
        if self.name:  # The base game has nothing to replace.
            self._last_registrations.append(replace)

    def _has_texture(self, name: str) -> bool:
        return bool(self._draft and self._namespace.resolve("textures", name) in self._draft.content.textures)

    def _record_origin(self, table: str, name: str) -> None:
        """Remember which line of the mod declared an entry, for error messages.

        References are checked only after `setup` has ended, when that line is no longer in the traceback.
        """
        # The mod's own frame is the innermost one that is outside this module.
        caller = next(frame for frame, _ in walk_stack(currentframe()) if frame.f_globals is not globals())
        origin = f"{Path(caller.f_code.co_filename).name}:{caller.f_lineno}"
        self._register(lambda registry: registry.origins.update({(table, name): origin}))

    def _checked_callback(self, function: Callable[..., object], *parameters: str) -> Callable[..., object]:
        """Check that `function` takes `(world, *parameters)`, and stop it from deleting a player."""
        check_signature(function, "world", *parameters)
        if not self.name:  # The base game's own callbacks need no guard.
            return function
        return guarding_players()(function)

    def _add_handler(
        self, kind: type, function: Callable[..., object], block: str | None, item: str | None
    ) -> None:
        """Subscribe `function` to a class of event or hook, optionally only for one block or item."""
        for field, name in (("block", block), ("item", item)):
            has_field = hasattr(kind, field) or field in getattr(kind, "__annotations__", ())
            if name and not has_field:
                raise TypeError(f"{kind.__name__} is not about one {field}")
        if getattr(kind, "only_by_block", False) and not block:
            raise TypeError(f"{kind.__name__} needs block=, to say which kind of block gets it")

        # Blocks and items share one set of names, which the namespace keeps under "blocks".
        if block:
            block = self._namespace.resolve("blocks", block)
        if item:
            item = self._namespace.resolve("blocks", item)
        subject = Subject(block, item) if block or item else None
        if subject:
            self._record_origin("subjects", str(subject))
        handler = Handler(self._guard(function), subject)

        def register(registry: ModRegistry) -> None:
            earlier = registry.handlers.by_type.get(kind, ())
            registry.handlers.by_type[kind] = (*earlier, handler)

        self._register(register)

    def _register(self, registration: Registration) -> None:
        """Apply a registration to the draft and record it.

        It is applied now, and not after `setup`, so that an error's traceback has the mod's own line.
        """
        if self._draft is None:
            raise GameError("a mod can register things only while its setup function runs")
        registration(self._draft)
        self._registrations.append(registration)


def run_setup(mod: Mod, setup: Callable[[Mod], object]) -> list[Registration]:
    """Call `setup(mod)` and return what it registered. Afterwards `mod` refuses any further registration."""
    try:
        setup(mod)
        mod._register(lambda registry: registry.mods.add(mod.name))
        for registration in mod._last_registrations:
            mod._register(registration)
    finally:
        mod._draft = None
    return mod._registrations
