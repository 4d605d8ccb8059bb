"""What a system can reach besides entities."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

import esper
import msgspec
from pyglm import glm

from components import Blocks, Clock, Content, Events, Kind, Notice, Position, Rules, Sound, Timer
from components.checked import Checked
from components.ecs import affecting_only
from components.entities.identity import Identity
from components.errors import unknown
from components.events.hooks import Hook
from components.events.queues import Subject
from components.overlay import Overlay
from components.rules import TICKS_PER_SECOND
from components.voxels.grid import Cell, Point, whole
from systems.core.handlers import Handlers


@dataclass(slots=True, eq=False)
class World(Checked):
    """The state of one world that belongs to no entity."""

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
    show: Overlay = field(init=False)

    def __post_init__(self) -> None:
        self.show = Overlay(self.clock)

    def spawn(self, kind: str, at: Point) -> int:
        """Create an entity of a kind that a mod registered."""
        kinds = self.content.entity_kinds
        if kind not in kinds:
            raise unknown("entity kind", kind, kinds)
        return esper.create_entity(*kinds[kind](), Kind(kind), Position(glm.dvec3(*at)))

    def identify(self, entity: int) -> int:
        """An entity's stable id, given to it now if it has none."""
        if not esper.has_component(entity, Identity):
            self.last_id += 1
            with affecting_only([Identity]):
                esper.add_component(entity, Identity(self.last_id))
        return esper.component_for_entity(entity, Identity).id

    def find(self, stable_id: int) -> int | None:
        """The entity with a stable id, or None if it is gone or its column is not loaded."""
        return next(
            (entity for entity, known in esper.get_component(Identity) if known.id == stable_id), None
        )

    def nearby(self, at: Point, radius: float, *components: type) -> list[int]:
        """The entities within `radius` of a point that have all of `components`, nearest first."""
        centre = glm.dvec3(*at)
        candidates: list[Any] = esper.get_components(Position, *components)
        found = ((glm.distance(parts[0].value, centre), entity) for entity, parts in candidates)
        return [entity for _, entity in sorted(pair for pair in found if pair[0] <= radius)]

    def after(self, seconds: float, timer: str, data: Any = None, *, cell: Cell | None = None) -> None:
        """Call a handler that `mod.add_timer` registered, with JSON-like `data`. It is saved with the world.

        With a `cell`, it belongs to that block: it waits while the column is unloaded, and is
        dropped if the block is replaced.
        """
        if timer not in self.handlers.timers:
            raise unknown("timer", timer, self.handlers.timers)
        msgspec.msgpack.encode(data)  # Refuses, at the caller's line, what could not be saved.
        due = self.clock.ticks + max(round(seconds * TICKS_PER_SECOND), 1)
        if cell is None:
            esper.create_entity(Timer(timer, due, data))
        else:
            cell = whole(cell)
            self.blocks.require((cell[0] >> 4, cell[2] >> 4))
            esper.create_entity(Timer(timer, due, data, cell, self.blocks[cell]), Position(glm.dvec3(*cell)))

    def say(self, text: object, to: int | None = None) -> None:
        """Show a message, to one player or to everyone."""
        self.events.emit(Notice(str(text), to=to))

    def play(self, sound: str, at: Point | None = None, volume: float = 1.0, to: int | None = None) -> None:
        """Make a sound, which fades with distance if it has a place."""
        if sound not in self.content.sounds:
            raise unknown("sound", sound, self.content.sounds)
        self.events.emit(Sound(sound, None if at is None else glm.dvec3(*at), float(volume), to))

    def subjects(self, kind: type) -> list[Subject]:
        """The blocks and items that a handler or a reader has asked for one type of event about."""
        return self.handlers.subjects(kind) + self.events.subjects(kind)

    def allows(self, hook: Hook) -> bool:
        """Let mods change or cancel something that is about to happen."""
        self.handlers.run(self, hook)
        return not hook.cancelled
