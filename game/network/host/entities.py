"""Telling each guest of the entities in their view."""

import struct
from collections import defaultdict
from dataclasses import dataclass, field
from heapq import nsmallest
from math import ceil
from typing import Any, NamedTuple

import esper
from pyglm import glm

from components import (
    Appearance,
    Body,
    Damaged,
    Dead,
    Died,
    Equipment,
    Fuse,
    Hand,
    Intent,
    Mind,
    Player,
    Position,
    Riding,
    Swung,
    Velocity,
)
from components.event_queues import Reader
from components.intent import look_angles
from components.loose import LooseBlock
from game.network.host.remote import Remote
from game.network.host.status import stack_of
from game.network.messages import GRAIN, MOST_SEEN, ROW, SNAPSHOT_TICKS, Doing, Look, Snapshot
from systems import System, held
from systems.core.entities import dropped_items

SIGHT, ITEM_SIGHT = 72.0, 40.0
RESTING_SNAPSHOTS = 4
SQUARE = 80
"""Entities are sorted into squares this wide, so that each guest looks through only nine of them."""
ON_GROUND, SUBMERGED, CLIMBING, FLYING, SNEAKING, RIDING, DEAD, GRAZING, AIMING = [*map(int, Doing)]


class Sighting(NamedTuple):
    """One entity at one moment, worked out once for all guests."""

    at: glm.dvec3
    sight: float
    look: Look
    row: bytes


@dataclass(slots=True)
class KnownEntities:
    """What a guest was last told of each, by stable id."""

    seen: dict[int, Sighting] = field(default_factory=dict)


class EntityFeedSystem(System):
    """Reads whatever can be seen, and `Swung`, `Damaged` and `Died`. Sends `Snapshot`."""

    def __init__(self) -> None:
        self.readers: list[Reader[Any]] = [self.world.events.reader(kind) for kind in (Swung, Damaged, Died)]
        self.sightings: dict[int, Sighting] = {}
        self.squares: dict[tuple[int, int], list[Sighting]] = {}
        self.happened: list[set[int]] = [set(), set(), set()]

    def process(self, dt: float) -> None:
        guests, ticks = esper.get_components(Remote, KnownEntities, Position), self.world.clock.ticks
        if ticks % SNAPSHOT_TICKS == 0:
            before, self.sightings = self.sightings, self._survey() if guests else {}
            self.happened = [
                {before[event.entity].look.id for event in reader if event.entity in before}
                for reader in self.readers
            ]
            self.squares = defaultdict(list)
            for sighting in self.sightings.values():
                self.squares[_square(sighting.at)].append(sighting)
        for player, (remote, known, position) in guests:
            if remote.due(ticks):
                self._tell(remote, known, position.value, self.world.identify(player))

    def _tell(self, remote: Remote, known: KnownEntities, middle: glm.dvec3, own: int) -> None:
        (x, z), distance = _square(middle), glm.distance
        near = [
            sighting
            for square in ((x + dx, z + dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1))
            for sighting in self.squares.get(square, ())
            if distance(sighting.at, middle) < sighting.sight
        ]
        if len(near) > MOST_SEEN:
            near = nsmallest(MOST_SEEN, near, key=lambda each: (-each.sight, distance(each.at, middle)))
        before, known.seen = known.seen, {sighting.look.id: sighting for sighting in near}
        looks, rows = [], []
        for number, now in known.seen.items():
            if (then := before.get(number)) is not now:
                if then is None or then.look != now.look:
                    looks.append(now.look)
                if (then is None or then.row != now.row) and number != own:
                    rows.append(now.row)
        gone = list(before.keys() - known.seen.keys())
        swung, hurt, died = (list(before.keys() & numbers) for numbers in self.happened)
        if looks or rows or gone or swung or hurt:
            remote.link.send(Snapshot(looks, b"".join(rows), gone, swung, hurt, died))

    def _survey(self) -> dict[int, Sighting]:
        found: dict[int, Sighting | None] = {}
        for entity, (item, position, body) in dropped_items():
            earlier = self.sightings.get(entity)
            count = earlier and (stack := earlier.look.carried[0]) and stack.count
            if earlier and body.asleep and earlier.at == position.value and count == item.stack.count:
                found[entity] = earlier
            else:
                look = Look(self.world.identify(entity), carried=[stack_of(item.stack)])
                found[entity] = _sighting(position, look, ITEM_SIGHT)
        for entity, (loose, position) in esper.get_components(LooseBlock, Position):
            fuse = esper.try_component(entity, Fuse)
            look = Look(
                self.world.identify(entity), block=loose.block, fuse=ceil(fuse.seconds) if fuse else None
            )
            found[entity] = _sighting(position, look, SIGHT)
        for entity, (appearance, position) in esper.get_components(Appearance, Position):
            earlier, frame = self.sightings.get(entity), esper.try_component(entity, Body)
            # A creature at rest may turn or graze, but that can wait for its turn.
            resting = earlier and frame and frame.asleep and earlier.at == position.value
            if resting and (entity + self.world.clock.ticks // SNAPSHOT_TICKS) % RESTING_SNAPSHOTS:
                found[entity] = earlier
            else:
                found[entity] = self._actor(entity, appearance, position)
        return {entity: sighting for entity, sighting in found.items() if sighting}

    def _actor(self, entity: int, appearance: Appearance, position: Position) -> Sighting | None:
        every: tuple[Any, ...] = esper.components_for_entity(entity)
        parts = {type(part): part for part in every}
        look = Look(self.world.identify(entity), appearance.model)
        intent, body = parts.get(Intent), parts.get(Body)
        if intent is None or body is None:
            flying = Velocity in parts and glm.length(parts[Velocity].value) > 1
            yaw, pitch = look_angles(parts[Velocity].value) if flying else (0, 0)
            return _sighting(position, look, SIGHT, yaw, pitch, FLYING * flying)
        look.size = min(body.width, 64), min(body.height, 64)
        if Player in parts:
            look.name = parts[Player].name
        if (stack := held(entity)) or Equipment in parts:
            worn = parts[Equipment].worn.slots if Equipment in parts else ()
            look.carried = [stack_of(each, bare=True) for each in (stack, *worn)]
        mind, hand = parts.get(Mind), parts.get(Hand)
        doing = (
            ON_GROUND * body.on_ground
            | SUBMERGED * (body.submerged > 0)
            | CLIMBING * body.climbing
            | FLYING * body.flying
            | SNEAKING * body.sneaking
            | RIDING * (Riding in parts)
            | DEAD * (Dead in parts)
            | GRAZING * bool(mind and mind.grazing and not mind.route)
            | AIMING * bool(hand and hand.engaged_for)
        )
        return _sighting(position, look, SIGHT, intent.yaw, intent.pitch, doing)


def _sighting(
    position: Position, look: Look, sight: float, yaw: float = 0, pitch: float = 0, doing: int = 0
) -> Sighting | None:
    """None for something that is far outside the world."""
    x, y, z = at = +position.value
    try:
        place = round(x * GRAIN), round(z * GRAIN), round(y * GRAIN)
        row = ROW.pack(look.id, *place, round(yaw * 256 / 360) % 256, round(min(max(pitch, -90), 90)), doing)
    except (struct.error, ValueError, OverflowError):
        return None
    return Sighting(at, sight, look, row)


def _square(at: glm.dvec3) -> tuple[int, int]:
    return int(at.x // SQUARE), int(at.z // SQUARE)
