"""Making the frames of a recording's file. This is the slow part of recording, and is safe on any thread."""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec

from components.content.states import BlockState
from game.modding.discovery import DiscoveredMod
from game.modding.registry import ModRegistry
from game.replays.capture import Array
from game.replays.changes import Arranged, Mark, Record
from game.replays.checksums import digests_of
from game.replays.file import FrameKind, make_frame
from game.replays.keyframes import Crash, Keyframe
from game.replays.provenance import MAX_NAME_LENGTH, Provenance, describe_mod, game_version
from game.replays.starting_world import pack_world
from game.snapshots import Snapshot, to_data
from game.snapshots.roots import UNLOADED
from game.world_file.packing import pack
from game.world_file.records import Header


class Subject(NamedTuple):
    """What is being recorded."""

    title: str
    header: Header
    mods: Callable[[], Iterable[DiscoveredMod]]
    """Gives the mods that are running now."""


class Moment(NamedTuple):
    """A snapshot, with all else that is needed in order to write it."""

    snapshot: Snapshot
    states: tuple[BlockState, ...]
    arrangement: Arranged
    registry: ModRegistry
    mods: list[DiscoveredMod]


def opening(subject: Subject, moment: Moment) -> list[bytes]:
    """The header and the starting world."""
    header = subject.header
    provenance = Provenance(
        version=game_version(),
        title=subject.title[:MAX_NAME_LENGTH].encode(errors="replace").decode(),
        date=time.time(),
        mods=[describe_mod(mod) for mod in moment.mods],
        seed=header.seed,
        generator=header.generator,
        generator_settings=header.generator_settings,
    )
    world = pack_world(moment.snapshot, moment.registry, header, [mod.name for mod in moment.mods])
    return [make_frame(FrameKind.HEADER, msgspec.json.encode(provenance)), make_frame(FrameKind.WORLD, world)]


def start(moment: Moment) -> bytes:
    return make_frame(FrameKind.START, _pack_keyframe(moment))


def keyframe(moment: Moment) -> bytes:
    return make_frame(FrameKind.KEYFRAME, _pack_keyframe(moment))


def batch(
    records: list[Record | msgspec.Raw], arrays: list[Array], marks: list[Mark], ticks: int
) -> list[bytes]:
    """The frame of a `Batch`, after that of its marks if it has any. Some records are packed already."""
    joined = [b"".join([piece.data for piece in pieces]) for pieces in arrays]
    frame = make_frame(FrameKind.TICKS, pack([records, joined]), ticks)
    return [make_frame(FrameKind.MARKS, pack(marks)), frame] if marks else [frame]


def digest(snapshot: Snapshot) -> bytes:
    return make_frame(FrameKind.DIGEST, pack(digests_of(snapshot)))


def crash(how: Crash | None) -> bytes:
    return make_frame(FrameKind.CRASH, pack(how))


def _pack_keyframe(moment: Moment) -> bytes:
    return pack(
        Keyframe(
            palette=[state.key for state in moment.states],
            arrangement=moment.arrangement,
            has_file=UNLOADED not in moment.snapshot.roots.state,
            state=to_data(moment.snapshot),
        )
    )
