"""`Playback`: running a recording in a simulation of its own, seeking in it, and checking it as it goes.

It has no file of a world and no threads, so it changes nothing on the disk and runs the same on any machine.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack, closing
from functools import cache
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import esper
import numpy as np

from components import Body, GameError, Phrase, Player
from components.players.player import Guest, LocalControl
from components.rules import TICKS_PER_SECOND
from components.voxels.blocks import ColumnSource
from game.engine.columns import UnsavedColumns
from game.engine.mod_loading import ModLoader
from game.engine.simulation import Simulation
from game.modding.discovery import ModChoice, ModSource, find_mods
from game.replays.applying import BAD_DATA, Applier, BadChange
from game.replays.arrangement import EXTERNAL_PLACES, place_name, ticking_entries
from game.replays.changes import Arranged, Batch, Change, Mark, Record
from game.replays.checksums import (
    Digests,
    checksum_differences,
    checksum_of,
    digest_differences,
    digests_of,
)
from game.replays.file import FORMAT, Frame, FrameKind, RecordingError, RecordingFile
from game.replays.keyframes import Crash, Keyframe
from game.replays.privacy import take_to_share
from game.replays.provenance import differences, printable
from game.scheduling.order import ScheduleEntry
from game.scheduling.switches import switch_system
from game.snapshots import Snapshot, SnapshotError, ValueCodec, from_data, restore, take
from game.snapshots.column_decoding import ids_of
from game.worldgen.generator import Generator
from systems import Phase, System

CHECKPOINT_TICKS = 600
MAX_CHECKPOINTS = 24
"""With more, every second one is dropped, and they are taken half as often."""
MAX_MARKS = 10_000
MAX_NETWORK_SYSTEMS = 32
_KEYFRAMES = (FrameKind.START, FrameKind.KEYFRAME)


class Divergence(NamedTuple):
    """Where a replay first differs from its recording."""

    tick: int
    parts: list[str]
    since: int
    """The last tick on which those parts were known to agree."""


class _Checkpoint(NamedTuple):
    """A snapshot that was taken while playing, so that going back is quick."""

    tick: int
    next_frame: int
    snapshot: Snapshot
    arrangement: Arranged
    block_ids: np.ndarray


class _Turns:
    """The changes that the external systems made on the tick that is being played."""

    def __init__(self, applier: Applier) -> None:
        self.applier = applier
        self.changes: dict[str, list[Change]] = {}


class _StandIn(System):
    """Takes an external system's turn, and makes the changes that it made."""

    name: str

    def __init__(self, turns: _Turns) -> None:
        self.turns = turns

    def process(self, dt: float) -> None:
        if changes := self.turns.changes.get(self.name):
            self.turns.applier.apply(changes)


@cache
def _stand_in_for(name: str) -> type[System]:
    return type(f"Recorded{name}", (_StandIn,), {"name": name, "__doc__": f"Plays back what {name} did."})


