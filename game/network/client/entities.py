"""Other players, creatures and things, gliding from each snapshot to the next."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import esper
from pyglm import glm

from components import (
    Appearance,
    Body,
    Damaged,
    Dead,
    DroppedItem,
    Equipment,
    Fuse,
    Hand,
    Intent,
    Inventory,
    Kind,
    Mind,
    Player,
    Position,
    Riding,
    Swung,
    Velocity,
)
from components.checked import assign
from components.entities.creature import Remains
from components.entities.identity import Identity
from components.entities.intent import look_direction
from components.entities.loose_blocks import LooseBlock
from game.network.client.replica import Host, Mirror, item_stack
from game.network.protocol.messages import GRAIN, MAX_SEEN, ROW, Doing, Look, Snapshot

MAX_WAITING = 3
"""Snapshots. A few in hand hide the network's jitter, and more would only be delay."""
LEAP = 12.0
"""Blocks. Anything that moves further in one snapshot was teleported."""
_LOOKS = (
    Appearance,
    Body,
    Intent,
    Hand,
    Mind,
    Kind,
    Player,
    Inventory,
    Equipment,
    DroppedItem,
    LooseBlock,
    Fuse,
)


class EntitySystem(Mirror):
    """Reads `Snapshot`. Creates, moves and deletes entities that have only what drawing needs.

    None has both a `Body` and a `Velocity`, so no physics touches them. Emits `Swung` and `Damaged`.
    """

    def __init__(self, host: Host) -> None:
        self.player, self.snapshots = host.player, self.world.events.reader(Snapshot)
        self.entities = {self.world.identify(host.player): host.player}
        """By stable id."""
        self.waiting: deque[Snapshot] = deque()
        self.targets: dict[int, glm.dvec3] = {}
        self.ticks_left = 0
        """Until the entities that are moving reach their targets."""

    def follow(self, dt: float) -> None:
        self.waiting.extend(self.snapshots)
        for entity, position in esper.get_component(Position):
            if entity != self.player and position.previous != position.value:
                position.previous = position.value
        while self.waiting and (not self.ticks_left or len(self.waiting) > MAX_WAITING):
            self._apply(snapshot := self.waiting.popleft())
            self.ticks_left = snapshot.ticks
        for entity, target in self.targets.items():
            position = esper.component_for_entity(entity, Position)
            position.value += (target - position.value) / self.ticks_left
        self.ticks_left = max(self.ticks_left - 1, 0)
        if not self.ticks_left:
            self.targets.clear()
        for _, fuse in esper.get_component(Fuse):
            fuse.seconds -= dt
        for entity, hand in esper.get_component(Hand):
            if hand.using and entity != self.player:
                hand.engaged_for += dt

    def _apply(self, snapshot: Snapshot) -> None:
        for numbers, event in ((snapshot.swung, Swung), (snapshot.hurt, partial(Damaged, points=0))):
            for entity in filter(None, map(self.entities.get, numbers)):
                self.world.events.emit(event(entity))
        for number in snapshot.gone:
            if self.entities.get(number, self.player) != self.player:
                self._remove(self.entities.pop(number), died=number in snapshot.died)
        for look in snapshot.looks:
            self._dress(look)
        for number, x, z, y, yaw, pitch, doing in ROW.iter_unpack(snapshot.rows):
            if (entity := self.entities[number]) != self.player:
                self._place(entity, glm.dvec3(x, y, z) / GRAIN, yaw * 360 / 256, pitch, Doing(doing & 511))

    def _remove(self, entity: int, died: bool) -> None:
        self.targets.pop(entity, None)
        fallen = esper.try_components(entity, Appearance, Position) if died else None
        if fallen and len(esper.get_component(Remains)) < MAX_SEEN:
            esper.create_entity(Remains(fallen[0]), Position(fallen[1].value))
        esper.delete_entity(entity, immediate=True)

    def _dress(self, look: Look) -> None:
        if look.id not in self.entities:
            if len(self.entities) > MAX_SEEN:
                raise ValueError("there are too many entities")
            self.entities[look.id] = esper.create_entity(Identity(look.id))
        entity, stacks = self.entities[look.id], [*map(item_stack, look.carried), None]
        parts: list[object] = []
        if look.model:
            was = esper.try_component(entity, Appearance)
            parts.append(Appearance(look.model, was.pose) if was else Appearance(look.model))
            if look.size:
                intent, hand = (esper.try_component(entity, kind) or kind() for kind in (Intent, Hand))
                parts += [_body(entity, *look.size), intent, hand, Mind(), Kind(look.model)]
                parts += [Inventory(stacks[:1]), Equipment(Inventory(stacks[1:5]))]
                parts += [Player(name=look.name)] if look.name else []
        elif look.block:
            parts += [LooseBlock(look.block), *([] if look.fuse is None else [Fuse(look.fuse)])]
        elif stacks[0]:
            parts += [DroppedItem(stacks[0], seconds_left=1e9), Body(obstructs=False)]
        if entity == self.player:
            parts = parts[:1] if look.model else []
        else:
            for kind in _LOOKS:
                esper.try_remove_component(entity, kind)
        for part in parts:
            esper.add_component(entity, part)

    def _place(self, entity: int, at: glm.dvec3, yaw: float, pitch: float, doing: Doing) -> None:
        position = esper.try_component(entity, Position)
        if position and glm.distance(position.value, at) < LEAP:
            self.targets[entity] = at
        else:
            self.targets.pop(entity, None)
            esper.add_component(entity, Position(at))
        if found := esper.try_components(entity, Intent, Body, Hand, Mind):
            intent, body, hand, mind = found
            intent.yaw, intent.pitch = yaw, pitch
            for flag in (Doing.ON_GROUND, Doing.SUBMERGED, Doing.CLIMBING, Doing.FLYING, Doing.SNEAKING):
                assign(body, str(flag.name).lower(), flag in doing)
            mind.grazing, hand.using = Doing.GRAZING in doing, Doing.AIMING in doing
            hand.engaged_for *= hand.using
            _mark(entity, Doing.RIDING in doing, Riding, lambda: Riding(0))
            _mark(entity, Doing.DEAD in doing, Dead, lambda: Dead(at))
        elif Doing.FLYING in doing and not esper.has_component(entity, Body):
            # Animation points an arrow along this.
            esper.add_component(entity, Velocity(look_direction(yaw, pitch) * 2))


def _body(entity: int, width: float, height: float) -> Body:
    return replace(
        esper.try_component(entity, Body) or Body(), width=max(width, 0.01), height=max(height, 0.01)
    )


def _mark(entity: int, wanted: bool, kind: type, make: Callable[[], object]) -> None:
    if wanted and not esper.has_component(entity, kind):
        esper.add_component(entity, make())
    elif not wanted and esper.has_component(entity, kind):
        esper.remove_component(entity, kind)
