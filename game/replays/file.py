"""A recording's file: a short prologue, and then a stream of compressed *frames*, each with a checksum.

    prologue   MAGIC, the format's number, and the file's finished length (0 until it is closed)
    frame      its kind, its ticks, its stored and inflated lengths, a CRC-32, and then zlib data

Frames are only ever appended, so a game that is killed leaves all but its last second. The finished length
tells such a file from one that has since been cut short. The framing, `HEADER` and `WORLD` are the same in
every format, so that any version can say what a recording is, and open its starting world.
"""

import struct
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from components import GameError, Phrase
from game.process.paths import home
from game.replays.provenance import Provenance, printable
from game.replays.value_count import has_more_values
from game.world_file.packing import inflate

SUFFIX = ".replay"
MAGIC = b"BWREPLAY"
FORMAT = 1
PROLOGUE = struct.Struct("<8sHQ")
FRAME_FIELDS = struct.Struct("<BHII")
CRC = struct.Struct("<I")
MEGABYTE = 1 << 20
MAX_FILE_BYTES = 2048 * MEGABYTE
MAX_FRAMES = 250_000
MAX_TICKS_PER_FRAME = 60
MAX_TICKS = 24 * 60 * 60 * 60
"""A day of play."""
COMPRESSION_LEVEL = 1


class FrameKind(IntEnum):
    HEADER = 1
    """A `Provenance`, as JSON."""
    WORLD = 2
    """The start, as an ordinary world file."""
    START = 3
    """A keyframe that the ticks before it do not lead to: the first, or one after a reload or a restore."""
    KEYFRAME = 4
    """A keyframe that is there only to seek to."""
    TICKS = 5
    MARKS = 6
    """Those of the `TICKS` frame that follows, counted from its start."""
    DIGEST = 7
    CRASH = 8


MAX_INFLATED_BYTES = {
    FrameKind.WORLD: 256 * MEGABYTE,
    FrameKind.START: 512 * MEGABYTE,
    FrameKind.KEYFRAME: 512 * MEGABYTE,
    FrameKind.TICKS: 64 * MEGABYTE,
    FrameKind.DIGEST: 16 * MEGABYTE,
    FrameKind.HEADER: 16 * MEGABYTE,
}
MAX_SMALL_FRAME_BYTES = MEGABYTE
"""For any other kind."""
MAX_KEYFRAME_VALUES = 5_000_000
MAX_VALUES = 1_500_000
"""In any other frame. A value may take a hundred bytes once it is decoded."""


class RecordingError(GameError):
    """A recording cannot be written, read or played."""


class Frame(NamedTuple):
    """Where one frame is in a file, and in time."""

    kind: int
    tick: int
    """How many ticks come before it."""
    ticks: int
    offset: int
    stored: int
    inflated: int


class Summary(NamedTuple):
    """What a list of recordings shows."""

    title: str
    date: float
    """Seconds since 1970."""
    length: int
    """In ticks."""


def replays_folder() -> Path:
    """Where the last minutes are written by the key, or by a crash."""
    return home() / "replays"


