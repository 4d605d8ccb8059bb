"""`SavedWorld`: opening a world file as a running `Simulation`, and saving it without pausing the game.

A save has two halves. First the main thread takes a snapshot of everything that has changed. That is quick,
and happens between two ticks, so the snapshot is consistent: no item is in two places or in none. Then the
saving thread compresses the snapshot and writes it in one transaction, while the game carries on.
"""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from math import inf, isfinite
from operator import itemgetter

import esper
from pyglm import glm

from components import Content, ContentChanged, Joined, Left, Mode, Notice, Phrase, Player
from components.errors import ContentError
from components.land import Land
from components.players.player import Away
from components.voxels.grid import ColumnKey
from game.engine.mod_loading import ModLoader
from game.engine.simulation import Simulation
from game.modding.discovery import ModChoice, find_mods
from game.modding.registry import ModRegistry
from game.saves.autosave import Autosaver
from game.saves.columns import ColumnSnapshot, SavedColumns
from game.saves.entities import SavedEntities
from game.saves.item_aliases import ITEM_HOLDERS, rename_items
from game.saves.named_rows import NamedRows
from game.saves.problems import SaveProblems
from game.saves.rewinding import FileRewinder
from game.world_file.errors import WorldError
from game.world_file.file import WorldFile
from game.world_file.packing import pack
from game.world_file.records import (
    BLOCK_NAMES,
    DAMAGED_AT,
    Changes,
    Guests,
    Header,
    pack_header,
    unpack_header,
)
from game.world_file.tables import STATE
from game.worldgen.generator import FLAT_WORLD_LEVEL
from game.worldgen.sites import sites_of
from systems import give
from systems.actions.players import add_player, complete_player, first_player, teleport

FALLBACK_SPAWN_POINT = (0.5, FLAT_WORLD_LEVEL, 0.5)
"""Where players appear in a new world whose generator is missing or broken."""


