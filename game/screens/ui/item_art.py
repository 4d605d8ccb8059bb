"""Drawing stacks in the interface, and saying what they are."""

from functools import cache, lru_cache

from components import Content, ItemStack
from game.screens.ui.canvas import Canvas, Picture, Rect
from game.screens.ui.icons import icon
from systems.rendering.pictures import TEXTURES, read_picture

ICON_SHARE = 0.74


@cache
def ui_picture(name: str) -> Picture:
    return Picture(read_picture(TEXTURES / "ui" / f"{name}.png"))


class ItemArt:
    """The icons of one world's items."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self._icon = lru_cache(maxsize=1024)(lambda item, pixels: Picture(icon(content, item, pixels)))

    def draw(self, canvas: Canvas, stack: ItemStack, slot: Rect, depth: int) -> None:
        """An icon in the middle of a slot, with its count and its wear. It takes `depth` and the next."""
        pixels = round(slot.width * ICON_SHARE * canvas.scale)
        # A flat picture is sharpest at a whole number of pixels for each of its own.
        if (
            self.content.look_of(stack.item).shape.flat_item
            and abs(pixels - (whole := round(pixels / 16) * 16)) <= pixels / 7
        ):
            pixels = whole
        canvas.picture(
            self._icon(stack.item, pixels), slot.inset((slot.width - pixels / canvas.scale) / 2), depth
        )
        if stack.count > 1:
            canvas.text(
                str(stack.count),
                slot.x + slot.width - 2,
                slot.y + slot.height - 6,
                align="right",
                size=8,
                depth=depth,
            )
        if (left := self._share_left(stack)) < 1:
            bar = Rect(slot.x + 4, slot.y + slot.height - 5, slot.width - 8, 2)
            canvas.box(bar, (16, 12, 10, 255), depth + 1)
            color = (round(255 * min(2 - 2 * left, 1)), round(220 * min(2 * left, 1)), 50, 255)
            canvas.box(bar._replace(width=max(bar.width * left, 1), height=1.5), color, depth + 2)

    def facts(self, stack: ItemStack) -> list[str]:
        """What a tooltip says under an item's name."""
        content, item = self.content, self.content.item_fields(stack.item)
        damage = item.damage + (content.tiers[item.tier].damage if item.tier else 0)
        block, uses = content.blocks.get(stack.item), content.uses(stack.item)
        facts = {
            f"{damage / 2:g} hearts of damage": damage > 1,
            f"Stops {item.armor * 4:g}% of a blow": item.armor,
            f"Feeds {item.food[0] / 2:g}" if item.food else "": item.food,
            f"Heals {item.heals / 2:g} hearts": item.heals,
            f"Burns for {content.carried(stack.item).fuel:g} s": content.carried(stack.item).fuel,
            f"Gives light {block.light}" if block else "": block and block.light,
            f"{round(self._share_left(stack) * uses)} of {uses} uses left": uses,
            f"From the mod {stack.item.partition(':')[0]}": ":" in stack.item,
        }
        return [fact for fact, applies in facts.items() if applies]

    def _share_left(self, stack: ItemStack) -> float:
        uses, wear = self.content.uses(stack.item), stack.data.get("wear", 0)
        return min(max(1 - wear / uses, 0), 1) if uses and isinstance(wear, int | float) else 1.0
