"""Writing each kind of file without the game's own code. Blocks are arrays of names, [x, y, z]."""

import gzip
import io
import struct

import nbtlib
import numpy as np
from nbtlib import ByteArray, Compound, Int, List, LongArray, Short, String


def row(*names):
    """Blocks from west to east."""
    return np.array(names).reshape(-1, 1, 1)


def in_file_order(blocks):
    width, height, depth = blocks.shape[:3]
    return [blocks[x, y, z].tolist() for y in range(height) for z in range(depth) for x in range(width)]


def packed(tags, name=""):
    nbtlib.File(tags, root_name=name).write(stream := io.BytesIO())
    return gzip.compress(stream.getvalue(), mtime=0)


def unpacked(data):
    return nbtlib.File.parse(io.BytesIO(gzip.decompress(data)))


def byte_array(values):
    return ByteArray(np.array(values, np.uint8).view(np.int8))


def sides(size):
    shorts = np.array(size, np.uint16).view(np.int16)
    return dict(zip(("Width", "Height", "Length"), map(Short, shorts), strict=True))


def varint(number):
    return [number] if number < 128 else [number % 128 + 128, *varint(number // 128)]


def sponge(blocks, version=2, nested=False, size=None):
    names = in_file_order(blocks)
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    palette = Compound({f"minecraft:{name}": Int(number) for name, number in numbers.items()})
    data = byte_array([byte for name in names for byte in varint(numbers[name])])
    tags = {"Version": Int(version), **sides(size or blocks.shape)}
    if version < 3:
        tags |= {"Palette": palette, "BlockData": data}
    else:
        tags["Blocks"] = Compound(Palette=palette, Data=data)
    return packed({"Schematic": Compound(tags)}) if nested else packed(tags, "Schematic")


def region(blocks, position=(0, 0, 0), size=None):
    names = in_file_order(blocks)
    palette = list(dict.fromkeys(["air", *names]))
    bits = max(2, int(np.ceil(np.log2(len(palette)))))
    stream = sum(palette.index(name) << bits * index for index, name in enumerate(names))
    words = np.frombuffer(stream.to_bytes((bits * len(names) + 63) // 64 * 8, "little"), "<i8")

    def entry(state):
        name, _, rest = state.rstrip("]").partition("[")
        pairs = (pair.split("=") for pair in rest.split(",") if pair)
        properties = {"Properties": Compound({key: String(value) for key, value in pairs})} if rest else {}
        return Compound(Name=String(f"minecraft:{name}"), **properties)

    return Compound(
        Position=Compound(zip("xyz", map(Int, position), strict=True)),
        Size=Compound(zip("xyz", map(Int, size or blocks.shape), strict=True)),
        BlockStatePalette=List(list(map(entry, palette))),
        BlockStates=LongArray(words),
    )


def litematic(*regions):
    return packed({"Version": Int(6), "Regions": Compound({str(n): each for n, each in enumerate(regions)})})


def schematic(blocks, size=None):
    """Here each block is an id and a data value: [x, y, z, 2]."""
    ids, data = np.array(in_file_order(blocks := np.array(blocks))).T
    tags = {**sides(size or blocks.shape[:3]), "Blocks": byte_array(ids % 256), "Data": byte_array(data)}
    if ids.max() > 255:
        high = [*ids // 256, 0]
        tags["AddBlocks"] = byte_array([high[n] + 16 * high[n + 1] for n in range(0, len(ids), 2)])
    return packed(tags, "Schematic")


def chunk(name, *fields, children=b""):
    """Each field is bytes, a number or a dictionary."""

    def encoded(field):
        if isinstance(field, dict):
            texts = [str(text).encode() for pair in field.items() for text in pair]
            return encoded(len(field)) + b"".join(encoded(len(text)) + text for text in texts)
        return struct.pack("<i", field) if isinstance(field, int) else field

    own = b"".join(map(encoded, fields))
    return name + struct.pack("<ii", len(own), len(children)) + own + children


def vox(*chunks):
    return b"VOX \x96\0\0\0" + chunk(b"MAIN", children=b"".join(chunks))


def model(size, *voxels):
    """Each voxel is x, y, z and a colour."""
    return chunk(b"SIZE", *size) + chunk(b"XYZI", len(voxels), *map(bytes, voxels))


def colors(*codes):
    return chunk(b"RGBA", bytes.fromhex("".join(code + "ff" for code in codes)).ljust(1024, b"\0"))


def transform(node, child, layer=-1, hidden=0, **frame):
    return chunk(b"nTRN", node, {"_hidden": hidden}, child, -1, layer, 1, frame)


def group(node, *children):
    return chunk(b"nGRP", node, {}, len(children), *children)


def shape(node, model):
    return chunk(b"nSHP", node, {}, 1, model, {})
