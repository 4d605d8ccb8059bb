"""The game's data: components, events, hooks, block storage and content definitions."""

from components.blocks import Blocks
from components.body import Body, Health, Position, Velocity
from components.chunk import BlockData, Chunk, ChunkMesh
from components.content.registry import Content
from components.errors import ContentError, GameError
from components.event_queues import Events
from components.events import (
    BlockBroken,
    BlockChanged,
    BlockPlaced,
    BlockUsed,
    ColumnEdited,
    ColumnLit,
    ColumnLoaded,
    ColumnMeshed,
    ColumnUnloaded,
    ContentChanged,
    Damaged,
    Died,
    EntityUsed,
    FormAnswered,
    ItemPickedUp,
    ItemUsed,
    Joined,
    NeighborChanged,
    Notice,
    RandomTick,
    RegionChanged,
    Respawned,
)
from components.hooks import Breaking, Damaging, Dropping, Placing
from components.identity import Identity, Kind
from components.intent import Hit, Intent, PickBlock
from components.inventory import DroppedItem, Inventory, ItemStack
from components.overlay import Form, HudElement, Label, Line, Particles
from components.player import Camera, Hand, LocalControl, Mode, Player, Viewer
from components.region import Region
from components.rules import Clock, Rules
from components.timer import Timer

__all__ = [
    "BlockBroken",
    "BlockChanged",
    "BlockData",
    "BlockPlaced",
    "BlockUsed",
    "Blocks",
    "Body",
    "Breaking",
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
    "ContentChanged",
    "ContentError",
    "Damaged",
    "Damaging",
    "Died",
    "DroppedItem",
    "Dropping",
    "EntityUsed",
    "Events",
    "Form",
    "FormAnswered",
    "GameError",
    "Hand",
    "Health",
    "Hit",
    "HudElement",
    "Identity",
    "Intent",
    "Inventory",
    "ItemPickedUp",
    "ItemStack",
    "ItemUsed",
    "Joined",
    "Kind",
    "Label",
    "Line",
    "LocalControl",
    "Mode",
    "NeighborChanged",
    "Notice",
    "Particles",
    "PickBlock",
    "Placing",
    "Player",
    "Position",
    "RandomTick",
    "Region",
    "RegionChanged",
    "Respawned",
    "Rules",
    "Timer",
    "Velocity",
    "Viewer",
]
