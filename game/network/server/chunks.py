"""Sending each guest the columns round them, and then the changes to those."""

import zlib
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import dist
from operator import is_

import esper
import numpy as np

from components import Position, Viewer
from components.events.builtin import ColumnEdited
from components.voxels.grid import SIZE, ColumnKey, around
from components.voxels.sections import Section
from game.network.protocol.link import packed
from game.network.protocol.messages import Block, Column, Forget, Patch, Signs
from game.network.protocol.send_rate import snapshot_ticks
from game.network.server.remote import Remote
from systems import System
from systems.core.workers import Workers
from systems.shared.chunks.view_range import KEEP_MARGIN, LOAD_MARGIN, Sight, columns_in, view_range_of

IN_FLIGHT, COLUMNS_PER_TICK, LOOK_AHEAD = 12, 16, 24
BUSY_LINK = 1 << 15
"""No column is sent while this many bytes are waiting, so that a slow link still has room for movement."""
LARGEST_PATCH, PATCHES_PER_TICK = 4096, 48
"""Past either, the whole column is sent again, which a worker packs."""
SIGN_TICKS, SIGN_REACH, MAX_SIGNS = 18, 2, 256


@dataclass(slots=True)
class KnownLand:
    """What a guest has been sent."""

    sight: Sight | None = None
    columns: set[ColumnKey] = field(default_factory=set)
    wanted: dict[ColumnKey, None] = field(default_factory=dict)
    """The nearest first."""
    packing: deque[tuple[ColumnKey, Sequence[Section], Future[bytes]]] = field(default_factory=deque)


class LandFeedSystem(System):
    """Reads blocks and `ColumnEdited`. Writes `KnownLand`. Sends the `Land` messages."""

    def __init__(self, workers: Workers) -> None:
        self.workers = workers
        self.edits = self.world.events.reader(ColumnEdited)

    def process(self, dt: float) -> None:
        guests, ticks = esper.get_components(Remote, KnownLand, Position, Viewer), self.world.clock.ticks
        for number, edit in enumerate(self.edits):
            if watchers := [parts[:2] for _, parts in guests if edit.key in parts[1].columns]:
                patch = self._patch(edit) if number < PATCHES_PER_TICK else None
                for remote, known in watchers:
                    if patch:
                        remote.link.send_packed(patch)
                    else:
                        known.wanted[edit.key] = None
        room, first = COLUMNS_PER_TICK, ticks % max(len(guests), 1)
        # With a few guests, every tick is everyone's turn.
        pace = min(len(guests) // 4 + 1, snapshot_ticks(len(guests)))
        for _, (remote, known, position, viewer) in guests[first:] + guests[:first]:
            if not remote.due(ticks, pace):
                continue
            if (sight := view_range_of(position, viewer)) != known.sight:
                self._replan(remote, known, sight)
            self._send_packed(remote, known)
            if room and known.wanted and len(remote.link.unsent) < BUSY_LINK:
                room -= self._start_packing(known, room)
            if remote.due(ticks, pace * (SIGN_TICKS // pace)):
                remote.tell(self._signs(known, sight[0]))

    def _replan(self, remote: Remote, known: KnownLand, sight: Sight) -> None:
        before, known.sight = known.sight, sight
        far = set(columns_in(before, KEEP_MARGIN, sight) if before else ())
        if forgotten := far & known.columns:
            known.columns -= forgotten
            remote.link.send(Forget(list(forgotten)))
        known.packing = deque(entry for entry in known.packing if entry[0] not in far)
        fresh = (key for key in columns_in(sight, LOAD_MARGIN, before) if key not in known.columns)
        wanted = [key for key in (*known.wanted, *fresh) if key not in far]
        known.wanted = dict.fromkeys(sorted(wanted, key=partial(dist, sight[0])))

    def _start_packing(self, known: KnownLand, room: int) -> int:
        chunks = self.world.blocks.chunks
        loaded = filter(chunks.__contains__, islice(known.wanted, LOOK_AHEAD))
        ready = list(islice(loaded, min(room, IN_FLIGHT - len(known.packing))))
        for key in ready:
            del known.wanted[key]
            sections = chunks[key].blocks.snapshot()
            work = partial(_column, key, sections[: chunks[key].blocks.top()])
            known.packing.append((key, sections, self.workers.submit(0, work)))
        self.workers.run_here(len(ready))
        return len(ready)

    def _send_packed(self, remote: Remote, known: KnownLand) -> None:
        while known.packing and known.packing[0][2].done():
            key, sections, job = known.packing.popleft()
            if (chunk := self.world.blocks.chunks.get(key)) is None:
                known.wanted[key] = None
                continue
            # Sections are copied on write, so any edit since it was packed has replaced one.
            unchanged = all(map(is_, sections, chunk.blocks.stack))
            remote.link.send_packed(job.result() if unchanged else _column(key, chunk.blocks.stack))
            known.columns.add(key)

    def _patch(self, edit: ColumnEdited) -> bytes | None:
        (x, y, z), chunk = edit.low, self.world.blocks.chunks.get(edit.key)
        width, height, depth = (high - low + 1 for low, high in zip(edit.low, edit.high, strict=True))
        if chunk is None or width * height * depth > LARGEST_PATCH:
            return None
        if edit.low == edit.high:
            return packed(Block(edit.low, chunk.blocks.get(x, y, z)))
        layers = np.concatenate(chunk.blocks.stack[y >> 4 : (edit.high[1] >> 4) + 1])
        ids = layers[y % SIZE :, z % SIZE :, x % SIZE :][:height, :depth, :width]
        return packed(Patch(edit.low, width, height, depth, zlib.compress(ids.tobytes(), 1)))

    def _signs(self, known: KnownLand, middle: ColumnKey) -> Signs:
        blocks = self.world.blocks
        chunks = (
            blocks.chunks.get(key)
            for key in sorted(blocks.with_data.intersection(around(middle, SIGN_REACH), known.columns))
        )
        texts = [
            (cell, str(data.values["text"])[:200])
            for chunk in filter(None, chunks)
            for cell, data in chunk.data.items()
            if "text" in data.values and (state := blocks.at(*cell)) and state.definition.screen == "sign"
        ]
        return Signs(texts[:MAX_SIGNS])


def _column(key: ColumnKey, sections: Sequence[Section]) -> bytes:
    return packed(Column(key, zlib.compress(b"".join([section.data for section in sections]), 1)))
