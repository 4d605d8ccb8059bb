"""A world for a test: no window, no threads, and only the systems that the test is about."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import fields, replace
from functools import partial, wraps
from math import inf
from os import PathLike
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

import esper
from pyglm import glm

from components import (
    Body,
    Chatted,
    Clock,
    GameError,
    Intent,
    Inventory,
    ItemStack,
    Left,
    Mode,
    Player,
    Position,
    Region,
    Rules,
    View,
)
from components.checked import check_instances
from components.entities.intent import KeyPress
from components.errors import unknown
from components.events.hooks import Hook
from components.players.player import Away
from components.rules import TICK, TICKS_PER_SECOND
from components.voxels.grid import Cell, ColumnKey, Point, column_at
from game import snapshots
from game.chat.console import Console
from game.commands.hosting import player_named
from game.editing.clip import Clip
from game.editing.history import Change
from game.engine.mod_loading import load_registry
from game.engine.simulation import Simulation
from game.modding.discovery import ModChoice, ModSource, find_mods
from game.replays.frames import Subject
from game.replays.playback import Playback
from game.replays.recorder import Recorder
from game.saves.saved_world import SavedWorld
from game.scheduling.order import ScheduleEntry, checked_system
from game.scheduling.switches import switch_system
from game.snapshots import Snapshot
from game.testing.blocks import SandboxBlocks
from game.testing.divergence import Divergence, first_divergence
from game.testing.event_log import EventLog, History
from game.testing.messages import Messages, RecentMessages
from game.world_file.file import WorldFile
from game.world_file.records import Header
from systems import (
    ForecastSystem,
    LightingSystem,
    MeshingSystem,
    Phase,
    RenderSystem,
    StreamingSystem,
    System,
    World,
    damage,
    eye_of,
    give,
)
from systems.actions.items import block_inventory, make_dropped_item
from systems.actions.players import add_player, dismount, first_player
from systems.rendering.graphics import graphics_for
from systems.shared.chunks.view_range import LOAD_MARGIN

VIEW_DISTANCE = 1
"""How far terrain streams around a player, in columns. Change their `Viewer` for more."""
P = ParamSpec("P")
T = TypeVar("T")


class _Notes(NamedTuple):
    """What a Sandbox has noted for its test. It goes back with a snapshot, though it is not state."""

    events: History = History()
    messages: Messages = (), ()
    written: frozenset[ColumnKey] = frozenset()
    undo_stack: tuple[Change, ...] = ()
    redo_stack: tuple[Change, ...] = ()
    clipboard: Clip | None = None


def _active(method: Callable[Concatenate["Sandbox", P], T]) -> Callable[Concatenate["Sandbox", P], T]:
    """Decorate a method so that its esper calls reach its own Sandbox, even while another is open."""

    @wraps(method)
    def activated(box: "Sandbox", /, *args: P.args, **kwargs: P.kwargs) -> T:
        if esper.current_world == box.simulation.name:
            return method(box, *args, **kwargs)
        with box.simulation.active():
            return method(box, *args, **kwargs)

    return activated


class Sandbox:
    """Use it in a `with` block, inside which plain esper calls reach its entities.

    `systems` are run in schedule order; None is all of the input, simulate and world phases.
    With no `seed` or `generator`, the world is endless air, and with no `seed` nothing spawns.
    `world` is a file to open or create, which is saved on leaving.
    The weather changes by itself only with `weather`, or if `systems` has `ForecastSystem`.
    Without `keep_events` it runs a little faster, and `events` cannot be asked.
    """

    world: World
    """What a system reaches as `self.world`."""
    blocks: SandboxBlocks

    def __init__(
        self,
        systems: Sequence[type[System]] | None = None,
        *,
        mods: Iterable[ModSource] = (),
        seed: int | None = None,
        generator: str | None = None,
        world: str | PathLike[str] | None = None,
        weather: bool = False,
        keep_events: bool = True,
    ) -> None:
        if (
            isinstance(mods, str)
            or not isinstance(mods, Iterable)
            or not isinstance(systems, Iterable | None)
        ):
            raise TypeError('systems and mods are lists, as in Sandbox([GravitySystem], mods=["ruby.py"])')
        choice = ModChoice(list(mods), only_given=True, lenient=False)
        rules = Rules(spawning=seed is not None)
        if not generator:
            generator = "empty" if seed is None else "default"
        seed = seed or 0
        self.saved: SavedWorld | None = None
        with ExitStack() as cleanup:
            if world is None:
                registry = load_registry(choice.given)
                self.simulation = Simulation.unsaved(
                    registry, registry.generator(generator, seed), seed, threads=0
                )
                cleanup.callback(self.simulation.close)
                self.simulation.world.rules = rules
            else:
                header = Header(seed=seed, generator=generator, clock=Clock(), rules=rules)
                file = cleanup.enter_context(closing(_open_or_create(Path(world), header)))
                self.saved = cleanup.enter_context(closing(SavedWorld(file, choice, 0, VIEW_DISTANCE)))
                self.simulation, registry = self.saved.simulation, self.saved.mods.registry
            header = self.saved.header if self.saved else Header(seed=seed, generator=generator)
            self._set_up(header, choice, keep_events)
            with self.simulation.active():
                self.simulation.start(_chosen_entries(registry.systems, systems, weather))
            self._cleanup = cleanup.pop_all()

    @classmethod
    def replay(
        cls, path: str | PathLike[str], *, until: float | None = None, mods: Iterable[ModSource] = ()
    ) -> Self:
        """A Sandbox that has played a recording, to its end or for `until` seconds, and goes on from there.

        What the systems raise is raised. If the recording's version or mods differ, that is a warning.
        """
        if isinstance(mods, str):
            raise TypeError('mods is a list, as in mods=["ruby.py"]')
        choice = ModChoice(list(mods), only_given=True, lenient=False)
        box = cls.__new__(cls)
        box.saved = None
        with closing(Playback(path, choice, seekable=False)) as playback:
            for difference in playback.differences:
                warnings.warn(f"{playback.path.name}: {difference}", stacklevel=2)
            box.simulation = playback.simulation
            box._set_up(playback.provenance.header(), choice, keep_events=True)
            last = playback.tick_at(until)
            while playback.tick < last and not playback.error:
                playback.step()
                box._note_tick()
            if playback.error:
                raise playback.error
            box._cleanup = ExitStack()
            box._cleanup.enter_context(closing(playback.release()))
        return box

    def _set_up(self, header: Header, mods: ModChoice, keep_events: bool) -> None:
        """Make all that a Sandbox has besides its simulation."""
        registry = self.simulation.registry
        self._recorder: Recorder | None = None
        self._closed = False
        self._header = header
        self._mods = mods
        self._keys = registry.keys
        self._settings = registry.settings
        self.console = Console(self.simulation, lambda: registry, header)
        self.world = self.simulation.world
        self.blocks = SandboxBlocks(self.simulation)
        self._messages = RecentMessages(self.world)
        self._events = EventLog(self.world.events) if keep_events else None

    def __enter__(self) -> Self:
        self._cleanup.enter_context(self.simulation.active())
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Save the world if it has a file, and free it. A `with` block does this as it ends."""
        with self._cleanup, ExitStack() as last:
            if self._recorder:
                self._recorder.close()
                last.callback(self._recorder.finish)  # It may raise, which must not prevent the save.
            if self.saved and not self._closed:
                self._closed = True
                with self.simulation.active():
                    self.saved.save(last=True)

    @_active
    def add(self, *components: object) -> int:
        """Make an entity."""
        check_instances(components)
        return esper.create_entity(*components)

    @_active
    def add_player(self, at: Point | None = None, mode: Mode | str = "survival", name: str = "Player") -> int:
        """Make a player with an empty inventory, by default at the spawn point."""
        player = add_player(self._or_spawn_point(at), Mode(mode), VIEW_DISTANCE)
        esper.component_for_entity(player, Player).name = name
        return player

    @_active
    def player(self, name: str | None = None) -> int:
        """The player with a name, or else the one who has been in the world longest."""
        if name is not None:
            return player_named(name)
        if (player := first_player()) is None:
            raise GameError("this Sandbox has no player")
        return player

    @_active
    def leave(self, player: int) -> None:
        """Have a player go, as a guest does: `Left` is emitted, one step is run, and they are removed."""
        self.get(player, Player)
        esper.add_component(player, Away())
        self.emit(Left(player))
        self.step()
        dismount(self.world, player)
        esper.delete_entity(player, immediate=True)

    @_active
    def drop(self, item: str, count: int = 1, at: Point | None = None) -> int:
        """Make a dropped item, with no velocity."""
        return make_dropped_item(ItemStack(self.world.content.item(item), count), self._or_spawn_point(at))

    @_active
    def spawn(self, kind: str, at: Point | None = None) -> int:
        """Make an entity of a kind that was registered, such as a creature."""
        return self.world.spawn(kind, self._or_spawn_point(at))

    def act(self, player: int, **intent: Any) -> None:
        """Set fields of an entity's `Intent`. They hold until they are changed."""
        current = self.get(player, Intent)
        known = {field.name for field in fields(Intent)}
        for name in intent:
            if name not in known:
                raise unknown("Intent field", name, known)
        self._check_keys(intent.get("held", ()))
        replace(current, **intent)  # Refuses a wrong value before any is set.
        for name, value in intent.items():
            setattr(current, name, value)

    def press(self, player: int, key: str) -> None:
        """Tap a mod's key, such as `grapple:hook`. To hold one down, use `act(player, held={key})`."""
        self._check_keys([key])
        self.get(player, Intent).actions.append(KeyPress(key))

    def do(self, player: int, *actions: object) -> None:
        """Queue one-shot actions, such as `OpenInventory()`, and step once so that they are carried out."""
        for action in actions:
            if isinstance(action, type):
                raise TypeError(f"an action needs its brackets: {action.__name__}()")
        self.get(player, Intent).actions.extend(actions)
        self.step()

    @_active
    def command(self, player: int, line: str) -> list[str]:
        """Type a line of chat or a `/command`, wait for it to finish, and give the lines that came of it."""
        said = self.world.events.reader(Chatted)
        self.console.submit(player, line)
        self.console.pump(inf)
        return [chat.text for chat in said]

    @_active
    def look_at(self, player: int, target: int | Point) -> None:
        """Turn a body towards a point, or towards the middle of an entity."""
        if isinstance(target, int):
            target = self.position(target) + glm.dvec3(0, self.get(target, Body).height / 2, 0)
        self.get(player, Intent).face(glm.dvec3(*target) - eye_of(player))

    def build(self, *layers: str, key: Mapping[str, str], at: Cell = (0, 0, 0)) -> None:
        """Draw blocks as text: layers from the bottom up, north at the top, a dot for air."""
        self.blocks.write(at, Region.from_text(layers, key))

    @_active
    def step(self, ticks: int = 1) -> None:
        """Run the systems. The terrain next to each moving body is loaded first, so that none waits."""
        for _ in range(ticks):
            moving = (
                position for _, (position, body) in esper.get_components(Position, Body) if not body.asleep
            )
            for key in sorted({column_at(position.value) for position in moving}):
                self.blocks.load(key, 1)
            self.simulation.schedule.tick()
            self.simulation.schedule.present(TICK)
            self.blocks.keep_light_up()
            self._note_tick()
        self._warn_of_limits()

    def run(self, seconds: float) -> None:
        """Run the systems for some game time, at 60 ticks a second."""
        self.step(round(seconds * TICKS_PER_SECOND))

    @_active
    def settle(self) -> None:
        """Finish loading, lighting and (if listed) meshing, around players and what the test wrote."""
        simulation = self.simulation
        if StreamingSystem in simulation.schedule.systems:
            simulation.settle([simulation.system(StreamingSystem)])
        for key in sorted(self.blocks.written):
            self.blocks.load(key, LOAD_MARGIN)
        self.blocks.written.clear()
        systems: list[System] = [simulation.system(LightingSystem)]
        if MeshingSystem in simulation.schedule.systems:
            systems.append(simulation.system(MeshingSystem))
        simulation.settle(systems)

    @_active
    def get(self, entity: int, component: type[T]) -> T:
        """One of an entity's components."""
        if (found := esper.try_component(entity, component)) is None:
            reason = f"has no {component.__name__}" if esper.entity_exists(entity) else "does not exist"
            raise KeyError(f"entity {entity} {reason}")
        return found

    def position(self, entity: int) -> glm.dvec3:
        """A copy of the position of an entity's feet."""
        return glm.dvec3(self.get(entity, Position).value)

    @_active
    def inventory(self, holder: int | Cell) -> Inventory:
        """The inventory of an entity, or of the block at a cell."""
        if isinstance(holder, int):
            return self.get(holder, Inventory)
        if (inventory := block_inventory(self.world, holder)) is None:
            raise KeyError(f"the {self.blocks[holder]} at {holder} has no inventory")
        return inventory

    @_active
    def give(self, player: int, item: str, count: int = 1) -> None:
        """Put items in a player's inventory, the hotbar first."""
        give(self.world, player, item, count)

    def count(self, player: int | Cell, item: str) -> int:
        """How many of an item an inventory holds."""
        if not (count := self.inventory(player).count(item)):
            self.world.content.item(item)  # Refuses a misspelt name, with which a test for none would pass.
        return count

    @_active
    def damage(self, entity: int, points: float) -> None:
        """Hurt an entity."""
        damage(self.world, entity, points)

    @_active
    def switch(self, system: type[System], on: bool) -> None:
        """Switch a running system off, or on again, as the inspector does."""
        schedule = self.simulation.schedule
        places = {type(each): place for place, each in schedule.systems.items()}
        place = places.get(checked_system(system), system)
        if place not in schedule.systems:
            raise GameError(f"{system.__name__} is not among this Sandbox's systems")
        switch_system(schedule, place, on)

    def set_setting(self, name: str, value: object) -> None:
        """Change a mod's setting, such as `claims:radius`, as the Mods menu does."""
        if name not in self._settings:
            raise unknown("setting", name, self._settings)
        self._settings[name].value = value

    def emit(self, event: object) -> None:
        """Send an event to the systems that read its type."""
        self.world.events.emit(event)

    def shown(self) -> list[object]:
        """The lines, labels, HUD elements and particles that mods are showing."""
        return self.world.show.shown()

    def events(self, kind: type[T]) -> list[T]:
        """Every event of a type so far, in order. Of those over ten seconds old, the newest 10,000."""
        if issubclass(kind, Hook):
            raise TypeError(f"{kind.__name__} is a hook, which only mod.before sees")
        if self._events is None:
            raise GameError("this Sandbox keeps no events: make it without keep_events=False")
        self.world.blocks.flush()
        return self._events.of_type(kind)

    def snapshot(self) -> Snapshot:
        """A copy of the whole simulation as it is now, which can be restored many times."""
        editor = self.console.own.editor
        notes = _Notes(
            self._events.history() if self._events else History(),
            self._messages.history(),
            frozenset(self.blocks.written),
            tuple(editor.history.undo_stack),
            tuple(editor.history.redo_stack),
            editor.clipboard,
        )
        return replace(snapshots.take(self.simulation), attachment=notes)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back, or forward, to a snapshot of this Sandbox or of another with the same mods and seed."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"restore takes what snapshot() gave, not {snapshot!r}")
        if (self.saved or snapshot.bookmark) and not snapshot.is_of(self.simulation):
            raise GameError("a snapshot cannot go to another Sandbox if either of them has a world file")
        snapshots.restore(self.simulation, snapshot)
        notes = snapshot.attachment if isinstance(snapshot.attachment, _Notes) else _Notes()
        if self._events:
            self._events.restore(notes.events)
        self._messages.restore(notes.messages)
        self.blocks.written = set(notes.written)
        editor = self.console.own.editor
        editor.history.undo_stack = list(notes.undo_stack)
        editor.history.redo_stack = list(notes.redo_stack)
        editor.clipboard = notes.clipboard
        if self._recorder and self.world.blocks.boundary:
            self._recorder.begin()

    def record(self, path: str | PathLike[str]) -> Recorder:
        """Record from now on, until the Sandbox closes or the `with` block that this is used in ends."""
        if self._recorder:
            self._recorder.finish()
        subject = Subject(Path(path).stem, self._header, lambda: find_mods(self._mods.given).values())
        self._recorder = Recorder(self.simulation, subject, Path(path), thorough=True)
        self._recorder.begin()
        return self._recorder

    def digest(self) -> str:
        """A short string that is equal for two simulations whose states are, in any process."""
        return snapshots.digest(self.simulation)

    def first_difference(self, other: "Sandbox | None" = None, *, ticks: int) -> Divergence | None:
        """Step this and another Sandbox together, to the first tick and system at which they differ.

        With no `other`, this one takes each tick twice. None if they are still alike after `ticks`.
        """
        return first_divergence(self, other or self, ticks)

    @_active
    def save(self) -> None:
        """Write the world's file now."""
        if self.saved is None:
            raise GameError("this Sandbox has no file to save to: make it with world=PATH")
        self.saved.save()

    @_active
    def screenshot(
        self,
        path: str | PathLike[str],
        *,
        at: Point | None = None,
        look: tuple[float, float] | None = None,
        size: tuple[int, int] = (640, 360),
        distance: int = 4,
        view: View | str = "first-person",
        hud: bool = False,
        language: str = "en",
        quality: str = "low",
        horizon: int | None = None,
        inspect: int | Cell | None = None,
    ) -> None:
        """Save what the first player sees, or what is seen from `at` with `look` as yaw and pitch.

        An `isometric` picture has `at` in its middle. With `hud`, the picture is that player's whole screen,
        in some `language`: their hotbar, what mods show, recent messages, and any screen that they have open.
        `horizon` is how many blocks of far land show, in place of as many as `quality` has.
        `inspect` is an entity or a cell, for the inspector's card to show on the HUD.
        """
        # These import pyglet, which a Sandbox needs for nothing else.
        from game.screens.capture.framing import framed_camera
        from game.screens.capture.screenshot import take_screenshot
        from game.screens.window.context import offscreen_window

        graphics = graphics_for(quality, horizon)
        camera = framed_camera(
            self.world, View(view), None if at is None else glm.dvec3(*at), look, None, size[0] / size[1]
        )
        if not hud and inspect is None:
            take_screenshot(self.simulation, camera, size, distance, graphics=graphics).save(path)
            return
        if (player := first_player()) is None:
            raise GameError("a screenshot with a HUD needs a player: call add_player first")
        offscreen_window()  # The interface can be imported only once OpenGL has been set up.
        from game.screens.capture.interface import draw_interface

        messages = self._messages.showing()
        draw = partial(draw_interface, self.simulation, player, messages, language, size, inspected=inspect)
        take_screenshot(self.simulation, camera, size, distance, player, draw, graphics).save(path)
        self._warn_of_limits()

    def _note_tick(self) -> None:
        self._messages.collect()
        if self._events:
            self._events.count_tick()

    def _warn_of_limits(self) -> None:
        """Whatever `world.show` has had to drop becomes a Python warning, which pytest lists."""
        while self.world.show.limits_passed:
            warnings.warn(self.world.show.limits_passed.pop(), stacklevel=4)

    def _or_spawn_point(self, at: Point | None) -> Point:
        return self.world.spawn_point if at is None else at

    def _check_keys(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key not in self._keys:
                raise unknown("key", key, self._keys)


def _open_or_create(path: Path, header: Header) -> WorldFile:
    if not path.exists():
        WorldFile.create(path, header)
    return WorldFile(path)


def _chosen_entries(
    entries: list[ScheduleEntry], systems: Sequence[type[System]] | None, weather: bool
) -> list[ScheduleEntry]:
    """The schedule entries of the listed systems. One that no mod has registered runs after all others."""
    if systems is None:
        ticking = [entry for entry in entries if entry.phase is not Phase.PRESENT]
        return [entry for entry in ticking if weather or entry.place is not ForecastSystem]
    systems = [checked_system(system) for system in systems]
    if RenderSystem in systems:
        raise GameError("a Sandbox has no window for RenderSystem to draw in: use box.screenshot")
    registered = {known for entry in entries for known in (entry.place, entry.system)}
    chosen = [entry for entry in entries if entry.place in systems or entry.system in systems]
    last_phase = Phase.PRESENT if any(entry.phase is Phase.PRESENT for entry in chosen) else Phase.WORLD
    unregistered = [system for system in dict.fromkeys(systems) if system not in registered]
    return chosen + [ScheduleEntry(system, system, last_phase) for system in unregistered]
