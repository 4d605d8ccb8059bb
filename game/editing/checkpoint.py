"""The blocks as they were at one moment."""

from weakref import WeakSet

import numpy as np

from components import GameError
from components.events.builtin import ColumnEdited
from components.voxels.grid import SIZE, ColumnKey
from components.voxels.sections import Section
from game.editing.editor import Editor, Work
from systems import World

MAX_EXTRA_COLUMNS = 4096


class Checkpoint:
    """Covers the columns that were loaded then, and those that the editor has written to since.

    Sections are copied on write, so keeping them costs nothing until they change.
    """

    def __init__(self, world: World, editor: Editor) -> None:
        self._world, self._editor = world, editor
        self._columns: dict[ColumnKey, tuple[Section, ...]] = {
            key: chunk.blocks.snapshot() for key, chunk in world.blocks.chunks.items()
        }
        self._room = len(self._columns) + MAX_EXTRA_COLUMNS
        self._edits, self._edited = world.events.reader(ColumnEdited), set[ColumnKey]()
        editor.before_writing = self._cover

    def follow(self) -> None:
        """Note which columns have changed. Call it often, so that the events do not pile up."""
        self._edited.update(edit.key for edit in self._edits if edit.key in self._columns)

    def restore(self) -> Work[None]:
        if len(self._columns) >= self._room:
            raise GameError(
                f"The checkpoint is lost: more than {MAX_EXTRA_COLUMNS:,} new columns have changed."
            )
        self._world.blocks.flush()
        self.follow()
        change = self._editor.history.begin("a checkpoint's restoring")
        for x, z in sorted(self._edited):
            ids = np.concatenate(self._columns[x, z]).transpose(2, 0, 1)
            yield from self._editor.write(change, (x * SIZE, 0, z * SIZE), ids.astype(np.int32))

    def _cover(self, key: ColumnKey) -> None:
        if key not in self._columns and len(self._columns) < self._room:
            self._columns[key] = self._world.blocks.chunks[key].blocks.snapshot()


class OwnCheckpoint:
    """A guest's, which takes back only that guest's changes."""

    def __init__(self, editor: Editor) -> None:
        self._editor, self._earlier = editor, WeakSet(editor.history.done)
        editor.history.seal()

    def restore(self) -> Work[None]:
        history = self._editor.history
        while any(change.before and change not in self._earlier for change in history.done):
            yield from self._editor.undo()
