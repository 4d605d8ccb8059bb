"""`World`: the blocks, events, clock and other state that a system reaches as `self.world`."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

import esper
from pyglm import glm

from components import Blocks, Clock, Content, Events, Kind, Notice, Position, Rules, Sound, Timer
from components.checked import Checked, check_saveable
from components.ecs import affecting_only, components_by_type, create_keeping_queries, in_own_world
from components.entities.identity import Identity
from components.errors import unknown
from components.events.builtin import TimerSet
from components.events.hooks import Hook
from components.events.queues import Subject
from components.land import Land
from components.overlay import Overlay
from components.rules import TICKS_PER_SECOND
from components.transient import transient
from components.voxels.grid import Cell, Point, cell_at, integer_cell
from components.weather import Weather
from systems.core.handlers import Handlers


@transient("content", "events", "blocks", "handlers", "land", "esper_world", "_entity_by_id")
@dataclass(slots=True, eq=False)
class World(Checked):
    """The state of one world that belongs to no entity. Other ECS libraries call this its resources.

    Its methods reach its own entities, whichever esper world is current.
    """

    content: Content
    events: Events
    blocks: Blocks
    random: Random
    """The simulation's only source of chance, so that a seed replays."""
    handlers: Handlers
    clock: Clock = field(default_factory=Clock)
    rules: Rules = field(default_factory=Rules)
    spawn_point: glm.dvec3 = field(default_factory=glm.dvec3)
    last_id: int = 0
    """The highest `Identity` given out so far."""
    weather: Weather = field(default_factory=Weather)
    land: Land = field(default_factory=Land)
    show: Overlay = field(init=False)
    esper_world: str = field(kw_only=True)
    """The name of the esper world that holds its entities."""
    _entity_by_id: dict[int, int] = field(default_factory=dict, init=False)
    """A cache for `find`, which is built again whenever it proves out of date."""

    def __post_init__(self) -> None:
        self.show = Overlay(self.clock)

    @in_own_world
    def spawn(self, kind: str, at: Point) -> int:
        """Create an entity of a kind that a mod registered."""
        kinds = self.content.entity_kinds
        if kind not in kinds:
            raise unknown("entity kind", kind, kinds)
        return create_keeping_queries(*kinds[kind](), Kind(kind), Position(glm.dvec3(*at)))

    @in_own_world
    def identify(self, entity: int) -> int:
        """An entity's stable id, given to it now if it has none."""
        if not esper.has_component(entity, Identity):
            self.last_id += 1
            with affecting_only([Identity]):
                esper.add_component(entity, Identity(self.last_id))
        return esper.component_for_entity(entity, Identity).id

    @in_own_world
    def find(self, stable_id: int) -> int | None:
        """The entity with a stable id, or None if it is gone or its column is not loaded."""
        entity = self._entity_by_id.get(stable_id)
        if entity is None or components_by_type(entity).get(Identity) != Identity(stable_id):
            self._entity_by_id = {identity.id: each for each, identity in esper.get_component(Identity)}
        return self._entity_by_id.get(stable_id)

    @in_own_world
    def nearby(self, at: Point, radius: float, *components: type) -> list[int]:
        """The entities within `radius` of a point that have all of `components`, nearest first."""
        centre = glm.dvec3(*at)
        candidates: list[Any] = esper.get_components(Position, *components)
        in_range = []
        for entity, parts in candidates:
            distance = glm.distance(parts[0].value, centre)
            if distance <= radius:
                in_range.append((distance, entity))
        return [entity for _, entity in sorted(in_range)]

    @in_own_world
    def after(self, seconds: float, timer: str, data: Any = None, *, cell: Cell | None = None) -> None:
        """Call a handler that `mod.add_timer` registered, with JSON-like `data`. It is saved with the world.

        With a `cell`, it belongs to that block: it waits while the column is unloaded, and is
        dropped if the block is replaced.
        """
        if timer not in self.handlers.timers:
            raise unknown("timer", timer, self.handlers.timers)
        check_saveable(data)
        due = self.clock.ticks + max(round(seconds * TICKS_PER_SECOND), 1)
        if cell is None:
            entity = esper.create_entity(Timer(timer, due, data))
        else:
            cell = integer_cell(cell)
            self.blocks.require((cell[0] >> 4, cell[2] >> 4))
            position = Position(glm.dvec3(*cell))
            entity = esper.create_entity(Timer(timer, due, data, cell, self.blocks[cell]), position)
        self.events.emit(TimerSet(entity))

    def biome_at(self, x: int, z: int) -> str:
        """The name of a place's biome, loaded or not. It is empty if the generator has no biomes."""
        return self.land.biome_at(int(x // 1), int(z // 1))

    def locate(self, site: str, near: Point) -> Cell | None:
        """The middle of the nearest site of a kind, such as `village`, loaded or not, or else None."""
        if site not in self.content.sites:
            raise unknown("site", site, self.content.sites)
        return self.land.locate(site, cell_at(near))

    def site_at(self, cell: Cell) -> str:
        """The kind of site that the generator built at a cell, or an empty string."""
        return self.land.site_at(cell_at(cell))

    def say(self, text: object, to: int | None = None) -> None:
        """Show a message, to one player or to everyone."""
        self.events.emit(Notice(str(text), to=to))

    def play(
        self,
        sound: str,
        at: Point | None = None,
        volume: float = 1.0,
        to: int | None = None,
        pitch: float | None = None,
    ) -> None:
        """Make a sound, which fades with distance if it has a place. A `pitch` of 2 is an octave up."""
        if sound not in self.content.sounds:
            raise unknown("sound", sound, self.content.sounds)
        place = None if at is None else glm.dvec3(*at)
        self.events.emit(Sound(sound, place, float(volume), to, None if pitch is None else float(pitch)))

    def subjects(self, kind: type) -> list[Subject]:
        """The blocks and items named by the handlers and readers of one type of event."""
        return self.handlers.subjects(kind) + self.events.subjects(kind)

    @in_own_world
    def allows(self, hook: Hook) -> bool:
        """Let mods change or cancel something that is about to happen. False if one cancelled it."""
        if self.blocks.boundary and type(hook) in self.handlers.by_type:
            self.blocks.boundary.watch_everything()  # If a command or a script has asked, it is recorded.
        self.handlers.run(self, hook)
        return not hook.cancelled
