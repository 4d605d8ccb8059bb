"""Drawing an item stack in a slot, with its count and durability bar, and describing it for a tooltip."""

from functools import cache, lru_cache

from components import Content, ItemStack
from game.screens.ui.canvas import Canvas, Picture, Rect
from game.screens.ui.icons import icon
from systems.rendering.images import TEXTURES, TILE, read_image

ICON_SHARE = 0.74
"""How much of a slot's width an icon fills."""
ARMOR_PERCENT_PER_POINT = 4


@cache
def ui_picture(name: str) -> Picture:
    return Picture(read_image(TEXTURES / "ui" / f"{name}.png"))


class ItemArt:
    """Draws the items of one world's content, and caches their icons."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self._icon = lru_cache(maxsize=1024)(lambda item, pixels: Picture(icon(content, item, pixels)))

    def draw(self, canvas: Canvas, stack: ItemStack, slot: Rect, depth: int) -> None:
        """Draw a stack's icon, count and durability in a slot, at depths from `depth` to `depth + 2`."""
        pixels = round(slot.width * ICON_SHARE * canvas.scale)
        if self.content.look_of(stack.item).shape.flat_item:
            # A flat picture is sharpest at a whole multiple of its size, so use one that is near enough.
            multiple = round(pixels / TILE) * TILE
            if abs(pixels - multiple) <= pixels / 7:
                pixels = multiple
        margin = (slot.width - pixels / canvas.scale) / 2
        canvas.picture(self._icon(stack.item, pixels), slot.inset(margin), depth)
        if stack.count > 1:
            right, y = slot.x + slot.width - 2, slot.y + slot.height - 6
            canvas.text(str(stack.count), right, y, align="right", size=8, depth=depth)
        durability = self._durability(stack)
        if durability < 1:
            _draw_durability_bar(canvas, slot, durability, depth + 1)

    def describe(self, stack: ItemStack) -> list[str]:
        """The lines that a tooltip shows under an item's name. Two points of health make one heart."""
        content = self.content
        item = content.item_definition(stack.item)
        damage = item.damage + (content.tiers[item.tier].damage if item.tier else 0)
        block = content.blocks.get(stack.item)
        lines = []
        if damage > 1:
            lines.append(f"{damage / 2:g} hearts of damage")
        if item.armor:
            lines.append(f"Stops {item.armor * ARMOR_PERCENT_PER_POINT:g}% of a blow")
        if item.food:
            lines.append(f"Feeds {item.food[0] / 2:g}")
        if item.heals:
            lines.append(f"Heals {item.heals / 2:g} hearts")
        if fuel := content.carried(stack.item).fuel:
            lines.append(f"Burns for {fuel:g} s")
        if block and block.light:
            lines.append(f"Gives light {block.light}")
        if uses := content.uses(stack.item):
            lines.append(f"{round(self._durability(stack) * uses)} of {uses} uses left")
        if ":" in stack.item:
            lines.append(f"From the mod {stack.item.partition(':')[0]}")
        return lines

    def _durability(self, stack: ItemStack) -> float:
        """The share of an item's uses that is left, from 0 to 1. It is 1 for an item that never wears."""
        uses = self.content.uses(stack.item)
        wear = stack.data.get("wear", 0)
        if not uses or not isinstance(wear, int | float):
            return 1.0
        return min(max(1 - wear / uses, 0), 1)


def _draw_durability_bar(canvas: Canvas, slot: Rect, durability: float, depth: int) -> None:
    """A bar that shortens, and turns from green through yellow to red, as the item wears."""
    bar = Rect(slot.x + 4, slot.y + slot.height - 5, slot.width - 8, 2)
    canvas.box(bar, (16, 12, 10, 255), depth)
    red = round(255 * min(2 - 2 * durability, 1))
    green = round(220 * min(2 * durability, 1))
    filled = bar._replace(width=max(bar.width * durability, 1), height=1.5)
    canvas.box(filled, (red, green, 50, 255), depth + 1)
