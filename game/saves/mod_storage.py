"""Serialising the data that each mod keeps with `mod.storage()`. Each mod's is packed separately."""

from collections.abc import Mapping

import msgspec

from game.modding.registry import ModStorage
from game.saves.problems import SaveProblems
from game.world_file.packing import PACK_ERRORS, pack, unpack


def unpack_storage(packed: Mapping[str, bytes], problems: SaveProblems) -> dict[str, ModStorage]:
    """Decode each mod's storage, by mod name. A damaged one is quarantined and left out."""
    stores = {}
    for mod, data in packed.items():
        try:
            stores[mod] = unpack(data, ModStorage)
        except msgspec.DecodeError:
            problems.quarantine(f"storage of {mod}", data, "the mod starts afresh")
    return stores


def pack_storage(stores: Mapping[str, ModStorage], problems: SaveProblems) -> dict[str, bytes]:
    """Encode each mod's storage. One that cannot be encoded is left out, so the file keeps its last value."""
    packed = {}
    for mod, storage in stores.items():
        try:
            packed[mod] = pack(storage)
        except PACK_ERRORS as error:
            problems.report(f"The storage of {mod} keeps its last saved value: {error}.")
    return packed
