"""What a tool does to a block, and what a drop table gives."""

from collections.abc import Sequence
from random import Random

from components import Content, ItemStack
from components.content.blocks import Block
from components.content.items import Drop, Item
from components.content.states import BlockState

SECONDS_PER_HARDNESS, SECONDS_WITH_NO_HARVEST = 1.5, 5.0
PLAIN_TOOL_SPEED = 5.0
"""That of a tool with no tier, such as shears."""


def harvests(content: Content, block: Block, tool: Item) -> bool:
    """Whether a block gives its drops to a tool."""
    if block.tier is None:
        return True
    level = content.tiers[tool.tier].level if tool.tier else 0
    return tool.tool == block.tool and level >= content.tiers[block.tier].level


def digging_seconds(content: Content, block: Block, tool: Item) -> float:
    speed = 1.0
    if tool.tool and tool.tool == block.tool:
        speed = content.tiers[tool.tier].speed if tool.tier else PLAIN_TOOL_SPEED
    rate = SECONDS_PER_HARDNESS if harvests(content, block, tool) else SECONDS_WITH_NO_HARVEST
    return block.hardness * rate / speed


def drop_table(state: BlockState) -> Sequence[Drop]:
    block = state.definition
    if isinstance(block.drops, tuple):
        return block.drops
    item = block.item or state.name if block.drops is None else block.drops
    return [Drop(item)] if item else []


def roll(table: Sequence[Drop], random: Random, tool: str | None = None) -> list[ItemStack]:
    stacks = []
    for drop in [drop for drop in table if drop.tool == tool] or [drop for drop in table if not drop.tool]:
        count = random.randint(*drop.counts)
        if count and (drop.chance == 1 or random.random() < drop.chance):
            stacks.append(ItemStack(drop.item, count))
    return stacks
