"""The version that a host and a guest must share."""

import zlib
from functools import cache
from importlib.metadata import version

from game.engine.mod_loading import base_registry
from game.modding.content.declarations import ENTRY_CLASSES
from game.network.protocol import replication
from game.network.protocol.messages import PROTOCOL
from game.world_file.packing import pack


@cache
def game_version() -> str:
    """The package's version, the protocol's, and a checksum of what both ends have without sending it.

    That is the base game's content, and the list of replicated components.
    """
    tables = [getattr(base_registry().content, table) for table in ENTRY_CLASSES]
    checksum = zlib.crc32(pack([tables, replication.outline()]))
    return f"{version('blockwright')}-{PROTOCOL}-{checksum:08x}"
