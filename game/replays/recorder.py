"""`Recorder`: keeping the last minute or two of a world in memory, and streaming all of it to a file.

The main thread only notes changes and takes snapshots, both of which share the columns' arrays. Encoding,
compressing and writing are left to one background thread, which works in the order that it is asked.

The recent past is a ring buffer of *segments*, each of which is a snapshot and the minute that follows it.
"""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

from msgspec import Raw

from components import Chatted, GameError, Notice, Phrase
from components.ecs import components_by_type
from components.events.queues import Reader
from components.players.player import Guest
from components.rules import TICKS_PER_SECOND
from game.commands.replaying import Replays
from game.engine.simulation import Simulation
from game.process.logs import Warnings, log
from game.process.paths import unused_path
from game.replays import frames
from game.replays.capture import MAX_BATCH_BYTES, Array, Capture, contained
from game.replays.changes import Lost, Mark, Record
from game.replays.checksums import checksum_of
from game.replays.file import (
    MAX_TICKS_PER_FRAME,
    MEGABYTE,
    SUFFIX,
    RecordingError,
    RecordingWriter,
    check_can_record,
    replays_folder,
    write_whole,
)
from game.replays.frames import Moment, Subject
from game.replays.keyframes import Crash
from game.replays.marks import Marks
from game.replays.privacy import take_to_share
from game.snapshots.errors import SnapshotError
from game.snapshots.snapshot import Snapshot
from game.world_file.packing import PACK_ERRORS, pack
from systems.core.kernel import AWAITED

SEGMENT_TICKS = 60 * TICKS_PER_SECOND
RECENT_SEGMENTS = 2
MAX_SEGMENT_BYTES = 32 * MEGABYTE
"""A segment ends early once it has this much compressed, so that the memory that is used has a limit."""
MAX_RECORD_BYTES = MEGABYTE
"""A batch ends early with this much in its records, or with `MAX_BATCH_BYTES` in its arrays."""
MAX_WAITING_BYTES = 64 * MEGABYTE
"""Of batches yet to be compressed. With more, the game waits for a file, or else drops the recent past."""
MAX_RECENT_COLUMNS = 6000
"""With more loaded, the snapshot that begins a segment would freeze the game for over a tenth of a second.
One player loads at most 4,277."""
CATCH_UP_TICKS = 5 * TICKS_PER_SECOND
RECENT_CHECKSUM_TICKS = TICKS_PER_SECOND
"""A file has a checksum for every tick. The recent past is always held, so it has fewer."""
DIGEST_TICKS = 10 * TICKS_PER_SECOND
KEYFRAME_TICKS = 2 * SEGMENT_TICKS
"""How often a file gets a digest, and a keyframe to seek to."""


@dataclass(slots=True)
class _Segment:
    start: Moment
    frames: list[bytes] = field(default_factory=list)
    size: int = 0
    """Only the background thread writes these two."""


