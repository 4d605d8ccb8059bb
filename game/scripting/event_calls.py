"""What has happened since a script last asked."""

from collections import deque

import esper

from components import Chatted, ItemUsed, ProjectileHit
from components.voxels.grid import STEPS, cell_at
from game.scripting.entity_calls import name_of
from game.scripting.values import Origin, plain, records
from systems import World

MAX_KEPT = 256
"""Of each kind. Past this, the oldest go."""
FACES = dict(zip(STEPS, (4, 5, 0, 1, 2, 3), strict=True))
KINDS = HITS, POSTS, SHOTS = "block.hits", "chat.posts", "projectile.hits"


class EventCalls:
    """One script's own queues, which begin as it connects."""

    def __init__(self, world: World) -> None:
        self._world, self._origin, reader = world, Origin(world), world.events.reader
        self._uses, self._chat, self._shots = reader(ItemUsed), reader(Chatted), reader(ProjectileHit)
        self._kept: dict[str, deque[tuple[int, tuple[object, ...]]]] = {
            kind: deque(maxlen=MAX_KEPT) for kind in KINDS
        }
        """Each record, with the entity that it is about."""

    def gather(self) -> None:
        world, kept = self._world, self._kept
        for use in self._uses:
            if use.target and use.item in world.content.named("#sword") and esper.entity_exists(use.actor):
                place = self._origin.relative_cell(use.target.cell)
                kept[HITS].append(
                    (use.actor, (*place, FACES.get(use.target.normal, 1), world.identify(use.actor)))
                )
        for chat in self._chat:
            if chat.player is not None and esper.entity_exists(chat.player):
                kept[POSTS].append((chat.player, (world.identify(chat.player), plain(chat.text))))
        for shot in self._shots:
            if shot.shooter is not None:
                names = (
                    plain(name_of(world, e)).replace(",", " ") if e and esper.entity_exists(e) else ""
                    for e in (shot.shooter, shot.victim)
                )
                kept[SHOTS].append((shot.shooter, (*self._origin.relative_cell(cell_at(shot.at)), 1, *names)))

    def poll(self, kind: str, entity: int | None = None) -> str:
        self.gather()
        queue = self._kept[kind]
        self._kept[kind] = deque((entry for entry in queue if entity not in (None, entry[0])), MAX_KEPT)
        return records(record for about, record in queue if entity in (None, about))

    def clear(self, entity: int | None = None) -> None:
        for kind in KINDS:
            self.poll(kind, entity)