class SavedWorld:
    """A running world with its file and its mods. Call its methods between ticks, with the world active."""

    def __init__(self, file: WorldFile, mods: ModChoice, threads: int, view_distance: int) -> None:
        self._problems = SaveProblems()
        self.file = file
        self.header = header = file.header()
        self._repairs_seen = file.lossy_repairs
        self._named_rows = NamedRows(file, self._problems)
        self.guests = self._named_rows.guests()
        self._saved_block_names = self._named_rows.block_names()
        self.thumbnail: bytes | None = None
        """A picture for the next save to store."""

        self.mods = self._load_mods(mods)
        registry = self.mods.registry
        self._add_missing_blocks(registry.content)

        self._entities = SavedEntities(file, self._problems)
        self._columns = SavedColumns(file, registry.content, self._entities, self._problems)
        # Entities with no column load as the world opens, except that a guest's waits until they join.
        columnless_rows = self._entities.read_rows(None).newest()
        guest_ids = {guest.player for guest in self.guests.values()}
        self._entities.offline_players = {row.id: row for row in columnless_rows if row.id in guest_ids}

        is_new = header.spawn_point is None
        if is_new and header.mode is Mode.CREATIVE:
            header.rules.guest_commands = True
            header.rules.guest_scripts = True
        self._land = Land()
        self._set_up_generator(registry)

        # This seed serves only until the generator's own state has been saved.
        random_seed = header.seed + header.clock.ticks
        self.simulation = Simulation(registry, self._columns, random_seed, threads, header.clock)
        world = self.simulation.world
        self.simulation.services[Guests] = self.guests
        self._named_rows.restore_random(world.random)
        world.rules = header.rules
        world.weather = header.weather
        world.land = self._land
        world.blocks.altered = dict.fromkeys(self._named_rows.altered_columns(), -1)
        world.last_id = header.last_id
        world.spawn_point = glm.dvec3(*(header.spawn_point or FALLBACK_SPAWN_POINT))
        self._entities.world = world
        self.simulation.file = FileRewinder(world, header, self._columns, self._entities)
        with self.simulation.active():
            self._entities.register_components(registry.saved_components)
            self._entities.load(row for row in columnless_rows if row.id not in guest_ids)
            for player, _ in esper.get_component(Player):
                complete_player(player, world.spawn_point, view_distance)

        self._saving_thread = ThreadPoolExecutor(1, "saver")
        self._autosaver = Autosaver(world.events)

    def own_player(self, view_distance: int) -> int:
        """The entity of the world's owner, created if the world is new. Call this before any guest joins."""
        player = first_player()
        return self.load_player(None, view_distance) if player is None else player

    def load_player(self, stable_id: int | None, view_distance: int) -> int:
        """Bring a player back as they left. If there is no such player, create one with the starting kit."""
        world = self.simulation.world
        if boundary := world.blocks.boundary:
            boundary.watch_everything()
        player = None if stable_id is None else self._entities.load_player(stable_id)
        if player is not None:
            complete_player(player, world.spawn_point, view_distance)
            return player
        mode = Mode(self.header.mode)
        player = add_player(world.spawn_point, mode, view_distance)
        for item, count in world.content.kits.get(mode, {}).items():
            give(world, player, item, count)
        return player

    def unload_player(self, player: int) -> int:
        """Take a player out of the world but keep them in its file. Returns their stable id."""
        if boundary := self.simulation.world.blocks.boundary:
            boundary.watch_everything()
        stable_id = self.simulation.world.identify(player)
        self._entities.unload_player(player)
        return stable_id

    def apply_registry(self, registry: ModRegistry) -> None:
        """Switch the running world to a new `ModRegistry` after a hot reload, all but its systems.

        Restarting the systems is left to the caller.
        """
        world = self.simulation.world
        # Much of the game holds the world's `Content` object, so that is updated in place and not replaced.
        world.content.adopt(registry.content)
        registry.content = world.content
        world.handlers = registry.handlers
        self.simulation.registry = registry
        world.blocks.forget()
        self.simulation.services |= registry.services
        self._entities.register_components(registry.saved_components)

        had_spawn_point = self.header.spawn_point is not None
        self._set_up_generator(registry)
        if self.header.spawn_point and not had_spawn_point:  # The generator has worked for the first time.
            world.spawn_point = glm.dvec3(*self.header.spawn_point)
            for player, _ in esper.get_component(Player):
                teleport(player, world.spawn_point)

        # The reloaded mod may have added aliases for items that are already in the world.
        for chunk in world.blocks.chunks.values():
            for data in chunk.data.values():
                rename_items(data.inventory, world.content)
        for kind in ITEM_HOLDERS:
            for _, holder in esper.get_component(kind):
                rename_items(holder, world.content)
        world.events.emit(ContentChanged())

    def autosave(self, spare: float = inf) -> None:
        """Show the player any new warnings, and begin a save if one is due. It never waits for the disk.

        `spare` is the seconds left before the next tick. If that is too few, the save is briefly postponed.
        """
        events = self.simulation.world.events
        for unread in (self.file.warnings.unread, self._problems.unread, self.mods.faults.unread):
            while unread:
                events.emit(Notice(unread.popleft(), warning=True))
        self._replace_lost_rows()
        self._autosaver.poll(self._begin_save, spare)

    @property
    def failing(self) -> bool:
        """Whether the last autosave failed."""
        return self._autosaver.failure is not None

    def save(self, last: bool = False) -> None:
        """Save now, and wait until the save is on disk. Raises `WorldError`.

        The `last` save before closing is slower: it looks at everything, and not only at what has changed.
        """
        if not last:
            self._begin_save(thorough=False).result()
            return
        self._announce(Left)
        try:
            self._begin_save(thorough=True).result()
        except WorldError:
            self._announce(Joined)  # The player is asked what to do, and may play on.
            raise

    def _announce(self, event: type[Joined | Left]) -> None:
        """Emit an event for each player who is here, and let the mods' handlers hear it at once."""
        for player, _ in sorted(esper.get_component(Player), key=itemgetter(0)):
            if not esper.has_component(player, Away):
                self.simulation.world.events.emit(event(player))
        self.simulation.schedule.tidy()

    def close(self) -> None:
        """Stop, without saving. The world must not be active."""
        self._saving_thread.shutdown()
        self._columns.close()
        self._entities.close()
        try:
            self.simulation.close()
        finally:
            self.file.close()

    def _load_mods(self, choice: ModChoice) -> ModLoader:
        """Load the mods, and warn about any that this world has used but that are no longer there."""
        enabled = self.header.mods
        for name in find_mods(choice.given):  # A mod that is asked for explicitly is always enabled.
            enabled[name] = True
        loader = ModLoader(
            choice.sources, choice.lenient, enabled, self._named_rows.storage(), self.header.mod_settings
        )
        for name in sorted(enabled):
            if enabled[name] and name not in loader.found:
                self._problems.report(
                    Phrase(
                        "This world uses the mod {name}, which is not loaded. What it left here is kept.",
                        name=name,
                    )
                )
        return loader

    def _add_missing_blocks(self, content: Content) -> None:
        """Give each saved block that no mod defines a placeholder, which keeps it until its mod is back."""
        for key in sorted(self._saved_block_names):
            try:
                content.block(key)
            except ContentError:
                content.add_placeholder(key)

    def _set_up_generator(self, registry: ModRegistry) -> None:
        """Create the world's terrain generator, and let it choose the spawn point if there is none yet."""
        header = self.header
        self._columns.generate = self._land.column = lambda key: None
        self._land.sample = None
        if header.generator not in registry.generators:
            self._problems.report(
                Phrase(
                    "No new land is made until the generator {generator} is back.", generator=header.generator
                )
            )
            return
        mod = header.generator.rpartition(":")[0]
        with registry.faults.containing(mod, "its generator"):
            generator = registry.generator(header.generator, header.seed)
            if meet_old_land := getattr(generator, "meet_old_land", None):
                old_columns = self.file.column_keys() if header.generator_version == 1 else []
                meet_old_land(header.generator_settings, old_columns)
            x, y, z = header.spawn_point or generator.spawn_point()
            header.generator_version = generator.version
            header.spawn_point = (x, y, z)
            registry.connect(self._land, generator, header.seed, mod)
            self._columns.sites = sites_of(generator)
            self._columns.generate = self._land.column

    def _replace_lost_rows(self) -> None:
        """After a repair that lost rows, have everything that is in memory saved again, changed or not."""
        if self._repairs_seen == self.file.lossy_repairs:
            return
        self._repairs_seen = self.file.lossy_repairs
        blocks = self.simulation.world.blocks
        for chunk in blocks.chunks.values():
            blocks.touch(chunk)
        self._entities.queue_all()
        self._named_rows.queue_all()

    def _begin_save(self, thorough: bool = False) -> Future[None]:
        """The first half of a save: take a snapshot of what has changed, and hand it to the saving thread."""
        self._autosaver.restart_interval()
        world = self.simulation.world
        self._replace_lost_rows()
        self.simulation.schedule.store_pending()
        self._columns.record_changes(world.blocks, thorough)
        self._entities.record_changes(thorough)
        self._named_rows.record_changes(self.mods.storage(), self.guests, world.random)
        self._named_rows.record_altered(world.blocks.altered.keys())
        if self._problems.damaged_at:
            self._named_rows.record(STATE, DAMAGED_AT, self._problems.damaged_at)
        changes = Changes(
            self._snapshot_header(),
            entities=self._entities.rows.begin_save(),
            named_rows=self._named_rows.unsaved.copy(),
            damaged=self._problems.damaged.copy(),
            thumbnail=self.thumbnail,
        )
        self.thumbnail = None
        return self._saving_thread.submit(self._finish_save, changes, self._columns.unsaved.copy())

    def _finish_save(self, changes: Changes, snapshots: dict[ColumnKey, ColumnSnapshot]) -> None:
        """The second half of a save, on the saving thread: compress the columns, and write everything."""
        block_names = set(self._saved_block_names)
        for key, snapshot in snapshots.items():
            # A server pauses background work during each tick, so that the tick has the GIL to itself.
            self.simulation.workers.may_work.wait()
            changes.columns[key], palette = snapshot.encoded(self.simulation.world.content)
            block_names.update(palette)
        if block_names != self._saved_block_names:
            changes.named_rows[STATE, BLOCK_NAMES] = pack(sorted(block_names))
        self.file.write(changes)
        self._saved_block_names = block_names
        self._columns.unsaved.mark_saved(snapshots)
        self._entities.rows.unsaved.mark_saved(changes.entities)
        self._named_rows.unsaved.mark_saved(changes.named_rows)
        self._problems.damaged.mark_saved(changes.damaged)

    def _snapshot_header(self) -> Header:
        """Bring the header up to date, and return a deep copy of it for the saving thread."""
        header = self.header
        world = self.simulation.world
        for name in self.mods.found:
            header.mods.setdefault(name, True)
        header.rules = world.rules
        header.weather = world.weather
        header.last_id = world.last_id
        header.last_played = time.time()
        x, y, z = world.spawn_point
        # The spawn point stays None until a generator has worked, so that a mod's first typo does not set it.
        if header.spawn_point and isfinite(x + y + z):
            header.spawn_point = (x, y, z)
        return unpack_header(pack_header(header))  # A round trip through JSON is quicker than `deepcopy`.
