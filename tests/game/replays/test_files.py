import runpy
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from components import GameError
from game.replays import changes, file
from game.replays.file import CRC, FRAME_FIELDS, MAGIC, PROLOGUE, FrameKind, RecordingFile, make_frame
from game.replays.playback import Playback
from game.replays.value_count import has_more_values
from game.snapshots.tags import Tag
from game.testing import Sandbox
from game.world_file.packing import pack
from tests.game.replays.conftest import replay_command
from tests.game.replays.test_recording import TALLY, write_mod
from tests.machine import run_game

ADA = 5
"""Her entity in the recording of a walk, which comes after those of the columns."""
HUGE_REGION = [
    Tag.RECORD,
    "components.events.builtin:RegionChanged",
    {"low": [Tag.TUPLE, 0, 0, 0], "high": [Tag.TUPLE, 10**7, 0, 10**7]},
]


def frames_of(path):
    with closing(RecordingFile(path)) as recording:
        return [(frame.kind, recording.read(frame), frame.ticks) for frame in recording.frames]


def write(path, frames, number=file.FORMAT):
    """A file with true checksums and lengths, whatever its frames hold."""
    body = b"".join(frame if isinstance(frame, bytes) else make_frame(*frame) for frame in frames)
    path.write_bytes(PROLOGUE.pack(MAGIC, number, PROLOGUE.size + len(body)) + body)
    return path


def lying_frame(kind, ticks, stored, inflated):
    fields = FRAME_FIELDS.pack(kind, ticks, len(stored), inflated)
    return fields + CRC.pack(zlib.crc32(fields + stored)) + stored


def flipped(data, index):
    return data[:index] + bytes([data[index] ^ 1]) + data[index + 1 :]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "is not a Blockwright recording"),
        (lambda data: b"PK" + data, "is not a Blockwright recording"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data + b"more", "added to its end"),
        (lambda data: flipped(data, len(data) // 2), "checksum at byte"),
        (lambda data: flipped(data, len(data) - 1), "checksum at byte"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(walk, path, damage, cause):
    path.write_bytes(damage(walk.read_bytes()))
    with pytest.raises(GameError, match=cause):
        Playback(path)


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (lying_frame(FrameKind.TICKS, 1, zlib.compress(b"x"), 2**31), "over the limit of 64 MB"),
        (lying_frame(FrameKind.TICKS, 60_000, zlib.compress(b"x"), 1), "longer than a recording can be"),
        (lying_frame(FrameKind.MARKS, 0, zlib.compress(bytes(8 << 20)), 100), "too many bytes"),
    ],
    ids=["size", "ticks", "bomb"],
)
def test_an_oversized_part_is_refused_before_it_is_inflated(walk, path, frame, cause):
    with pytest.raises(GameError, match=cause):
        Playback(write(path, [*frames_of(walk), frame]))


@pytest.mark.parametrize(
    "frame",
    [
        (FrameKind.TICKS, b"\x92\xdd" + (3_000_000).to_bytes(4) + b"\x90" * 3_000_001, 0),
        (FrameKind.START, b"\x81\xa5state\xdd" + (6_000_000).to_bytes(4) + b"\x80" * 6_000_000, 0),
    ],
    ids=["ticks", "keyframe"],
)
def test_a_frame_of_millions_of_tiny_values_is_refused_before_any_is_built(walk, path, frame):
    with pytest.raises(GameError, match=r"too large: a part of it has over [\d,]+ values"):
        Playback(write(path, [*frames_of(walk)[:3], frame]))


def test_so_is_such_a_header(walk, path):
    with pytest.raises(GameError, match="too large"):
        Playback(write(path, [(FrameKind.HEADER, b"[]," * 1_000_000), *frames_of(walk)[1:]]))


def test_every_kind_of_value_is_counted_once():
    numbers = [sign * 2**bits for bits in (0, 7, 8, 16, 32, 62) for sign in (1, -1)]
    lengths = (0, 1, 2, 4, 8, 16, 31, 32, 300, 70_000)
    texts = [each for n in lengths for each in ("x" * n, b"\x9f" * n, msgspec.msgpack.Ext(1, b"\x9f" * n))]
    flat = [None, True, 0.5, *numbers, *texts]
    lists, maps = [[0] * n for n in lengths], [dict.fromkeys(range(n)) for n in lengths]
    data = msgspec.msgpack.encode([*flat, *lists, *maps])
    count = 1 + len(flat) + 2 * len(lengths) + 3 * sum(lengths)
    assert (has_more_values(data, count - 1), has_more_values(data, count)) == (True, False)


def test_a_few_bytes_cannot_have_much_land_made(walk, path):
    far = [changes.Written((1000, 64, 0), 1, False), changes.Loaded((99, 0), 500)]
    batch = changes.Batch([changes.Record(far, {}, [], [], ticked=True)], [])
    with Sandbox.replay(write(path, [*frames_of(walk)[:3], (FrameKind.TICKS, pack(batch), 1)])) as box:
        assert not {(1000 >> 4, 0), (99, 0)} & box.world.blocks.chunks.keys()
    batch = changes.Batch([changes.Record([changes.Lit((0, 0), 0)] * 2, {}, [], [], True)], [bytes(4096)])
    with pytest.raises(GameError, match="has been used already"):
        Sandbox.replay(write(path, [*frames_of(walk)[:3], (FrameKind.TICKS, pack(batch), 1)]))


def test_no_text_from_a_recording_is_obeyed_by_the_terminal_or_by_python(sandbox, path, tmp_path):
    name = 'A"); 1 / 0  # \u2028\n"""\\'
    box = sandbox()
    box.add_player(at=(0.5, 200, 0.5), name=name)
    with box.record(path):
        box.step()
    (_, header, _), *rest = frames_of(path)
    header = msgspec.json.encode(msgspec.json.decode(header) | {"version": "\a\x1b]0;9"})
    write(path, [(FrameKind.HEADER, header), *rest])
    assert "version ??]0;9" in replay_command(path, "--to-test", tmp_path / "test_odd.py").output
    with pytest.warns(UserWarning, match="version"):
        runpy.run_path(str(tmp_path / "test_odd.py"))["test_odd"]()


def test_a_palette_of_many_unknown_blocks_is_not_searched_for_near_names(walk, path, monkeypatch):
    header, world, (_, start, _), *rest = frames_of(walk)
    keyframe = msgspec.msgpack.decode(start)
    keyframe["palette"] += ["gone:ruby", "gone:lamp[lit=yes]"]
    monkeypatch.setattr("components.errors.get_close_matches", None)
    with Sandbox.replay(write(path, [header, world, (FrameKind.START, pack(keyframe)), *rest])) as box:
        assert box.world.content.block("gone:lamp[lit=yes]").name == "gone:lamp"


def test_an_oversized_file_is_refused(walk, monkeypatch):
    monkeypatch.setattr(file, "MAX_FILE_BYTES", 1000)
    with pytest.raises(GameError, match="too large"):
        Playback(walk)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (changes.Written((0, 64, 0), 65_000, False), "out of bounds"),
        (changes.Written((0, 999, 0), 1, False), "Expected `int` < 256|Expected `int` <= 255"),
        (changes.Lit((0, 0), 0), "cannot have 1 layers"),
        (changes.WorldAssigned("rules", {"gravity": float("nan")}), "must be finite"),
        (changes.Emitted([[1, 0], [[23, "os:system", {}]]]), "class called os:system"),
        (changes.Assigned(ADA, "Body", {"width": 1e12}), "Body.width is over 64"),
        (changes.Emitted([[Tag.OBJECT, 0], [HUGE_REGION]]), "larger than any write"),
    ],
    ids=["block", "cell", "light", "rule", "class", "body", "region"],
)
def test_a_change_that_makes_no_sense_is_refused(walk, path, change, cause):
    batch = changes.Batch([changes.Record([change], {}, [], [], ticked=True)], [bytes(256)])
    write(path, [*frames_of(walk)[:3], (FrameKind.TICKS, pack(batch), 1)])
    with pytest.raises(GameError, match=f"is damaged.*({cause})"):
        Sandbox.replay(path)


