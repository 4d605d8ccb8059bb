"""A running world and its file, kept in step."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from copy import deepcopy
from random import Random
from typing import Any

import esper
import msgspec
from pyglm import glm

from components import ContentError, Notice, Player
from game.modding.plan import Plan
from game.saves.columns import SavedColumns
from game.saves.entities import SavedEntities
from game.saves.file import WorldError, WorldFile
from game.saves.packing import UNPACKABLE, pack, unpack
from game.saves.problems import Problems, log
from game.saves.records import Changes
from game.simulation import Simulation
from systems.actions.players import complete_player

AUTOSAVE_SECONDS = 3.0


class SavedWorld:
    """Opens a file as a `Simulation`, and saves it. Call its methods between ticks, with the world active.

    A save has two halves. On the main thread, everything that has changed is noted at one moment,
    which is quick. On the saving thread, that is compressed and written in one transaction.
    """

    def __init__(self, file: WorldFile, plan: Plan, threads: int, view_distance: int) -> None:
        self.file, self._plan = file, plan
        self.header = header = file.header()
        self.thumbnail: bytes | None = None
        """A picture for the next save to store."""
        self._problems = problems = Problems()
        self._add_placeholders()
        self._load_storage()
        try:
            generator = plan.generator(header.generator, header.seed)
        except ContentError as error:
            raise WorldError(
                f"{file.path} needs the mod that made its terrain: {error}. Give it with --mod."
            ) from None
        header.generator_version = generator.version

        self._entities = SavedEntities(file, plan.saved_components, problems)
        self._columns = SavedColumns(file, plan.content, generator, self._entities, problems)
        everywhere = self._entities.rows(None)
        spawn_point = glm.dvec3(*(header.spawn_point or generator.spawn_point()))
        self.simulation = Simulation(plan, self._columns, header.seed, threads)
        self._entities.world = world = self.simulation.world
        world.clock, world.rules, world.last_id = header.clock, header.rules, header.last_id
        world.spawn_point, world.random = spawn_point, Random(header.seed + header.clock.ticks)
        with self.simulation.active():
            self._entities.wake(everywhere)
            for player, _ in esper.get_component(Player):
                complete_player(player, view_distance)

        self._saver = ThreadPoolExecutor(1, "saver")
        self._saving: Future[None] | None = None
        self._last_began = time.monotonic()
        self._failure: str | None = None

    def autosave(self) -> None:
        """Begin a save if one is due, and tell the player how things stand. It never waits for the disk."""
        events = self.simulation.world.events
        while self._problems.unread:
            events.emit(Notice(self._problems.unread.popleft(), warning=True))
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
        if not self._saving and time.monotonic() - self._last_began >= AUTOSAVE_SECONDS:
            self._saving = self._begin_save()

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
        world, header = self.simulation.world, self.header
        for chunk in world.blocks.chunks.values():
            self._columns.record(chunk)
        self._entities.record_all()
        x, y, z = world.spawn_point
        header.spawn_point, header.last_id, header.last_played = (x, y, z), world.last_id, time.time()
        header.clock, header.rules = world.clock, world.rules
        changes = Changes(
            deepcopy(header),
            entities=self._entities.unsaved.copy(),
            storage=self._packed_storage(),
            damaged=self._problems.damaged.copy(),
            thumbnail=self.thumbnail,
        )
        self.thumbnail = None
        records = self._columns.unsaved.copy()
        records = {key: record for key, record in records.items() if key not in self._columns.unreadable}

        def write() -> None:
            for key, record in records.items():
                changes.columns[key], names = record.encoded(world.content)
                changes.block_names.update(names)
            self.file.write(changes)
            self._columns.unsaved.settle(records)
            self._entities.unsaved.settle(changes.entities)
            self._problems.damaged.settle(changes.damaged)

        return self._saver.submit(write)

    def _add_placeholders(self) -> None:
        content, missing = self._plan.content, set()
        for key in self.file.block_names():
            try:
                content.block(key)
            except ContentError:
                content.add_placeholder(key)
                missing.add(key.partition(":")[0])
        if missing:
            mods = ", ".join(sorted(missing))
            self._problems.report(f"Blocks from {mods} are shown as placeholders until that mod is back.")

    def _load_storage(self) -> None:
        for mod, data in self.file.storage().items():
            try:
                if mod in self._plan.storage:
                    self._plan.storage[mod].update(unpack(data, dict[Any, Any]))
            except msgspec.DecodeError:
                self._problems.set_aside(f"storage of {mod}", data, "the mod starts afresh")

    def _packed_storage(self) -> dict[str, bytes]:
        packed = {}
        for mod, values in self._plan.storage.items():
            try:
                packed[mod] = pack(values)
            except UNPACKABLE as error:
                self._problems.report(f"The storage of {mod} keeps its last saved value: {error}.")
        return packed


def _outcome(save: Future[None]) -> str | None:
    try:
        save.result()
    except WorldError as error:
        return str(error)
    return None