class Playback:
    """A recording, open at its start. Its methods raise `RecordingError` if the file is damaged.

    Only the mods that it was recorded with are taken from those installed, and any that are given.
    With `thorough` it compares the recording's digests too, and not only each tick's checksum.
    """

    def __init__(
        self,
        path: str | PathLike[str],
        mods: ModChoice | Iterable[ModSource] = (),
        *,
        thorough: bool = False,
        seekable: bool = True,
    ) -> None:
        self.path = Path(path)
        self.tick = 0
        """How many ticks have been played, from 0 to `length`."""
        self.divergence: Divergence | None = None
        self.error: BaseException | None = None
        """What the simulation has raised. It goes no further until it is rewound."""
        self.checksums_compared = self.digests_compared = 0
        self._thorough = thorough
        self._checkpoint_ticks = CHECKPOINT_TICKS if seekable else None
        self._checkpoints: list[_Checkpoint] = []
        self._records: deque[Record] = deque()
        self._arrays: dict[int, bytes] = {}
        self._next_frame = 0
        self._checksums_agreed_at = self._digests_agreed_at = 0
        if not isinstance(mods, ModChoice):
            mods = ModChoice(list(mods), only_given=True, lenient=False)
        with ExitStack() as cleanup:
            self._file = file = cleanup.enter_context(closing(RecordingFile(self.path)))
            file.verify()
            self.provenance = file.provenance
            self.length, self.seed = file.length, file.provenance.seed
            self._load_mods(mods)
            self.differences = list(differences(self.provenance, self.mods))
            """A sentence for each way in which this version and these mods are not the recording's."""
            self.notes = list(self.differences)
            """A sentence for each thing that a viewer should know, such as that a mod is missing."""
            if file.format != FORMAT:
                raise self._cannot_play(Phrase("its format is {number}", number=file.format))
            self._read_index()
            self._make_simulation()
            cleanup.callback(self.simulation.close)
            self._go_to_keyframe(2)
            self._finish_if_at_end()
            self._cleanup = cleanup.pop_all()

    @property
    def players(self) -> dict[str, int]:
        """The players who are in the world now, by name. Of two with one name, it has the older."""
        with self.simulation.active():
            return {player.name: entity for entity, player in sorted(esper.get_component(Player))[::-1]}

    @property
    def diverged_at(self) -> int | None:
        return self.divergence and self.divergence.tick

    @property
    def lost(self) -> list[str]:
        """Why some of the changes that have been reached could not be recorded, or made again."""
        return list(self._applier.lost)

    def tick_at(self, seconds: float | None) -> int:
        """The tick at some time from the start. It is the last one for None, or for a time past the end."""
        if seconds is None:
            return self.length
        if not seconds >= 0:
            raise ValueError(f"a time in a recording is in seconds from its start, and cannot be {seconds}")
        return round(min(seconds * TICKS_PER_SECOND, self.length))

    def step(self) -> None:
        """Play one tick, unless that was the last or the simulation has raised."""
        if self.tick >= self.length or self.error:
            return
        with self.simulation.active():
            while (record := self._next_record()) and not self.error:
                self._play(record)
                if record.ticked:
                    break
        self._finish_if_at_end()

    def rewind_before(self, tick: int) -> None:
        """Go to the nearest moment at or before a tick that needs no playing, unless this one is nearer."""
        tick = min(max(tick, 0), self.length)
        frames = self._file.frames
        # A tick is played before the start that follows it, so only the first start counts as on its tick.
        index = max(
            each
            for each in self._keyframes
            if each == 2 or frames[each].tick + (frames[each].kind == FrameKind.START) <= tick
        )
        earlier = self._checkpoints[: bisect_right(self._checkpoints, tick, key=lambda each: each.tick)]
        nearest = max(frames[index].tick, earlier[-1].tick if earlier else 0)
        if nearest <= self.tick <= tick and not (self.error and self.tick < nearest):
            return
        if earlier and earlier[-1].tick >= frames[index].tick:
            self._go_to_checkpoint(earlier[-1])
        else:
            self._go_to_keyframe(index)
        self._finish_if_at_end()

    def seek(self, tick: int) -> None:
        self.rewind_before(tick)
        self.play_until(tick)

    def play_until(self, tick: int) -> None:
        """Play every tick from here up to one, with no skipping."""
        while self.tick < min(tick, self.length) and not self.error:
            self.step()

    def release(self) -> Simulation:
        """Stop playing, and hand over the simulation with its real systems. The caller must close it."""
        simulation = self.simulation
        self._cleanup.pop_all()
        self._file.close()
        self._applier.reset()
        simulation.services[ColumnSource] = self._applier.unrecorded
        simulation.first_and_last_systems = [], []
        with simulation.active():
            left_out = self._arrangement.left_out
            simulation.start(
                [each for each in ticking_entries(simulation) if place_name(each) not in left_out]
            )
            for player, _ in esper.get_component(LocalControl):
                esper.remove_component(player, LocalControl)  # Or no keys would overwrite their `Intent`.
            for _, (_, body) in esper.get_components(Guest, Body):
                body.paused = False  # It was waiting for its guest's next step.
        return simulation

    def close(self) -> None:
        self._cleanup.close()

    # Opening

    def _load_mods(self, choice: ModChoice) -> None:
        wanted = {mod.name for mod in self.provenance.mods} | find_mods(choice.given).keys()
        switches = {name: name in wanted for name in find_mods(choice.sources())}
        loader = ModLoader(choice.sources, choice.lenient, switches)
        self.registry = loader.registry
        self.mods = [loader.found[name] for name in loader.loaded]

    def _read_index(self) -> None:
        file = self._file
        if len(file.frames) < 3 or file.frames[2].kind != FrameKind.START or file.frames[2].tick:
            raise file.damaged(Phrase("it ends before its starting world"))
        self._keyframes = [index for index, frame in enumerate(file.frames) if frame.kind in _KEYFRAMES]
        self.marks: list[Mark] = []
        self.crash: Crash | None = None
        """How the recording ended, if it was by an error."""
        for frame in file.frames:
            if frame.kind == FrameKind.MARKS and len(self.marks) < MAX_MARKS:
                marks = file.decode(frame, list[Mark])
                self.marks += [mark._replace(tick=frame.tick + mark.tick) for mark in marks]
        if (last := file.frames[-1]).kind == FrameKind.CRASH:
            crash = file.decode(last, Crash)
            self.crash = Crash(printable(crash.error), crash.in_tick)
            self.notes.append(Phrase("It ends in a crash."))
        if not file.is_finished:
            self.notes.append(Phrase("The game did not finish writing it, so its last moments are missing."))

    def _make_simulation(self) -> None:
        registry, provenance = self.registry, self.provenance
        self.generator: Generator | None = None
        mod = provenance.generator.rpartition(":")[0]
        if provenance.generator in registry.generators:
            self.generator = registry.generator(provenance.generator, self.seed)
            if meet_old_land := getattr(self.generator, "meet_old_land", None):
                try:
                    meet_old_land(provenance.generator_settings, [])
                except BAD_DATA as error:
                    raise self._file.damaged(str(error)) from None
        generator = self.generator or registry.generator("empty", self.seed)
        self._applier = Applier(UnsavedColumns(generator), is_lenient=bool(self.differences))
        self._turns = _Turns(self._applier)
        self.simulation = self._applier.simulation = Simulation(registry, self._applier, self.seed, threads=0)
        self.simulation.services[_Turns] = self._turns
        registry.connect(self.simulation.world.land, generator, self.seed, mod)

    # Moving about

    def _go_to_keyframe(self, index: int) -> None:
        frame = self._file.frames[index]
        self._restore_keyframe(frame)
        self._arrive(frame.tick, index + 1)
        self._add_checkpoint()

    def _go_to_checkpoint(self, checkpoint: _Checkpoint) -> None:
        with self.simulation.active():
            self._arrange(checkpoint.arrangement)
        restore(self.simulation, checkpoint.snapshot)
        self._applier.block_ids = checkpoint.block_ids
        self._arrive(checkpoint.tick, checkpoint.next_frame)

    def _arrive(self, tick: int, next_frame: int) -> None:
        self.tick = self._checksums_agreed_at = self._digests_agreed_at = tick
        self._next_frame = next_frame
        self._records.clear()
        self._applier.reset()
        self.error = None

    def _restore_keyframe(self, frame: Frame) -> None:
        simulation = self.simulation
        keyframe: Keyframe = self._file.decode(frame, Keyframe)
        simulation.services[ColumnSource] = self._applier if keyframe.has_file else self._applier.unrecorded
        try:
            self._applier.block_ids = ids_of(keyframe.palette, simulation.world.content)
            with simulation.active():
                self._arrange(keyframe.arrangement)
            restore(simulation, self._snapshot_of(keyframe))
        except BAD_DATA as error:
            raise self._refusal(error) from error

    def _snapshot_of(self, keyframe: Keyframe) -> Snapshot:
        """From another version or other mods, as much of the state as this game has classes for."""
        try:
            return from_data(keyframe.state, self.simulation)
        except SnapshotError:
            if not self.differences:
                raise
        return from_data(keyframe.state, self.simulation, world_only=True)

    def _add_checkpoint(self) -> None:
        """Call it only between two frames of the file."""
        if not self._checkpoint_ticks:
            return
        checkpoints = self._checkpoints
        index = bisect_right(checkpoints, self.tick, key=lambda each: each.tick)
        if index and self.tick - checkpoints[index - 1].tick < self._checkpoint_ticks:
            return
        try:
            snapshot, block_ids = take(self.simulation), self._applier.block_ids
        except SnapshotError:  # A mod holds something that is not data. Going back is then only slower.
            return
        checkpoints.insert(
            index, _Checkpoint(self.tick, self._next_frame, snapshot, self._arrangement, block_ids)
        )
        if len(checkpoints) > MAX_CHECKPOINTS:
            del checkpoints[1::2]
            self._checkpoint_ticks *= 2

    def _arrange(self, arrangement: Arranged) -> None:
        """Run the systems that the recording did, with a stand-in for each that is external."""
        if len(arrangement.first) + len(arrangement.last) > MAX_NETWORK_SYSTEMS:
            raise self._file.damaged(Phrase("it claims more systems than a server has"))
        simulation, schedule = self.simulation, self.simulation.schedule
        self._arrangement = arrangement

        def stand_in(name: str, phase: Phase) -> ScheduleEntry:
            return ScheduleEntry(_stand_in_for(name), _stand_in_for(name), phase)

        entries = {name: stand_in(name, Phase.INPUT) for name in arrangement.first}
        for entry in ticking_entries(simulation):
            if (name := place_name(entry)) not in arrangement.left_out:
                entries[name] = stand_in(name, entry.phase) if entry.place in EXTERNAL_PLACES else entry
        entries |= {name: stand_in(name, Phase.WORLD) for name in arrangement.last}
        simulation.start(list(entries.values()))
        self._applier.codec = ValueCodec(simulation)
        for name, entry in entries.items():
            if (is_off := name in arrangement.switched_off) != (entry.place in schedule.switched_off):
                switch_system(schedule, entry.place, on=not is_off)

    # Playing

    def _next_record(self) -> Record | None:
        """The next record, after whatever the frames before it ask for. None at the end."""
        frames = self._file.frames
        while not self._records and self._next_frame < len(frames):
            frame = frames[self._next_frame]
            self._next_frame += 1
            if frame.kind == FrameKind.TICKS:
                batch: Batch = self._file.decode(frame, Batch)
                if sum(record.ticked for record in batch.records) != frame.ticks:
                    raise self._file.damaged(Phrase("a part of it is not of the length that it says"))
                self._records, self._arrays = deque(batch.records), dict(enumerate(batch.arrays))
            elif frame.kind == FrameKind.START:
                self._restore_keyframe(frame)
                self._digests_agreed_at = self.tick
            elif frame.kind == FrameKind.DIGEST and self._thorough:
                self._compare_digests(self._file.decode(frame, Digests))
            elif frame.ticks:
                raise self._file.damaged(Phrase("a part of it is not of the length that it says"))
        return self._records.popleft() if self._records else None

    def _play(self, record: Record) -> None:
        self._applier.begin(record, self._arrays)
        self._turns.changes = record.during
        self.tick += record.ticked
        try:
            self._applier.apply(record.before)
            if arrangements := [each for each in record.before if isinstance(each, Arranged)]:
                self._arrange(arrangements[-1])
            blocks_version = self.simulation.world.blocks.version
            if record.ticked:
                self.simulation.schedule.tick()
            played = record.checksum and checksum_of(self.simulation.world, blocks_version)
        except BadChange as error:
            raise self._refusal(error) from error
        except RecordingError:
            raise
        except (Exception, SystemExit) as error:
            self.error = error
            return
        if record.checksum is None or played is None:
            return
        if played != record.checksum:
            self._diverge(checksum_differences(record.checksum, played), self._checksums_agreed_at)
        else:
            self._checksums_agreed_at = self.tick
        self.checksums_compared += 1
        if not self._records:
            self._add_checkpoint()

    def _finish_if_at_end(self) -> None:
        """Make the changes that came after the last tick."""
        if self.tick == self.length:
            with self.simulation.active():
                while not self.error and (record := self._next_record()):
                    self._play(record)

    def _compare_digests(self, recorded: Digests) -> None:
        self.digests_compared += 1
        try:
            played = digests_of(take_to_share(self.simulation))
        except BAD_DATA as error:
            raise self._refusal(error) from error
        if parts := digest_differences(recorded, played):
            self._diverge(list(map(printable, parts)), self._digests_agreed_at)
        else:
            self._digests_agreed_at = self.tick

    def _diverge(self, parts: list[str], since: int) -> None:
        if self.divergence is None or self.tick < self.divergence.tick:
            self.divergence = Divergence(self.tick, parts, since)

    def _refusal(self, error: Exception) -> GameError:
        """What cannot be decoded is damage, unless the recording was made by a game that is not this one."""
        if isinstance(error, RecordingError):
            return error
        cause = printable(str(error))
        return self._cannot_play(cause) if self.differences else self._file.damaged(cause)

    def _cannot_play(self, cause: str) -> RecordingError:
        return RecordingError(
            Phrase(
                "The recording {path} cannot be played: {cause}. {notes} "
                "To open its starting world, add --to-world NAME to the replay command.",
                path=self.path,
                cause=cause,
                notes=" ".join(self.notes),
            )
        )
