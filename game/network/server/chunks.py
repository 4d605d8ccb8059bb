"""Chunk streaming: sending each guest the columns round them, and then the edits to those columns.

A column is first `wanted`, then `packing` while a worker thread compresses it, and then one of the `columns`
that the guest has. Edits to those go out at once, as one block or a small box.
"""

import zlib
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import dist
from operator import is_
from typing import NamedTuple

import esper
import numpy as np

from components import PistonMoved, Position, Viewer
from components.content.furnishings import MAX_SPOTS
from components.events.builtin import ColumnEdited
from components.events.circuits import StatesSwitched
from components.voxels.grid import SIZE, ColumnKey, around, cell_at
from components.voxels.sections import Section
from game.network.protocol.link import encode_message
from game.network.protocol.messages import (
    MAX_DISPLAYS,
    MAX_SIGNS,
    BlockPatch,
    ColumnBlocks,
    DisplayedItems,
    SetBlock,
    SignTexts,
    UnloadColumns,
)
from game.network.protocol.send_rate import snapshot_ticks
from game.network.protocol.wire_types import MAX_WORD_LENGTH
from game.network.server.remote import Remote
from game.network.server.strokes import new_allowance, send_strokes
from game.network.server.switches import SwitchSender, UnsentSwitches, mask_of
from game.process.token_bucket import TokenBucket
from systems import System
from systems.core.workers import Workers
from systems.shared.chunks.view_range import KEEP_MARGIN, LOAD_MARGIN, ViewRange, columns_in, view_range_of

MAX_COLUMNS_PER_TICK = 16
"""That start to be packed, for all guests together."""
MAX_PACKING_PER_GUEST = 12
LOOK_AHEAD_COLUMNS = 24
"""How many of a guest's nearest wanted columns are searched for ones that the host has loaded."""
BUSY_LINK_BYTES = 1 << 15
"""No column is started while this much is unsent, so that a slow link still has room for movement."""
JAMMED_LINK_BYTES = 2 * BUSY_LINK_BYTES
"""With this much unsent, a column that has had several edits is sent again later, in place of a patch."""
MAX_PATCH_BLOCKS = 4096
MAX_PATCHES_PER_TICK = 48
"""Past either of these, the whole column is sent again instead, which a worker packs."""
GUESTS_PER_EXTRA_TICK = 4
"""With fewer guests, every tick is everyone's turn. With more, their turns come less often."""
SIGN_TICKS = 18
"""About how often the signs and item frames near a guest are checked for changes."""
SIGN_RANGE_COLUMNS = 2
ZLIB_LEVEL = 1
"""The fastest."""


class PackingColumn(NamedTuple):
    """A column that a worker is turning into a message."""

    key: ColumnKey
    sections: Sequence[Section]
    """As they were when the job began."""
    job: Future[bytes]


@dataclass(slots=True)
class SentChunks:
    """A component of a guest's player: the columns that the guest has, and those still to be sent."""

    view_range: ViewRange | None = None
    """The centre and the radius that `wanted` was worked out for."""
    columns: set[ColumnKey] = field(default_factory=set)
    wanted: dict[ColumnKey, None] = field(default_factory=dict)
    """An ordered set, with the nearest first."""
    packing: deque[PackingColumn] = field(default_factory=deque)
    switches: UnsentSwitches = field(default_factory=UnsentSwitches)
    stroke_allowance: TokenBucket = field(default_factory=new_allowance)


