"""The scripting calls that poll for events: a sword used on a block, a chat message, or an arrow's hit.

The protocol cannot push anything to a script. So the game's events are queued for each script, as the
fields of a reply, until the script asks for them.
"""

from collections import deque

import esper

from components import Chatted, ItemUsed, ProjectileHit
from components.voxels.grid import STEPS, cell_at
from game.scripting.entity_calls import name_of
from game.scripting.origin import Origin
from game.scripting.wire_format import format_records, sanitize
from systems import World

MAX_QUEUED_EVENTS = 256
"""For each kind of event. Past this, the oldest are dropped."""
FACE_NUMBERS = dict(zip(STEPS, (4, 5, 0, 1, 2, 3), strict=True))
"""The protocol's number for a block's face, by the face's normal."""
TOP_FACE = 1
BLOCK_HITS, CHAT_POSTS, PROJECTILE_HITS = "block.hits", "chat.posts", "projectile.hits"
EVENT_KINDS = BLOCK_HITS, CHAT_POSTS, PROJECTILE_HITS


class EventCalls:
    """One script's event queues, which start to fill when it connects."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._origin = Origin(world)
        self._uses = world.events.reader(ItemUsed)
        self._chat = world.events.reader(Chatted)
        self._shots = world.events.reader(ProjectileHit)
        self._queues: dict[str, deque[tuple[int, tuple[object, ...]]]] = {
            kind: deque(maxlen=MAX_QUEUED_EVENTS) for kind in EVENT_KINDS
        }
        """For each kind of event, pairs of the entity that caused one and its fields in a reply."""

    def collect(self) -> None:
        """Move the game's new events into the queues."""
        world, queues = self._world, self._queues
        for use in self._uses:
            if use.target and use.item in world.content.named("#sword") and esper.entity_exists(use.actor):
                cell = self._origin.relative_cell(use.target.cell)
                face = FACE_NUMBERS.get(use.target.normal, TOP_FACE)
                queues[BLOCK_HITS].append((use.actor, (*cell, face, world.identify(use.actor))))
        for chat in self._chat:
            if chat.player is not None and esper.entity_exists(chat.player):
                queues[CHAT_POSTS].append((chat.player, (world.identify(chat.player), sanitize(chat.text))))
        for shot in self._shots:
            if shot.shooter is not None:
                cell = self._origin.relative_cell(cell_at(shot.at))
                shooter, victim = self._name_field(shot.shooter), self._name_field(shot.victim)
                queues[PROJECTILE_HITS].append((shot.shooter, (*cell, TOP_FACE, shooter, victim)))

    def poll(self, kind: str, entity: int | None = None) -> str:
        """Remove and return the queued events of one kind: all of them, or those that `entity` caused."""
        self.collect()
        taken = []
        left: deque[tuple[int, tuple[object, ...]]] = deque(maxlen=MAX_QUEUED_EVENTS)
        for actor, fields in self._queues[kind]:
            if entity is None or actor == entity:
                taken.append(fields)
            else:
                left.append((actor, fields))
        self._queues[kind] = left
        return format_records(taken)

    def clear(self, entity: int | None = None) -> None:
        for kind in EVENT_KINDS:
            self.poll(kind, entity)

    def _name_field(self, entity: int | None) -> str:
        """An entity's name with no separators in it, or nothing if there is no such entity."""
        if not (entity and esper.entity_exists(entity)):
            return ""
        return sanitize(name_of(self._world, entity)).replace(",", " ")