def test_a_game_that_was_killed_leaves_all_that_it_had_written(walk, path):
    with closing(RecordingFile(walk)) as recording:
        last_second = [frame for frame in recording.frames if frame.ticks][-1]
    path.write_bytes(PROLOGUE.pack(MAGIC, 1, 0) + walk.read_bytes()[PROLOGUE.size : last_second.offset + 20])
    result = replay_command(path, "--check")
    assert result.exit_code == 0
    assert "did not finish writing it" in result.output
    assert "matches the recording up to tick 60" in result.output


def test_one_from_another_version_says_so_and_its_starting_world_still_opens(walk, path, tmp_path):
    (_, header, _), world, *_ = frames_of(walk)
    header = msgspec.json.encode(msgspec.json.decode(header) | {"version": "9.0", "news": []})
    write(path, [(FrameKind.HEADER, header), world, (FrameKind.START, b"who knows")], number=9)
    with pytest.raises(GameError, match=r"recorded with version 9\.0.*--to-world"):
        replay_command(path, "--check")
    assert replay_command(path, "--to-world", tmp_path / "start.world").exit_code == 0
    with Sandbox(world=tmp_path / "start.world") as box:
        assert tuple(box.position(box.player("Ada"))) == pytest.approx((0.5, 64, 0.5), abs=0.01)
        assert (box.blocks[0, 63, -12], box.blocks[2, 64, 2]) == ("stone", "air")
    with pytest.raises(GameError, match="already exists"):
        replay_command(path, "--to-world", tmp_path / "start.world")


def test_one_with_a_missing_mod_says_so_and_its_world_keeps_what_the_mod_left(path, tmp_path):
    mod = write_mod(tmp_path, "tally", TALLY)
    with Sandbox(mods=[mod]) as box:
        box.add_player()
        box.blocks[3, 64, 3] = "chest"
        box.blocks.data(3, 64, 3).values["owner"] = "Ada"
        box.drop("apple", 2, at=(3.5, 80, 3.5))
        box.step(2)
        box.record(path)
    result = run_game("replay", path, "--check")
    assert (result.returncode, result.stderr) == (1, "")
    assert "the mod tally, which is not loaded" in result.stdout
    assert "the Badge of entity 1" in result.stdout
    replay_command(path, "--to-world", tmp_path / "start.world")
    with Sandbox(world=tmp_path / "start.world", mods=[mod]) as box:
        assert box.simulation.registry.storage["tally"].data == {"visits": [1]}
        assert box.blocks.data(3, 64, 3).values == {"owner": "Ada"}
        assert len(box.world.nearby((3.5, 80, 3.5), 1)) == 1


def test_to_test_writes_a_short_test_that_passes_from_any_folder(walk, tmp_path, monkeypatch):
    out = tmp_path / "tests" / "test_stuck.py"
    assert replay_command(walk, "--to-test", out, "--until", "1.5").exit_code == 0
    assert "Sandbox.replay(RECORDING, until=1.5, mods=MODS)" in out.read_text()
    assert len(out.read_text().splitlines()) < 20
    moved = Path(out.parent.rename(tmp_path / "elsewhere"), out.name)
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(moved))["test_stuck"]()
    with pytest.raises(GameError, match="already exists"):
        replay_command(walk, "--to-test", moved)