def make_frame(kind: FrameKind, data: bytes, ticks: int = 0) -> bytes:
    """Compress some data into a frame. It releases the GIL for most of that."""
    limit = MAX_INFLATED_BYTES.get(kind, MAX_SMALL_FRAME_BYTES)
    if len(data) > limit:
        raise RecordingError(
            Phrase("One part of the recording would pass its limit of {size} MB.", size=limit // MEGABYTE)
        )
    stored = zlib.compress(data, COMPRESSION_LEVEL)
    fields = FRAME_FIELDS.pack(kind, ticks, len(stored), len(data))
    return fields + CRC.pack(zlib.crc32(stored, zlib.crc32(fields))) + stored


def check_can_record(path: Path) -> None:
    """Raise unless `path` can be written, and is new, empty or an earlier recording. Nothing is changed."""
    with _writing(path):
        existed = path.exists()
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            file.seek(0)
            beginning = file.read(len(MAGIC))
        if not existed:
            path.unlink()
    if beginning not in (b"", MAGIC):
        raise RecordingError(
            Phrase("{path} already exists. Choose another name, or delete it first.", path=path)
        )


class RecordingWriter:
    """Appends frames to a new file. Its methods raise `RecordingError`."""

    def __init__(self, path: Path) -> None:
        check_can_record(path)
        self.path = path
        self._frames = 0
        self._ticks = 0
        with _writing(path):
            self._file = path.open("wb")
            self._file.write(PROLOGUE.pack(MAGIC, FORMAT, 0))

    def append(self, frame: bytes) -> None:
        _, ticks, _, _ = FRAME_FIELDS.unpack_from(frame)
        self._frames += 1
        self._ticks += ticks
        too_large = self._file.tell() + len(frame) > MAX_FILE_BYTES
        if too_large or self._frames > MAX_FRAMES or self._ticks > MAX_TICKS:
            raise RecordingError(Phrase("{path} is as long as a recording can be.", path=self.path))
        with _writing(self.path):
            self._file.write(frame)
            self._file.flush()

    def finish(self) -> None:
        """Note the finished length, and close."""
        with _writing(self.path), self._file:
            length = self._file.tell()
            self._file.seek(0)
            self._file.write(PROLOGUE.pack(MAGIC, FORMAT, length))

    def abandon(self) -> None:
        """Close after an error. The frames that were written can still be played."""
        with suppress(OSError):
            self._file.close()


def write_whole(path: Path, frames: Iterable[bytes]) -> None:
    """Write a finished recording, or else leave no file."""
    writer = RecordingWriter(path)
    try:
        for frame in frames:
            writer.append(frame)
        writer.finish()
    except RecordingError:
        writer.abandon()
        with suppress(OSError):
            path.unlink()
        raise


class RecordingFile:
    """An open recording, with the index of its frames. Its methods raise `RecordingError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reading():
            if path.exists() and not path.is_file():
                raise self._not_a_recording()
            self._file = path.open("rb")
        try:
            with self._reading():
                self.format, self.is_finished, size = self._read_prologue()
                self.frames = self._index(size)
            if [frame.kind for frame in self.frames[:2]] != [FrameKind.HEADER, FrameKind.WORLD]:
                raise self.damaged(Phrase("it ends before its starting world"))
            self.provenance = self._read_header()
        except BaseException:
            self.close()
            raise
        self.length = sum(frame.ticks for frame in self.frames)
        """In ticks."""

    def verify(self) -> None:
        """Check every frame's checksum, so that damage is found now and not in the middle of playing."""
        for frame in self.frames:
            self._read_stored(frame)

    def read(self, frame: Frame) -> bytes:
        """A frame's inflated data."""
        with self.decoding():
            data = inflate(self._read_stored(frame), frame.inflated)
        if len(data) != frame.inflated:
            raise self.damaged(Phrase("a part of it is not of the length that it says"))
        return data

    def decode(self, frame: Frame, kind: Any) -> Any:
        """A frame's MessagePack, checked against a type."""
        data = self.read(frame)
        limit = MAX_KEYFRAME_VALUES if frame.kind in (FrameKind.START, FrameKind.KEYFRAME) else MAX_VALUES
        if has_more_values(data, limit):
            raise self._too_many_values(limit)
        with self.decoding():
            return msgspec.msgpack.decode(data, type=kind)

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """A `with` block in which bad data is reported as damage to this file."""
        try:
            yield
        except RecordingError:
            raise
        except (zlib.error, msgspec.DecodeError, ValueError, TypeError, RecursionError) as error:
            raise self.damaged(str(error)) from None

    def damaged(self, cause: str) -> RecordingError:
        cause = cause if isinstance(cause, Phrase) else printable(cause)
        return RecordingError(
            Phrase("The recording {path} is damaged: {cause}.", path=self.path, cause=cause)
        )

    def close(self) -> None:
        self._file.close()

    def _read_prologue(self) -> tuple[int, bool, int]:
        """The format's number, whether the file was finished, and its size."""
        prologue = self._file.read(PROLOGUE.size)
        if len(prologue) < PROLOGUE.size or not prologue.startswith(MAGIC):
            raise self._not_a_recording()
        _, number, finished_size = PROLOGUE.unpack(prologue)
        size = self._file.seek(0, 2)
        if size > MAX_FILE_BYTES:
            raise self._too_large(MAX_FILE_BYTES)
        if finished_size > size:
            raise self.damaged(Phrase("it has been cut short"))
        if 0 < finished_size < size:
            raise self.damaged(Phrase("something has been added to its end"))
        return number, bool(finished_size), size

    def _read_header(self) -> Provenance:
        data = self.read(self.frames[0])
        if sum(map(data.count, b",[{")) > MAX_VALUES:
            raise self._too_many_values(MAX_VALUES)
        with self.decoding():
            return msgspec.json.decode(data, type=Provenance)

    def _index(self, size: int) -> list[Frame]:
        frames: list[Frame] = []
        offset, tick = PROLOGUE.size, 0
        while offset + FRAME_FIELDS.size + CRC.size <= size:
            self._file.seek(offset)
            kind, ticks, stored, inflated = FRAME_FIELDS.unpack(self._file.read(FRAME_FIELDS.size))
            end = offset + FRAME_FIELDS.size + CRC.size + stored
            if end > size or not stored:
                break  # A power cut can leave zeros where the last frame should be.
            limit = MAX_INFLATED_BYTES.get(kind, MAX_SMALL_FRAME_BYTES)
            if max(inflated, stored // 2) > limit:
                raise self._too_large(limit)
            frames.append(Frame(kind, tick, ticks, offset, stored, inflated))
            offset, tick = end, tick + ticks
            if ticks > MAX_TICKS_PER_FRAME or tick > MAX_TICKS or len(frames) > MAX_FRAMES:
                raise self.damaged(Phrase("it claims to be longer than a recording can be"))
        if self.is_finished and offset != size:
            raise self.damaged(Phrase("a part of it is not of the length that it says"))
        return frames

    def _read_stored(self, frame: Frame) -> bytes:
        with self._reading():
            self._file.seek(frame.offset)
            fields = self._file.read(FRAME_FIELDS.size)
            crc = self._file.read(CRC.size)
            stored = self._file.read(frame.stored)
        if crc != CRC.pack(zlib.crc32(stored, zlib.crc32(fields))):
            raise self.damaged(Phrase("the checksum at byte {offset} is wrong", offset=f"{frame.offset:,}"))
        return stored

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise RecordingError(
                Phrase("{path} cannot be read: {cause}.", path=self.path, cause=error.strerror)
            ) from None

    def _not_a_recording(self) -> RecordingError:
        return RecordingError(Phrase("{path} is not a Blockwright recording.", path=self.path))

    def _too_many_values(self, limit: int) -> RecordingError:
        return RecordingError(
            Phrase(
                "The recording {path} is too large: a part of it has over {limit} values.",
                path=self.path,
                limit=f"{limit:,}",
            )
        )

    def _too_large(self, limit: int) -> RecordingError:
        return RecordingError(
            Phrase(
                "The recording {path} is too large: it, or a part of it, is over the limit of {size} MB.",
                path=self.path,
                size=limit // MEGABYTE,
            )
        )


def read_summary(path: Path) -> Summary:
    """A recording's title, date and length. It inflates only the header."""
    file = RecordingFile(path)
    file.close()
    return Summary(file.provenance.title, file.provenance.date, file.length)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RecordingError(
            Phrase("{path} cannot be written: {cause}.", path=path, cause=error.strerror)
        ) from None
