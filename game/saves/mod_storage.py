"""Each mod's own storage, to bytes and back."""

from collections.abc import Mapping

import msgspec

from game.modding.registry import Storage
from game.saves.problems import Problems
from game.world_file.packing import UNPACKABLE, pack, unpack


def unpack_storage(packed: Mapping[str, bytes], problems: Problems) -> dict[str, Storage]:
    found = {}
    for mod, data in packed.items():
        try:
            found[mod] = unpack(data, Storage)
        except msgspec.DecodeError:
            problems.set_aside(f"storage of {mod}", data, "the mod starts afresh")
    return found


def pack_storage(stores: Mapping[str, Storage], problems: Problems) -> dict[str, bytes]:
    packed = {}
    for mod, storage in stores.items():
        try:
            packed[mod] = pack(storage)
        except UNPACKABLE as error:
            problems.report(f"The storage of {mod} keeps its last saved value: {error}.")
    return packed