class SendChunksSystem(System):
    """Reads blocks, `ColumnEdited` and each guest's `Viewer`. Writes `SentChunks`. Sends `ChunkMessage`s."""

    def __init__(self, workers: Workers) -> None:
        self.workers = workers
        self.edits = self.world.events.reader(ColumnEdited)
        self.strokes = self.world.events.reader(PistonMoved)
        self.switches = self.world.events.reader(StatesSwitched)

    def process(self, dt: float) -> None:
        self._send_strokes()
        self._send_edits()
        self._send_switches()
        guests = esper.get_components(Remote, SentChunks, Position, Viewer)
        ticks = self.world.clock.ticks
        interval = min(len(guests) // GUESTS_PER_EXTRA_TICK + 1, snapshot_ticks(len(guests)))
        sign_interval = interval * (SIGN_TICKS // interval)  # A multiple, so that it falls on a turn.
        budget = MAX_COLUMNS_PER_TICK
        # Round robin: a different guest has the first share of the budget on each tick.
        first = ticks % max(len(guests), 1)
        for _, (remote, sent, position, viewer) in guests[first:] + guests[:first]:
            if not remote.is_due(ticks, interval):
                continue
            view_range = view_range_of(position, viewer)
            if view_range != sent.view_range:
                self._change_range(remote, sent, view_range)
            self._send_packed(remote, sent)
            if budget and sent.wanted and len(remote.link.unsent) < BUSY_LINK_BYTES:
                budget -= self._start_packing(sent, budget)
            if remote.is_due(ticks, sign_interval):
                remote.send_if_changed(self._sign_texts(sent, view_range[0]))
                remote.send_if_changed(self._displayed_items(sent, view_range[0]))

    def _send_strokes(self) -> None:
        if moves := list(self.strokes):
            for _, (remote, sent, position) in esper.get_components(Remote, SentChunks, Position):
                if len(remote.link.unsent) < JAMMED_LINK_BYTES:
                    send_strokes(remote, cell_at(position.value), sent.columns, sent.stroke_allowance, moves)

    def _send_edits(self) -> None:
        """Send each of this tick's edits to the guests who have its column."""
        for number, edit in enumerate(self.edits):
            guests = esper.get_components(Remote, SentChunks)
            watchers = [(remote, sent) for _, (remote, sent) in guests if edit.key in sent.columns]
            if not watchers:
                continue
            patch = self._encode_patch(edit) if number < MAX_PATCHES_PER_TICK else None
            for remote, sent in watchers:
                is_jammed = edit.low != edit.high and len(remote.link.unsent) >= JAMMED_LINK_BYTES
                if patch and not is_jammed:
                    remote.link.send_encoded(patch)
                else:
                    sent.wanted[edit.key] = None

    def _send_switches(self) -> None:
        guests = esper.get_components(Remote, SentChunks)
        for switch in self.switches:
            mask = mask_of(switch)
            for _, (_, sent) in guests:
                if switch.key in sent.columns:
                    sent.switches.add(switch, mask)
        sender = SwitchSender(self.world)
        for _, (remote, sent) in guests:
            if sent.switches.masks and len(remote.link.unsent) < BUSY_LINK_BYTES:
                sender.send(remote, sent.switches, sent.columns)

    def _change_range(self, remote: Remote, sent: SentChunks, new_range: ViewRange) -> None:
        """Unload the columns that have gone out of a guest's range, and want those that have come into it."""
        old_range = sent.view_range
        sent.view_range = new_range
        left = set(columns_in(old_range, KEEP_MARGIN, new_range)) if old_range else set()
        if unloaded := left & sent.columns:
            sent.columns -= unloaded
            remote.link.send(UnloadColumns(list(unloaded)))
        sent.packing = deque(column for column in sent.packing if column.key not in left)
        entered = [key for key in columns_in(new_range, LOAD_MARGIN, old_range) if key not in sent.columns]
        wanted = [key for key in (*sent.wanted, *entered) if key not in left]
        centre = new_range[0]
        sent.wanted = dict.fromkeys(sorted(wanted, key=partial(dist, centre)))

    def _start_packing(self, sent: SentChunks, budget: int) -> int:
        """Give the workers up to `budget` of the nearest wanted columns. Returns how many it gave."""
        chunks = self.world.blocks.chunks
        loaded = [key for key in islice(sent.wanted, LOOK_AHEAD_COLUMNS) if key in chunks]
        ready = loaded[: min(budget, MAX_PACKING_PER_GUEST - len(sent.packing))]
        for key in ready:
            del sent.wanted[key]
            sections = chunks[key].blocks.snapshot()
            work = partial(_encode_column, key, sections[: chunks[key].blocks.top()])
            sent.packing.append(PackingColumn(key, sections, self.workers.submit(0, work)))
        self.workers.run_here(len(ready))
        return len(ready)

    def _send_packed(self, remote: Remote, sent: SentChunks) -> None:
        """Send the columns that the workers have finished, in order."""
        while sent.packing and sent.packing[0].job.done():
            key, sections, job = sent.packing.popleft()
            chunk = self.world.blocks.chunks.get(key)
            if chunk is None:
                sent.wanted[key] = None
                continue
            # Sections are copy-on-write, so any edit since the job began has replaced one of them.
            unchanged = all(map(is_, sections, chunk.blocks.stack))
            remote.link.send_encoded(job.result() if unchanged else _encode_column(key, chunk.blocks.stack))
            sent.columns.add(key)

    def _encode_patch(self, edit: ColumnEdited) -> bytes | None:
        """The message for an edit, or None if its box is too large or its column has been unloaded."""
        chunk = self.world.blocks.chunks.get(edit.key)
        x, y, z = edit.low
        width, height, depth = (high - low + 1 for low, high in zip(edit.low, edit.high, strict=True))
        if chunk is None or width * height * depth > MAX_PATCH_BLOCKS:
            return None
        if edit.low == edit.high:
            return encode_message(SetBlock(edit.low, chunk.blocks.get(x, y, z)))
        layers = np.concatenate(chunk.blocks.stack[y // SIZE : edit.high[1] // SIZE + 1])
        from_corner = layers[y % SIZE :, z % SIZE :, x % SIZE :]
        ids = zlib.compress(from_corner[:height, :depth, :width].tobytes(), ZLIB_LEVEL)
        return encode_message(BlockPatch(edit.low, width, height, depth, ids))

    def _sign_texts(self, sent: SentChunks, centre: ColumnKey) -> SignTexts:
        blocks = self.world.blocks
        keys = sorted(blocks.with_data.intersection(around(centre, SIGN_RANGE_COLUMNS), sent.columns))
        texts = [(cell, text[:MAX_WORD_LENGTH]) for cell, text in blocks.sign_texts(keys)]
        return SignTexts(texts[:MAX_SIGNS])

    def _displayed_items(self, sent: SentChunks, centre: ColumnKey) -> DisplayedItems:
        blocks = self.world.blocks
        keys = sorted(blocks.with_data.intersection(around(centre, SIGN_RANGE_COLUMNS), sent.columns))
        nearest_first = blocks.displayed_items(sorted(keys, key=partial(dist, centre)))
        return DisplayedItems(
            [(cell, items[:MAX_SPOTS]) for cell, items in islice(nearest_first, MAX_DISPLAYS)]
        )


def _encode_column(key: ColumnKey, sections: Sequence[Section]) -> bytes:
    ids = b"".join([section.data for section in sections])
    return encode_message(ColumnBlocks(key, zlib.compress(ids, ZLIB_LEVEL)))
