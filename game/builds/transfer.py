"""From a file to block ids, and back. Nothing here touches the world, so it can run on a worker."""

import struct
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from components import Content, GameError
from components.chunk import AIR
from components.content.states import NO_YES, BlockState
from components.errors import ContentError
from components.voxels.blocks import KEEP
from components.voxels.grid import HEADINGS
from game.builds.build import Build
from game.builds.litematic import read_litematic
from game.builds.nbt import read_nbt
from game.builds.schematic import read_schematic
from game.builds.sponge import read_sponge, write_sponge
from game.builds.translation import COLOR, Translation, bare_name, rules
from game.builds.vox import MAGIC, read_vox
from game.editing.editor import Ids
from systems.blocks.connections import joins

MAX_FILE = 96 << 20
MAX_PALETTE = 1 << 16
_DAMAGE = (
    ValueError,
    KeyError,
    IndexError,
    TypeError,
    AttributeError,
    OverflowError,
    RuntimeError,
    OSError,
    struct.error,
    zlib.error,
)
"""What a file that is not what it should be makes its reader raise."""


@dataclass(slots=True, frozen=True)
class Imported:
    """A build in our blocks."""

    ids: Ids
    blocks: int
    """How many are not air."""
    substitutions: Counter[tuple[str, str]]
    """How many of each block that we lack became each of ours."""

    def summary(self, name: str) -> list[str]:
        lines = [
            "Imported {}: {:,} x {:,} x {:,}, with {:,} blocks.".format(name, *self.ids.shape, self.blocks)
        ]
        return lines + [
            f"{count:,} {theirs} became {ours}" for (theirs, ours), count in self.substitutions.most_common()
        ]


def load(path: Path, content: Content) -> Imported:
    """What kind of file it is goes by what is in it, and not by its name."""
    try:
        if not path.is_file():
            raise GameError("there is no such file.")
        if path.stat().st_size > MAX_FILE:
            raise GameError(f"it is larger than the limit of {MAX_FILE >> 20} MB.")
        return _translated(_read(path.read_bytes()), content)
    except (GameError, OSError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        raise GameError(f"{path} cannot be imported: {cause}") from None


def save(path: Path, ids: Ids, content: Content) -> None:
    """Write a .schem. It never replaces a file."""
    translation, used = Translation(content), np.flatnonzero(np.bincount(ids.ravel()))
    states = [content.states[number] for number in used]
    palette = [translation.to_theirs(state) for state in states]
    exact = all(
        translation.to_ours(theirs)[0].key == state.key for theirs, state in zip(palette, states, strict=True)
    )
    numbering = np.zeros(len(content.states), np.int32)
    numbering[used] = np.arange(len(used))
    data = write_sponge(Build(numbering[ids], [*palette], None if exact else [state.key for state in states]))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
    except OSError as error:
        if not isinstance(error, FileExistsError):
            with suppress(OSError):
                path.unlink()
        raise GameError(f"{path} cannot be written: {error.strerror}.") from None


def _read(data: bytes) -> Build:
    if not data:
        raise GameError("it is empty.")
    try:
        if data.startswith(MAGIC):
            return read_vox(data)
        root = read_nbt(data)
        root = root.get("Schematic", root)
        if "Regions" in root:
            return read_litematic(root)
        if "Version" in root and "Width" in root:
            return read_sponge(root)
        if "Blocks" in root and "Width" in root:
            return read_schematic(root)
    except EOFError:
        raise GameError("it is cut short.") from None
    except _DAMAGE as error:
        raise GameError(f"it is damaged: {_fault(error)}.") from None
    raise GameError("it holds NBT, but not a .schem, .litematic or .schematic build.")


def _fault(error: Exception) -> str:
    """The readers' own complaints are plain `ValueError`s. Python's would mean nothing to a builder."""
    if isinstance(error, KeyError) and isinstance(error.args[0], str):
        return f"it has no {error} tag"
    return str(error) if type(error) is ValueError else "part of it makes no sense"


def _translated(build: Build, content: Content) -> Imported:
    counts = np.bincount(build.cells.ravel(order="K"), minlength=len(build.palette))
    if np.count_nonzero(counts) > MAX_PALETTE:
        raise GameError(f"it has more kinds of block than the limit of {MAX_PALETTE:,}.")
    translation, substitutions = Translation(content), Counter[tuple[str, str]]()
    ids, unjoined = np.full(len(counts), KEEP, np.int32), np.zeros(len(counts), bool)
    for number in np.flatnonzero(counts):
        if (theirs := build.palette[number]) is None or (name := bare_name(theirs)) in rules()["gaps"]:
            continue
        state, same = translation.to_ours(theirs)
        unjoined[number] = bool(state.shape.arms) and "north=" not in theirs
        if build.originals and number < len(build.originals):
            name, same, unjoined[number] = bare_name(build.originals[number]), False, False
            with suppress(ContentError):  # Its mod is not here.
                state, same = content.block(build.originals[number]), True
        ids[number] = state.id
        if not same:
            substitutions["coloured voxels" if COLOR.match(name) else name, state.name] += int(counts[number])
    placed = ids[build.cells]
    for block in np.unique(ids[unjoined]):
        _join(placed, (unjoined & (ids == block))[build.cells], content.states[block], content)
    return Imported(placed, int(counts[(ids != KEEP) & (ids != AIR)].sum()), substitutions)


def _join(ids: Ids, where: NDArray[np.bool_], state: BlockState, content: Content) -> None:
    """Give fences and panes their arms, which old files do not store."""
    joined = np.array([joins(state, other) for other in content.states])
    beside, (width, _, depth) = np.pad(joined[np.maximum(ids, AIR)], ((1, 1), (0, 0), (1, 1))), ids.shape
    variants = np.empty((2, 2, 2, 2), np.int32)
    for arms in np.ndindex(variants.shape):
        sides = {side: NO_YES[arm] for side, arm in zip(HEADINGS, arms, strict=True)}
        variants[arms] = content.block(state.but(**sides)).id
    found = (beside[1 + x :, :, 1 + z :][:width, :, :depth][where] for x, _, z in HEADINGS.values())
    ids[where] = variants[tuple(side.view(np.uint8) for side in found)]
