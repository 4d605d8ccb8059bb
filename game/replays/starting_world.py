"""The ordinary world file that a recording carries, which any later version can open with any mods.

It has the columns and entities that were loaded at the start. It has no world id, and of each guest who
was there it has only the name, so whoever first joins with that name plays them.
"""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from pyglm import glm

from components import Chunk, Clock, Phrase, Player, Position, Rules, Weather
from components.entities.identity import Identity
from components.players.player import Guest
from components.voxels.grid import ColumnKey, column_at
from game.modding.registry import ModRegistry
from game.replays.file import RecordingError, RecordingFile
from game.saves.entity_codec import UnknownComponents
from game.snapshots.columns import ColumnState
from game.snapshots.layouts import Form, layout_of
from game.snapshots.roots import STORAGE, WORLD
from game.snapshots.snapshot import Snapshot
from game.world_file import tables
from game.world_file.column_codec import encode_column, stored_without_cells
from game.world_file.component_fields import saved_fields
from game.world_file.file import WorldFile
from game.world_file.packing import PACK_ERRORS, pack
from game.world_file.records import (
    BLOCK_NAMES,
    RANDOM,
    Changes,
    EntityRow,
    GuestRecord,
    Header,
    name_key,
)


def pack_world(snapshot: Snapshot, registry: ModRegistry, original: Header, mods: Iterable[str]) -> bytes:
    """The bytes of a world file that holds a snapshot's world. Safe on any thread."""
    changes = _Saver(snapshot, registry, original, mods).changes
    # On Windows, a virus scanner may still have the file open when the folder is removed.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder) / "start.world"
        WorldFile.create(path, changes.header)
        with closing(WorldFile(path)) as file:
            file.write(changes)
        return path.read_bytes()


def extract_world(recording: Path, path: Path) -> None:
    """Write a recording's starting world to a new file. Raises `GameError`."""
    if path.exists():
        raise RecordingError(
            Phrase("{path} already exists. Choose another name, or delete it first.", path=path)
        )
    with closing(RecordingFile(recording)) as file:
        data = file.read(file.frames[1])
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as world:
            world.write(data)
    except OSError as error:
        raise RecordingError(
            Phrase("{path} cannot be written: {cause}.", path=path, cause=error.strerror)
        ) from None


class _Saver:
    """Makes the rows that a save would have, from a snapshot and not from a running world."""

    def __init__(self, snapshot: Snapshot, registry: ModRegistry, original: Header, mods: Iterable[str]):
        self._snapshot = snapshot
        self._names = {kind: name for name, kind in registry.saved_components.items()}
        world = snapshot.mementos.fields_of(snapshot.roots.state[WORLD])
        header = Header(
            seed=original.seed,
            mode=original.mode,
            generator=original.generator,
            generator_version=original.generator_version,
            generator_settings=original.generator_settings,
            spawn_point=tuple(self._plain(world["spawn_point"])),
            clock=Clock(**self._plain(world["clock"])),
            rules=Rules(**self._plain(world["rules"])),
            weather=Weather(**self._plain(world["weather"])),
            mods=dict.fromkeys(mods, True),
            mod_settings=snapshot.settings,
            last_id=world["last_id"],
        )
        self.changes = Changes(header)
        self._add_columns()
        for entity, components in snapshot.entities.items():
            if entity not in snapshot.deleted:
                self._add_entity(components)
        self._add_row(tables.STATE, RANDOM, self._plain(world["random"]))
        for mod, storage in registry.storage.items():
            data = self._plain(snapshot.roots.state[STORAGE + mod])
            self._add_row(tables.STORAGE, mod, {"version": storage.version, "data": data})

    def _add_columns(self) -> None:
        names: set[str] = set()
        for key, chunk in self._snapshot.columns.items():
            state: ColumnState = self._snapshot.mementos.fields_of(chunk)
            copy = Chunk(key, updates=state.updates, ticked_at=state.ticked_at, signals=state.signals)
            copy.written_boxes = list(state.written_boxes)
            copy.blocks.stack[:] = state.blocks
            for cell, data in state.data.items():
                if packed := self._pack((cell, self._plain(data))):
                    copy.recorded_data[cell] = packed
            sections, rest = state.blocks[: copy.blocks.top()], stored_without_cells(copy)
            self.changes.columns[key], palette = encode_column(sections, rest, self._snapshot.content)
            names.update(palette)
        self._add_row(tables.STATE, BLOCK_NAMES, sorted(names))

    def _add_entity(self, components: dict[type, Any]) -> None:
        saved: dict[str, Any] = {}
        if unknown := components.get(UnknownComponents):
            saved |= self._plain(unknown)["packed"]
        for kind in components.keys() & self._names.keys():
            fields = self._plain(components[kind])
            if packed := self._pack({name: fields[name] for name in saved_fields(kind) if name in fields}):
                saved[self._names[kind]] = packed
        if not saved.keys() - {self._names[Position]}:
            return
        header = self.changes.header
        if Identity not in components:
            header.last_id += 1
        stable_id = components[Identity].id if Identity in components else header.last_id
        row = EntityRow(stable_id, self._column_of(components), pack(dict(sorted(saved.items()))))
        self.changes.entities[stable_id] = row
        if Guest in components:
            name = self._plain(components[Player])["name"]
            self._add_row(tables.GUESTS, name_key(name), GuestRecord(name=name, player=stable_id))

    def _column_of(self, components: dict[type, Any]) -> ColumnKey | None:
        if Player in components or Position not in components:
            return None
        try:
            return column_at(glm.dvec3(*self._plain(components[Position])["value"]))
        except (ValueError, OverflowError):  # It is not finite.
            return None

    def _add_row(self, table: tables.Table, name: str, value: object) -> None:
        if packed := self._pack(value):
            self.changes.named_rows[table, name] = bytes(packed)

    def _pack(self, value: object) -> msgspec.Raw | None:
        """None for what a save would leave out too."""
        try:
            return msgspec.Raw(pack(value))
        except PACK_ERRORS:
            return None

    def _plain(self, value: Any) -> Any:
        """A value as it was when the snapshot was taken, with each object in it as a dict of its fields."""
        kind: type = type(value)
        layout = layout_of(kind)
        if layout is None or layout.form in (Form.CONSTANT, Form.OUTSIDE, Form.ARRAY):
            return value
        contents = self._snapshot.mementos.contents_of(value, layout)
        if isinstance(contents, dict):
            return {key: self._plain(each) for key, each in contents.items()}
        if layout.form is Form.CUSTOM:
            return self._plain(contents)
        return tuple(map(self._plain, contents))
