"""Telling each guest of the entities in their view."""

import struct
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import nsmallest
from itertools import product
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
    DroppedItem,
    Equipment,
    Fuse,
    Hand,
    Intent,
    Inventory,
    Mind,
    Player,
    Position,
    Riding,
    Swung,
    Velocity,
)
from components.ecs import components_by_type
from components.entities.intent import look_angles
from components.entities.loose_blocks import LooseBlock
from game.network.protocol.messages import GRAIN, MAX_SEEN, ROW, Doing, Look, Snapshot, Stack
from game.network.protocol.send_rate import snapshot_ticks
from game.network.server.remote import Remote
from game.network.server.status import stack_of
from systems import System

SIGHT, ITEM_SIGHT = 72.0, 40.0
RESTING_SNAPSHOTS = 4
SQUARE = 80
"""Entities are sorted into squares this wide, so that each guest looks through only nine of them."""
Square = tuple[float, float]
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
    swung: set[int] = field(default_factory=set)
    hurt: set[int] = field(default_factory=set)
    died: set[int] = field(default_factory=set)
    """These three are what they have yet to be told. A death is told as the creature goes."""


class EntityFeedSystem(System):
    """Reads whatever can be seen, and `Swung`, `Damaged` and `Died`. Sends `Snapshot`.

    In each round, a square is surveyed when the first guest near it has their turn.
    """

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.swings, self.hurts, self.deaths = reader(Swung), reader(Damaged), reader(Died)
        self.earlier: dict[int, Sighting] = {}
        self.sightings: dict[int, Sighting] = {}
        self.unsurveyed: dict[Square, list[int]] = {}
        self.surveyed: dict[Square, list[Sighting]] = {}
        self.pace, self.rounds = snapshot_ticks(0), 0

    def process(self, dt: float) -> None:
        guests, ticks = esper.get_components(Remote, KnownEntities, Position), self.world.clock.ticks
        swung, hurt = self._ids(self.swings), self._ids(self.hurts)
        died = self._ids(death for death in self.deaths if Player not in components_by_type(death.entity))
        for _, (_, known, _) in guests if swung or hurt or died else ():
            known.swung |= swung
            known.hurt |= hurt
            known.died |= died
        if ticks % self.pace == 0:
            self.pace, self.rounds = snapshot_ticks(len(guests)), self.rounds + 1
            self.earlier, self.sightings, self.surveyed = self.sightings, {}, {}
            self.unsurveyed = defaultdict(list)
            for entity, position in esper.get_component(Position) if guests else ():
                self.unsurveyed[position.value.x // SQUARE, position.value.z // SQUARE].append(entity)
        for player, (remote, known, position) in guests:
            if remote.due(ticks, self.pace):
                self._tell(remote, known, position.value, self.world.identify(player))

    def _ids(self, events: Iterable[Swung | Damaged | Died]) -> set[int]:
        """The stable ids of those whom some guest may have seen. They may have been deleted since."""
        found = (self.sightings.get(event.entity) or self.earlier.get(event.entity) for event in events)
        return {sighting.look.id for sighting in found if sighting}

    def _tell(self, remote: Remote, known: KnownEntities, middle: glm.dvec3, own: int) -> None:
        x, z, distance, near = middle.x // SQUARE, middle.z // SQUARE, glm.distance, list[Sighting]()
        for square in product((x - 1, x, x + 1), (z - 1, z, z + 1)):
            if square in self.unsurveyed:
                self.surveyed[square] = list(filter(None, map(self._sight, self.unsurveyed.pop(square))))
            if square in self.surveyed:
                near += [each for each in self.surveyed[square] if distance(each.at, middle) < each.sight]
        if len(near) > MAX_SEEN:
            near = nsmallest(MAX_SEEN, near, key=lambda each: (-each.sight, distance(each.at, middle)))
        before, known.seen = known.seen, {sighting.look.id: sighting for sighting in near}
        looks, rows = [], []
        for number, now in known.seen.items():
            if (then := before.get(number)) is not now:
                if then is None or then.look != now.look:
                    looks.append(now.look)
                if (then is None or then.row != now.row) and number != own:
                    rows.append(now.row)
        gone = list(before.keys() - known.seen.keys())
        swung, hurt = list(before.keys() & known.swung), list(before.keys() & known.hurt)
        died = list(known.died.intersection(gone))
        known.swung, known.hurt, known.died = set(), set(), known.seen.keys() & known.died
        if looks or rows or gone or swung or hurt:
            remote.link.send(Snapshot(looks, b"".join(rows), gone, swung, hurt, died, self.pace))

    def _sight(self, entity: int) -> Sighting | None:
        parts, earlier = components_by_type(entity), self.earlier.get(entity)
        if (position := parts.get(Position)) is None:
            return None
        resting = earlier and Body in parts and parts[Body].asleep and earlier.at == position.value
        if Appearance in parts:
            # A creature at rest may turn or graze, but that can wait for its turn.
            waits = resting and (entity + self.rounds) % RESTING_SNAPSHOTS
            found = earlier if waits else _actor(self.world.identify(entity), parts)
        elif LooseBlock in parts:
            fuse = ceil(parts[Fuse].seconds) if Fuse in parts else None
            look = Look(self.world.identify(entity), block=parts[LooseBlock].block, fuse=fuse)
            found = _sighting(position, look, SIGHT)
        elif DroppedItem in parts and Body in parts:
            stack, shown = parts[DroppedItem].stack, earlier and earlier.look.carried[:1]
            if resting and shown and shown[0] and shown[0].count == stack.count:
                found = earlier
            else:
                look = Look(self.world.identify(entity), carried=[stack_of(stack)])
                found = _sighting(position, look, ITEM_SIGHT)
        else:
            return None
        if found:
            self.sightings[entity] = found
        return found


def _actor(stable_id: int, parts: dict[type, Any]) -> Sighting | None:
    look, position = Look(stable_id, parts[Appearance].model), parts[Position]
    intent, body = parts.get(Intent), parts.get(Body)
    if intent is None or body is None:
        flying = Velocity in parts and glm.length(parts[Velocity].value) > 1
        yaw, pitch = look_angles(parts[Velocity].value) if flying else (0, 0)
        return _sighting(position, look, SIGHT, yaw, pitch, FLYING * flying)
    look.size = min(body.width, 64), min(body.height, 64)
    if Player in parts:
        look.name = parts[Player].name
    stack = parts[Inventory].slots[intent.slot] if Inventory in parts else None
    if stack or Equipment in parts:
        worn = parts[Equipment].worn.slots if Equipment in parts else ()
        look.carried = [each and Stack(each.item) for each in (stack, *worn)]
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
