"""Sponge .schem: versions 1 to 3 are read, and version 2, which more tools open, is written."""

import gzip
import io
from typing import Any

import numpy as np
import pynbt
from numpy.typing import NDArray

from components import GameError
from game.builds.build import Build, checked_size, from_layers

DATA_VERSION = 3700
"""The release whose block names are written: 1.20.4."""
OWN = "Blockwright"
LONGEST_VARINT, MAX_SIDE = 3, 0xFFFF


def read_sponge(root: Any) -> Build:
    if (version := root["Version"].value) not in (1, 2, 3):
        raise GameError(f"it is a .schem of version {version}, and the newest that can be read is 3.")
    size = checked_size(*(root[side].value & MAX_SIDE for side in ("Width", "Height", "Length")))
    blocks = root.get("Blocks", root)
    names = {tag.value: name for name, tag in blocks["Palette"].items()}
    numbers = decode_varints((blocks.get("Data") or blocks["BlockData"]).value)
    cells = from_layers(numbers, size)
    palette: list[str | None] = [names.get(number) for number in range(int(numbers.max()) + 1)]
    if any(palette[number] is None for number in np.flatnonzero(np.bincount(numbers))):
        raise ValueError("a block is not in its palette")
    own = root.get("Metadata", {}).get(OWN)
    return (own and _with_originals(own, numbers, palette, size)) or Build(cells, palette)


def _with_originals(
    own: Any, numbers: NDArray[np.int32], palette: list[str | None], size: tuple[int, int, int]
) -> Build | None:
    """The game's own names, unless another tool has since changed the blocks and kept this note."""
    cells, exported = decode_varints(own["Data"].value), [str(tag.value) for tag in own["ExportedAs"]]
    number_of = {name: number for number, name in enumerate(palette)}
    if not np.array_equal(np.array([number_of.get(name, -1) for name in exported])[cells], numbers):
        return None
    return Build(from_layers(cells, size), [*exported], [str(tag.value) for tag in own["Palette"]])


def write_sponge(build: Build) -> bytes:
    if max(build.cells.shape) >= 1 << 15:
        raise GameError(f"A .schem can be at most {(1 << 15) - 1:,} blocks long.")
    numbers = {name: number for number, name in enumerate(dict.fromkeys(build.palette))}
    exported = np.array([numbers[name] for name in build.palette], np.int32)
    cells = build.cells.transpose(1, 2, 0).ravel()
    tags = {
        side: pynbt.TAG_Short(length)
        for side, length in zip(("Width", "Height", "Length"), build.cells.shape, strict=True)
    }
    tags |= {
        "Version": pynbt.TAG_Int(2),
        "DataVersion": pynbt.TAG_Int(DATA_VERSION),
        "Offset": pynbt.TAG_Int_Array([0, 0, 0]),
        "PaletteMax": pynbt.TAG_Int(len(numbers)),
        "Palette": pynbt.TAG_Compound({name: pynbt.TAG_Int(number) for name, number in numbers.items()}),
        "BlockData": pynbt.TAG_Byte_Array(encode_varints(exported[cells])),
        "BlockEntities": pynbt.TAG_List(pynbt.TAG_Compound),
    }
    if build.originals:
        own = {
            "Palette": pynbt.TAG_List(pynbt.TAG_String, build.originals),
            "ExportedAs": pynbt.TAG_List(pynbt.TAG_String, build.palette),
            "Data": pynbt.TAG_Byte_Array(encode_varints(cells)),
        }
        tags["Metadata"] = pynbt.TAG_Compound({OWN: pynbt.TAG_Compound(own)})
    pynbt.NBTFile(name="Schematic", value=tags).save(stream := io.BytesIO())
    return gzip.compress(stream.getvalue(), 6, mtime=0)


def decode_varints(data: bytes) -> NDArray[np.int32]:
    """Seven bits a byte, the lowest first. The top bit says that more follow."""
    raw = np.frombuffer(data, np.uint8)
    last = raw < 128
    if not last[-1]:
        raise EOFError
    values = raw[last].astype(np.int32)
    # Back from each number's last byte, for as long as the bytes before it are its own.
    going_on = np.ones(len(values), bool)
    for back in range(1, LONGEST_VARINT + 1):
        earlier = np.roll(raw, back)[last]
        going_on &= earlier >= 128
        values[going_on] = values[going_on] << 7 | earlier[going_on] & 127
    if going_on.any():
        raise ValueError("a block's number is too long")
    return values


def encode_varints(values: NDArray[np.integer]) -> bytes:
    shifts = range(0, max(int(values.max()).bit_length(), 1), 7)
    parts = np.stack(
        [(values >> shift & 127 | (values >> shift > 127) << 7).astype(np.uint8) for shift in shifts], axis=1
    )
    needed = np.stack([(values >> shift > 0) | (shift == 0) for shift in shifts], axis=1)
    return parts[needed].tobytes()
