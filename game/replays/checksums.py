"""Telling whether a replay is true: by a quick checksum of each tick, and now and then by a full digest."""

from collections.abc import Mapping
from struct import Struct
from zlib import crc32

import esper
from pyglm import glm

from components import Health, Phrase
from components.ecs import next_entity_id
from game.replays.changes import Checksum
from game.snapshots.digests import parts_of
from game.snapshots.snapshot import Snapshot
from systems import World
from systems.core.queries import awake_bodies

Digests = dict[str, int]
"""A checksum of each part of a world's state, by the name of that part."""
_pack_float = Struct("<d").pack
CHECKSUM_TITLES = (
    Phrase("the random generator"),
    Phrase("the positions of the moving bodies"),
    Phrase("the number of entities made"),
    Phrase("the health of the players and creatures"),
    Phrase("the number of blocks changed"),
)


def checksum_of(world: World, blocks_version: int) -> Checksum:
    """That of a tick which has just run, and before which `world.blocks` had some version."""
    _, state, _ = world.random.getstate()
    total = sum([position.value for _, (position, _, _) in awake_bodies()], glm.dvec3())
    health = sum([health.points for _, health in esper.get_component(Health)])
    edits = world.blocks.version - blocks_version
    # The generator makes its numbers in lots. Its first says which lot, and its last how many are used.
    return Checksum(
        state[0] ^ state[-1], crc32(total.to_bytes()), next_entity_id(), crc32(_pack_float(health)), edits
    )


def digests_of(snapshot: Snapshot) -> Digests:
    """Safe on any thread."""
    digests: Digests = {}
    for name, packed in parts_of(snapshot):
        digests[name] = crc32(packed, digests.get(name, 0))  # A name may stand for several parts.
    return digests


def checksum_differences(recorded: Checksum, played: Checksum) -> list[str]:
    return [
        title for title, one, other in zip(CHECKSUM_TITLES, recorded, played, strict=True) if one != other
    ]


def digest_differences(recorded: Mapping[str, int], played: Mapping[str, int]) -> list[str]:
    return [name for name in {**recorded, **played} if recorded.get(name) != played.get(name)]