class Recorder(Capture, Replays):
    """Observes a simulation until it is closed. Call its methods between ticks.

    With a `path`, all goes to that file. `keeps_recent` is for `keep`. `thorough` is as for `Capture`.
    It begins with `begin`, or else at the end of the next tick.
    """

    def __init__(
        self,
        simulation: Simulation,
        subject: Subject,
        path: Path | None = None,
        *,
        keeps_recent: bool = False,
        thorough: bool = False,
    ) -> None:
        if path:
            check_can_record(path)
        super().__init__(simulation, thorough)
        self.path = path
        self.failure: GameError | None = None
        """Why something has gone unrecorded."""
        self._subject = subject
        self._keeps_recent = keeps_recent
        self._thread = ThreadPoolExecutor(1, "recorder")
        self._writer: RecordingWriter | None = None
        self._warnings = Warnings()
        self._marks = Marks(self._world)
        self._segments: deque[_Segment] = deque(maxlen=RECENT_SEGMENTS)
        self._records: list[Record | Raw] = []
        self._record_bytes = 0
        self._batch_ticks = 0
        """These three are about the batch that is being filled."""
        self._waiting: deque[tuple[Future[None], int]] = deque()
        """The batches that the background thread has been given, with their sizes."""
        self._ticks = 0
        """Since the last keyframe that broke with the past."""
        self._handlers: object = None
        """The world's handlers at that keyframe. They are replaced when mods are reloaded."""
        self._is_in_tick = self._is_closed = False
        self._blocks_version = 0
        """As the tick began."""
        self._retry_at = 0
        self._crash: Crash | None = None
        self._keeping: tuple[Future[Path], int] | None = None
        """The replay that is being written, and the player who asked for it."""
        self._world.blocks.boundary = self
        if keeps_recent:
            simulation.services[Replays] = self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.finish()

    def begin(self) -> None:
        """Begin from the world as it is now. Call it again after anything that breaks with the past."""
        with self.simulation.active():
            self._end_batch()
            self._segments.clear()
            self._is_running = self._is_in_tick = False
            self._ticks = 0
            self._handlers = self._world.handlers
            self.start_afresh()
            moment = self._moment()
            self._segments.append(_Segment(moment))
            self._write(partial(self._starting_frames, moment))
            self._is_running = True
            if self._keeps_recent and not self.path:
                self.failure = None
            self.begin_gap()

    def keep(self, path: Path | None = None) -> Future[Path]:
        """Write the last minute or two to a file, in the background. By default it goes among the replays."""
        last = None
        if self._is_running and not self._crash:
            try:
                with self.simulation.active():
                    last = self._pause_for_snapshot()
            except Exception as error:
                self._give_up(error)
        if not self._is_running:
            raise self.failure or RecordingError(Phrase("Nothing has been recorded yet."))
        return self._thread.submit(self._write_recent, path, list(self._segments), last)

    def keep_for(self, player: int) -> None:
        """As `keep`. `report` then tells the player how it went."""
        if self._keeping:
            raise RecordingError(Phrase("The last replay is still being written."))
        self._keeping = self.keep(), player

    def report(self) -> None:
        """Tell of what the background thread has finished, or has failed to. The world must be active."""
        emit = self._world.events.emit
        while self._warnings.unread:
            emit(Notice(self._warnings.unread.popleft(), warning=True))
        if not (self._keeping and self._keeping[0].done()):
            return
        (writing, player), self._keeping = self._keeping, None
        if error := writing.exception():
            log.warning("A replay was not kept.", exc_info=None if isinstance(error, GameError) else error)
        # A guest is not told where things are on the host's disk.
        is_guest = Guest in components_by_type(player)
        if error:
            text = Phrase("The replay was not kept. {cause}", cause="" if is_guest else error)
        else:
            path = writing.result()
            text = Phrase("The last minutes are kept in {path}", path=path.name if is_guest else path)
        emit(Chatted(text, warning=bool(error), to=player))

    def crashed(self, error: BaseException) -> None:
        """Stop, and write out what led to an error. A note on the error then says where that is."""
        if self._crash or not self._is_running:
            return
        try:
            with self.simulation.active():
                self._end_with(error)
            path = self.keep().result() if self._keeps_recent else self.path
            error.add_note(f"A replay of what led to it is in {path}")
        except Exception:  # It must not hide the error that it is called for.
            log.exception("The replay of the crash could not be written.")

    def finish(self) -> None:
        """As `close`, but raises a `GameError` if the file is not whole."""
        self.close()
        failure, self.failure = self.failure, None
        if failure:
            raise failure

    def close(self) -> None:
        """Finish the file, if there is one, and wait until all is written."""
        if self._is_closed:
            return
        self._is_closed = True
        try:
            if self.path and not self._crash:
                with self.simulation.active():
                    self._finish_file()
        except Exception as error:
            self._give_up(error)
        finally:
            self._detach()
            self._thread.submit(self._close_file)
            self._thread.shutdown()
            self._segments.clear()

    # The rest of `Boundary`

    def begin_tick(self) -> None:
        try:
            if self._is_running and (self._is_in_tick or self._world.handlers is not self._handlers):
                self.begin()
            if self._is_running:
                self.end_gap(before_tick=True)
                self._is_in_tick = True
                self._blocks_version = self._world.blocks.version
        except Exception as error:
            self._give_up(error)

    def end_tick(self) -> None:
        try:
            if not self._is_running:
                self._begin_if_due()
                return
            if self._marks.unread:
                self._marks.collect(self._batch_ticks)
            self._is_in_tick = False
            self.record.ticked = True
            self._ticks += 1
            if self.path or self._ticks % RECENT_CHECKSUM_TICKS == 0:
                self.record.checksum = checksum_of(self._world, self._blocks_version)
            self._batch_ticks += 1
            self._end_record()
            if self._ticks % MAX_TICKS_PER_FRAME == 0 and self._is_running:
                self._end_second()
            self.begin_gap()
        except Exception as error:
            self._give_up(error)

    @contained
    def command_typed(self, player: int, line: str) -> None:
        with self.simulation.active():
            self._marks.add_command(self._batch_ticks, player, line)

    # On the main thread

    def _begin_if_due(self) -> None:
        self._events.queue.clear()
        self._marks.unread.clear()
        self._marks.found.clear()
        # Circuits wait for their kernels on a first launch, for as long as those take in real time.
        if not AWAITED and self._world.clock.ticks >= self._retry_at and not self._stops_for_size():
            self.begin()

    def _stops_for_size(self) -> bool:
        """Stop for a while if too much land is loaded, unless there is a file. Returns whether it did."""
        if self.path or len(self._world.blocks.chunks) <= MAX_RECENT_COLUMNS:
            return False
        self._stop_for(CATCH_UP_TICKS)
        self.failure = RecordingError(
            Phrase(
                "The players are too far apart for the last minutes to be held. Start the game with --record."
            )
        )
        return True

    def _stop_for(self, ticks: int) -> None:
        """Let go of the recent past, and begin again later."""
        self._span = None
        self._is_running = self._is_in_tick = False
        self._retry_at = self._world.clock.ticks + ticks
        self.external_places = frozenset()
        if self.path:
            self._end_batch()
        self._forget_batch()
        self._segments.clear()

    def _give_up(self, error: Exception) -> None:
        """As a rule, a mod holds something that is not data. It may not always, so this is not for ever."""
        self._stop_for(SEGMENT_TICKS)
        is_expected = isinstance(error, SnapshotError)
        problem = Phrase(
            "This world cannot be recorded: {cause}",
            cause=str(error) if is_expected else type(error).__name__,
        )
        if self.failure is None or str(self.failure) != problem:
            log.info(problem, exc_info=None if is_expected else error)
        self.failure = RecordingError(problem)
        if self.path:
            self._warnings.report(problem)

    def _moment(self) -> Moment:
        return Moment(
            take_to_share(self.simulation),
            tuple(self._world.content.states),
            self.note_arrangement(),
            self.simulation.registry,
            list(self._subject.mods()),
        )

    def _end_record(self) -> None:
        record, self.record = self.record, Record([], {}, [], [])
        if not (record.before or self._has_encoded or self.array_bytes > MAX_BATCH_BYTES):
            self._records.append(record)  # It is a few numbers, which are quicker to pack with the rest.
            return
        self._has_encoded = False
        try:
            packed = pack(record)
        except PACK_ERRORS as error:  # Such as for a text with half of a surrogate pair.
            packed = pack(Record([Lost(type(error).__name__)], {}, [], [], record.ticked))
            self._handlers = None  # The recorder begins again on the next tick.
        self._records.append(Raw(packed))
        self._record_bytes += len(packed)
        if self._record_bytes > MAX_RECORD_BYTES or self.array_bytes > MAX_BATCH_BYTES:
            self._end_batch()

    def _end_batch(self) -> None:
        if not self._records:
            return
        batch = self._records, self.arrays, self._marks.found, self._batch_ticks
        adding = self._thread.submit(self._add_batch, self._segments[-1], *batch)
        self._waiting.append((adding, self._record_bytes + self.array_bytes))
        self._forget_batch()
        while self._waiting and self._waiting[0][0].done():
            self._waiting.popleft()
        if sum(size for _, size in self._waiting) > MAX_WAITING_BYTES:
            if self.path:
                wait([self._waiting[0][0]])
            else:
                self._stop_for(CATCH_UP_TICKS)

    def _forget_batch(self) -> None:
        self._records, self.arrays, self._marks.found = [], [], []
        self._record_bytes = self.array_bytes = self._batch_ticks = 0

    def _end_second(self) -> None:
        self._end_batch()
        if not self._is_running or self._stops_for_size():
            return
        is_full = self._ticks % SEGMENT_TICKS == 0 or self._segments[-1].size > MAX_SEGMENT_BYTES
        begins_segment = self._keeps_recent and is_full
        if not (begins_segment or (self.path and self._ticks % DIGEST_TICKS == 0)):
            return
        moment = self._moment()
        if begins_segment:
            self._segments.append(_Segment(moment))
        self._write(lambda: [frames.digest(moment.snapshot)])
        if self._ticks % KEYFRAME_TICKS == 0:
            self._write(lambda: [frames.keyframe(moment)])

    def _pause_for_snapshot(self) -> Snapshot:
        """Record all up to now, and take a snapshot of now."""
        if self._world.handlers is not self._handlers:
            self.begin()
        in_command = self._span is not None and bool(self._span.watches)
        self.end_gap()
        self._end_record()
        self._end_batch()
        snapshot = take_to_share(self.simulation)
        self.begin_gap()
        if in_command:  # Other commands may follow the one that has asked for this.
            self.watch_everything()
        return snapshot

    def _finish_file(self) -> None:
        if self._is_in_tick:
            self._end_with(None)
            return
        if not self._is_running:
            self.begin()
        last = self._pause_for_snapshot()
        self._write(lambda: [frames.digest(last)])

    def _end_with(self, error: BaseException | None) -> None:
        """Record the tick that an error has cut short, if it did, and then nothing more."""
        self._crash = crash = Crash(type(error).__name__ if error else "", self._is_in_tick)
        if self._is_in_tick:
            self.end_external()
            self.record.ticked = True
            self._batch_ticks += 1
        else:
            self.end_gap()
        self._detach()
        self._end_record()
        self._end_batch()
        self._write(lambda: [frames.crash(crash)])

    def _detach(self) -> None:
        self._span = None
        self._events = Reader()  # The old one is sent no more events, once nothing holds it.
        self._marks.close()
        self._rules.close()
        if self._world.blocks.boundary is self:
            self._world.blocks.boundary = None

    def _write(self, make: Callable[[], list[bytes]]) -> None:
        """Have the background thread make some frames and append them, if there is a file."""
        if self.path:
            self._thread.submit(self._append, make)

    # On the background thread

    def _add_batch(
        self,
        segment: _Segment,
        records: list[Record | Raw],
        arrays: list[Array],
        marks: list[Mark],
        ticks: int,
    ) -> None:
        try:
            made = frames.batch(records, arrays, marks, ticks)
        except Exception as error:
            self._handlers = None  # What follows cannot be played without it, so the recorder begins again.
            log.info(error)
            return
        if self._keeps_recent:
            segment.frames += made
            segment.size += sum(map(len, made))
        if self.path:
            self._append(lambda: made)

    def _write_recent(self, path: Path | None, segments: list[_Segment], last: Snapshot | None) -> Path:
        first = segments[0]
        made = [*frames.opening(self._subject, first.start), frames.start(first.start), *first.frames]
        for segment in segments[1:]:
            made += [frames.digest(segment.start.snapshot), *segment.frames]
        made.append(frames.digest(last) if last else frames.crash(self._crash))
        name = time.strftime("crash %Y-%m-%d %H.%M.%S" if self._crash else "%Y-%m-%d %H.%M.%S")
        path = path or unused_path(replays_folder() / f"{name}{SUFFIX}")
        write_whole(path, made)
        return path

    def _starting_frames(self, moment: Moment) -> list[bytes]:
        opening = [] if self._writer else frames.opening(self._subject, moment)
        return [*opening, frames.start(moment)]

    def _append(self, make: Callable[[], list[bytes]]) -> None:
        if self.path is None:
            return
        try:
            made = make()
            self._writer = self._writer or RecordingWriter(self.path)
            for frame in made:
                self._writer.append(frame)
        except Exception as error:  # The game goes on, whatever has become of its recording.
            if self._writer:
                self._writer.abandon()
            if not isinstance(error, GameError):
                log.exception("The recording could not be written.")
            self.path = self._writer = None
            self.failure = error if isinstance(error, GameError) else RecordingError(repr(error))
            self._warnings.report(Phrase("The recording has stopped. {cause}", cause=self.failure))

    def _close_file(self) -> None:
        try:
            if self._writer:
                self._writer.finish()
        except RecordingError as error:
            self.failure = error
            self._warnings.report(str(error))
