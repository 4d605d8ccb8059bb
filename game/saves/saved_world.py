"""A running world and its file, kept in step."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from math import inf, isfinite

import esper
from pyglm import glm

from components import ContentChanged, Mode, Notice, Player
from components.errors import ContentError
from game.engine.mod_loading import ModLoader
from game.engine.simulation import Simulation
from game.modding.discovery import ModChoice, find
from game.modding.registry import ModRegistry
from game.process.logs import log
from game.saves.columns import SavedColumns
from game.saves.entities import SavedEntities
from game.saves.item_aliases import HOLDERS, rename_items
from game.saves.mod_storage import pack_storage, unpack_storage
from game.saves.problems import Problems
from game.world_file.errors import WorldError
from game.world_file.file import WorldFile
from game.world_file.records import Changes, Header, pack_header, unpack_header
from game.worldgen.generator import PLAIN_LEVEL
from systems import give
from systems.actions.players import add_player, complete_player, first_player, teleport

AUTOSAVE_SECONDS, LONGEST_DELAY = 3.0, 2.0


class SavedWorld:
    """Opens a file as a `Simulation`, and saves it. Call its methods between ticks, with the world active.

    A save has two halves. On the main thread, everything that has changed is noted at one moment,
    which is quick. On the saving thread, that is compressed and written in one transaction.
    """

    def __init__(self, file: WorldFile, mods: ModChoice, threads: int, view_distance: int) -> None:
        self._problems = problems = Problems()
        self.file, file.report = file, problems.report
        self.header = header = file.header()
        self.thumbnail: bytes | None = None
        """A picture for the next save to store."""
        header.mods |= dict.fromkeys(find(mods.given), True)
        self.mods = ModLoader(
            mods.sources, mods.lenient, header.mods, unpack_storage(file.storage(), problems)
        )
        registry = self.mods.registry
        for name in sorted(name for name, on in header.mods.items() if on and name not in self.mods.found):
            problems.report(
                f"This world uses the mod {name}, which is not loaded. What it left here is kept."
            )
        for key in file.block_names():
            try:
                registry.content.block(key)
            except ContentError:
                registry.content.add_placeholder(key)

        self._entities = SavedEntities(file, problems)
        self._columns = SavedColumns(file, registry.content, self._entities, problems)
        everywhere = self._entities.rows(None)
        guests = {guest.player for guest in header.guests.values()}
        self._entities.absent = {row.id: row for row in everywhere if row.id in guests}
        if header.spawn_point is None and header.mode is Mode.CREATIVE:
            header.rules.guest_commands = header.rules.guest_scripts = True
        self._choose_generator(registry)
        self.simulation = Simulation(
            registry, self._columns, header.seed + header.clock.ticks, threads, header.clock
        )
        self._entities.world = world = self.simulation.world
        world.rules, world.last_id = header.rules, header.last_id
        world.spawn_point = glm.dvec3(*(header.spawn_point or (0.5, PLAIN_LEVEL, 0.5)))
        with self.simulation.active():
            self._entities.learn(registry.saved_components)
            self._entities.wake(row for row in everywhere if row.id not in guests)
            for player, _ in esper.get_component(Player):
                complete_player(player, world.spawn_point, view_distance)

        self._saver = ThreadPoolExecutor(1, "saver")
        self._saving: Future[None] | None = None
        self._last_began = time.monotonic()
        self._noting = 0.0
        """The seconds that the first half of a save has taken lately."""
        self._failure: str | None = None

    def own_player(self, view_distance: int) -> int:
        """The player whose world it is. Ask before any guest joins."""
        player = first_player()
        return self.bring_in(None, view_distance) if player is None else player

    def bring_in(self, stable_id: int | None, view_distance: int) -> int:
        """A player as they left. If there is no such player, a new one with their kit."""
        world, mode = self.simulation.world, Mode(self.header.mode)
        if stable_id is not None and (player := self._entities.bring_back(stable_id)) is not None:
            complete_player(player, world.spawn_point, view_distance)
            return player
        player = add_player(world.spawn_point, mode, view_distance)
        for item, count in world.content.kits.get(mode, {}).items():
            give(world, player, item, count)
        return player

    def send_away(self, player: int) -> int:
        """Take a player out of the world and keep them in its file. Gives their stable id."""
        stable_id = self.simulation.world.identify(player)
        self._entities.send_away(player)
        return stable_id

    def follow(self, registry: ModRegistry) -> None:
        """Go on with the same world under a newer registry. Its systems are left to the caller."""
        world = self.simulation.world
        world.content.adopt(registry.content)
        registry.content, world.handlers = world.content, registry.handlers
        world.blocks.forget()
        self.simulation.services |= registry.services
        self._entities.learn(registry.saved_components)
        had_spawn_point = self.header.spawn_point
        self._choose_generator(registry)
        if self.header.spawn_point and not had_spawn_point:
            world.spawn_point = glm.dvec3(*self.header.spawn_point)
            for player, _ in esper.get_component(Player):
                teleport(player, world.spawn_point)
        stored = (data.inventory for chunk in world.blocks.chunks.values() for data in chunk.data.values())
        for holder in (*stored, *(held for kind in HOLDERS for _, held in esper.get_component(kind))):
            rename_items(holder, world.content)
        world.events.emit(ContentChanged())

    def autosave(self, spare: float = inf) -> None:
        """Begin a save if one is due, and tell the player how things stand. It never waits for the disk.

        With too few seconds to `spare` for noting what has changed, it is put off for a little.
        """
        events = self.simulation.world.events
        for unread in (self._problems.unread, self.mods.faults.unread):
            while unread:
                events.emit(Notice(unread.popleft(), warning=True))
        if self._saving and self._saving.done():
            failure, self._saving = _outcome(self._saving), None
            if failure != self._failure:
                text = (
                    f"{failure} The last save is safe, and the game keeps trying."
                    if failure
                    else "The world is saved again."
                )
                log.warning(text)
                events.emit(Notice(text, warning=bool(failure)))
            self._failure = failure
        late = time.monotonic() - self._last_began - AUTOSAVE_SECONDS
        if not self._saving and late >= (0 if spare > self._noting else LONGEST_DELAY):
            began, self._saving = time.perf_counter(), self._begin_save()
            self._noting += (time.perf_counter() - began - self._noting) / 2

    @property
    def failing(self) -> bool:
        """Whether the last autosave failed."""
        return self._failure is not None

    def save(self) -> None:
        """Save now, and wait for it. Raises `WorldError`."""
        self._begin_save().result()

    def close(self) -> None:
        """Stop, without saving. The world must not be active."""
        self._saver.shutdown()
        try:
            self.simulation.close()
        finally:
            self.file.close()

    def _begin_save(self) -> Future[None]:
        self._last_began = time.monotonic()
        world = self.simulation.world
        for key in world.blocks.edited | world.blocks.with_data:
            self._columns.record(world.blocks.chunks[key])
        world.blocks.edited.clear()
        self._entities.record_all()
        changes = Changes(
            self._header_now(),
            entities=self._entities.unsaved.copy(),
            storage=pack_storage(self.mods.storage(), self._problems),
            damaged=self._problems.damaged.copy(),
            thumbnail=self.thumbnail,
        )
        self.thumbnail = None
        records = self._columns.unsaved.copy()
        records = {key: record for key, record in records.items() if key not in self._columns.unreadable}

        def write() -> None:
            for key, record in records.items():
                self.simulation.workers.may_work.wait()
                changes.columns[key], names = record.encoded(world.content)
                changes.block_names.update(names)
            self.file.write(changes)
            self._columns.unsaved.settle(records)
            self._entities.unsaved.settle(changes.entities)
            self._problems.damaged.settle(changes.damaged)

        return self._saver.submit(write)

    def _header_now(self) -> Header:
        header, world = self.header, self.simulation.world
        header.mods |= {name: True for name in self.mods.found if name not in header.mods}
        header.rules, header.last_id, header.last_played = world.rules, world.last_id, time.time()
        x, y, z = world.spawn_point
        # It stays None until a generator has worked, so that a mod's first typo does not decide it.
        if header.spawn_point and isfinite(x + y + z):
            header.spawn_point = x, y, z
        return unpack_header(pack_header(header))  # A copy, made without walking it in Python.

    def _choose_generator(self, registry: ModRegistry) -> None:
        header, mod = self.header, self.header.generator.rpartition(":")[0]
        self._columns.generate = lambda key: None
        if header.generator not in registry.generators:
            self._problems.report(f"No new land is made until the generator {header.generator} is back.")
            return
        with registry.faults.containing(mod, "its generator"):
            generator = registry.generator(header.generator, header.seed)
            x, y, z = header.spawn_point or generator.spawn_point()
            header.spawn_point, header.generator_version = (x, y, z), generator.version
            self._columns.generate = registry.faults.guard(mod, generator.column, part="its generator")


def _outcome(save: Future[None]) -> str | None:
    try:
        save.result()
    except WorldError as error:
        return str(error)
    return None
