"""The game's data: components, events, block storage and content definitions."""

from components.blocks import Blocks
from components.body import Body, Health, Position, Velocity
from components.chunk import BlockData, Chunk, ChunkMesh
from components.content.registry import Content
from components.errors import ContentError, GameError
from components.events import (
    BlockBroken,
    BlockPlaced,
    ColumnEdited,
    ColumnLit,
    ColumnLoaded,
    ColumnMeshed,
    ColumnUnloaded,
    Damaged,
    Events,
    ItemPickedUp,
    Notice,
)
from components.identity import Identity, Kind
from components.intent import Hit, Intent, PickBlock
from components.inventory import DroppedItem, Inventory, ItemStack
from components.player import Camera, Hand, LocalControl, Mode, Player, Viewer
from components.rules import Clock, Rules

__all__ = [
    "BlockBroken",
    "BlockData",
    "BlockPlaced",
    "Blocks",
    "Body",
    "Camera",
    "Chunk",
    "ChunkMesh",
    "Clock",
    "ColumnEdited",
    "ColumnLit",
    "ColumnLoaded",
    "ColumnMeshed",
    "ColumnUnloaded",
    "Content",
    "ContentError",
    "Damaged",
    "DroppedItem",
    "Events",
    "GameError",
    "Hand",
    "Health",
    "Hit",
    "Identity",
    "Intent",
    "Inventory",
    "ItemPickedUp",
    "ItemStack",
    "Kind",
    "LocalControl",
    "Mode",
    "Notice",
    "PickBlock",
    "Player",
    "Position",
    "Rules",
    "Velocity",
    "Viewer",
]
