"""What the recipe book and the creative palette list."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from components import Click, Content, FillGrid, ItemStack, QuickMove, Slot
from components.content.recipes import Recipe, Smelting
from components.players.workspace import BIN, CURSOR, Conjure
from game.screens.inventory.catalogue import CatalogueEntry
from game.screens.inventory.tooltip import Tooltip
from game.screens.ui.canvas import ALERT, GOLD, MUTED, Color
from game.screens.ui.item_art import ItemArt
from systems.shared.items.containers import FUEL, INPUT, OpenSlots
from systems.shared.items.crafting import assign, cells_of

HANDY_FUELS = ("#coal", "#planks")


def palette(art: ItemArt, slots: OpenSlots) -> dict[str, CatalogueEntry]:
    def choose(item: str, shift: bool) -> Sequence[object]:
        if shift:
            return [Conjure(item, slot) for slot in slots.every("pack") if not slots[slot]][:1]
        return [Click(BIN) if slots[CURSOR] else Conjure(item)]

    stacks = map(ItemStack, art.content.all_items())
    return {
        each.item: CatalogueEntry(each, partial(Tooltip.of, each, art), partial(choose, each.item))
        for each in stacks
    }


def recipe_book(art: ItemArt, slots: OpenSlots, order: Sequence[str] = ()) -> dict[str, CatalogueEntry]:
    """What can be made here comes first, then what could be made elsewhere, then what is half in hand.

    Given the `order` of an earlier book, it keeps to that.
    """
    content, stock, at_a_furnace = art.content, slots.stock(), slots.workspace.screen == "furnace"
    cooking = slots[Slot("block", INPUT)] if at_a_furnace else None
    grid = {slot.number for slot in slots.shown("grid")}
    ranked: list[tuple[int, bool, bool, bool, int, str, CatalogueEntry]] = []
    places = {name: place for place, name in enumerate(order)}
    recipes: list[tuple[str, Recipe | Smelting]] = [
        *([] if at_a_furnace else content.recipes.items()),
        *content.smelting.items(),
    ]
    for name, recipe in recipes:
        cells = cells_of(recipe) if isinstance(recipe, Recipe) else {0: recipe.input}
        owned = [any(item in stock for item in content.named(each)) for each in cells.values()]
        enough = all(owned) and assign(content, list(cells.values()), stock) is not None
        if isinstance(recipe, Recipe):
            place, choose = "" if cells.keys() <= grid else "Needs a crafting table", partial(_fill, name)
        else:
            busy = cooking and cooking.item not in content.named(recipe.input)
            place = "Wait for the furnace to empty" if busy else "" if at_a_furnace else "Made in a furnace"
            choose = partial(_load, slots, recipe)
        tooltip = partial(_explain, art, recipe, list(cells.values()), stock, place)
        entry = CatalogueEntry(ItemStack(recipe.makes, recipe.count), tooltip, choose, enough and not place)
        key = f"{type(recipe).__name__} {name}"
        ranked.append(
            (places.get(key, 0), not entry.ready, not enough, not any(owned), len(ranked), key, entry)
        )
    return {key: entry for *_, key, entry in sorted(ranked)}


def _fill(recipe: str, shift: bool) -> Sequence[object]:
    return [FillGrid(recipe, most=shift)]


def _load(slots: OpenSlots, recipe: Smelting, shift: bool) -> Sequence[object]:
    """Put the first stack that it can smelt into an open furnace, with the best fuel if it has none."""
    pack: Sequence[Slot] = slots.every("pack") if slots.workspace.screen == "furnace" else ()
    content, stacks = slots.content, {slot: stack for slot in pack if (stack := slots[slot])}
    raw = [slot for slot, stack in stacks.items() if stack.item in content.named(recipe.input)][:1]
    # Only what is good for little else is burnt without asking.
    fuels = [
        slot for tag in HANDY_FUELS for slot, stack in stacks.items() if stack.item in content.named(tag)
    ]
    fuel = fuels[:1] if raw and not slots[Slot("block", FUEL)] else []
    return [QuickMove(slot) for slot in raw + fuel]


def _explain(
    art: ItemArt, recipe: Recipe | Smelting, ingredients: list[str], stock: Counter[str], place: str
) -> Tooltip:
    content = art.content
    lines: list[tuple[str, Color]] = []
    for ingredient, count in Counter(ingredients).items():
        have = sum(stock[item] for item in content.named(ingredient))
        name = (
            f"any {ingredient[1:].replace('_', ' ')}"
            if ingredient[0] == "#"
            else content.title(ingredient).lower()
        )
        lines.append(
            (f"{name.capitalize()}: {min(have, count)} of {count}", MUTED if have >= count else ALERT)
        )
    rows = recipe.rows() if isinstance(recipe, Recipe) else [[recipe.input]]
    grid = [[each and _example(content, each, stock) for each in row] for row in rows]
    return Tooltip(content.title(recipe.makes), lines + [(place, GOLD)] * bool(place), grid)


def _example(content: Content, ingredient: str, stock: Counter[str]) -> str:
    return min(content.named(ingredient), key=lambda item: (-stock[item], item))
