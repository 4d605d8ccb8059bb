"""Matching a grid to a recipe, and a recipe to what a player has."""

from collections import Counter
from collections.abc import Sequence

from components import Content, ItemStack
from components.content.recipes import Recipe, Smelting, trimmed
from components.players.inventory import GRID_SIDE


def recipe_for(content: Content, grid: Sequence[ItemStack | None]) -> str | None:
    """The recipe that a 3 x 3 grid holds. Of two that fit, the later wins, so that a mod's does."""
    names = [stack.item if stack else None for stack in grid]
    rows = trimmed([names[first : first + GRID_SIDE] for first in range(0, len(names), GRID_SIDE)])
    items = Counter(filter(None, names))
    for name, recipe in reversed(content.recipes.items()) if rows else ():
        if recipe.ingredients:
            if len(recipe.ingredients) == items.total() and assign(content, recipe.ingredients, items):
                return name
        elif len(recipe.pattern) >= len(rows):
            wanted = recipe.rows()
            if any(_alike(content, wanted, [row[::way] for row in rows]) for way in (1, -1)):
                return name
    return None


def assign(content: Content, ingredients: Sequence[str], stock: Counter[str]) -> list[str] | None:
    """An item from the stock for each ingredient, the most plentiful first, or None if it falls short."""
    left = Counter(stock)
    options = [
        sorted(content.named(each) & stock.keys(), key=lambda item: (-stock[item], item))
        for each in ingredients
    ]
    # Without this, a shortage would be found only after trying every order of what there is.
    if any(sum(stock[item] for item in items) < options.count(items) for items in options):
        return None

    def choose(index: int) -> list[str] | None:
        if index == len(options):
            return []
        for item in options[index]:
            if left[item] > 0:
                left[item] -= 1
                if (rest := choose(index + 1)) is not None:
                    return [item, *rest]
                left[item] += 1
        return None

    return choose(0)


def cells_of(recipe: Recipe) -> dict[int, str]:
    """A recipe's ingredients, by their place in a 3 x 3 grid."""
    rows = enumerate(recipe.rows())
    return {y * GRID_SIDE + x: cell for y, row in rows for x, cell in enumerate(row) if cell}


def smelting_for(content: Content, item: str) -> Smelting | None:
    recipes = reversed(content.smelting.values())
    return next((recipe for recipe in recipes if item in content.named(recipe.input)), None)


def _alike(
    content: Content, wanted: Sequence[Sequence[str | None]], rows: Sequence[Sequence[str | None]]
) -> bool:
    return (len(wanted), len(wanted[0])) == (len(rows), len(rows[0])) and all(
        item in content.named(ingredient) if ingredient else item is None
        for wanted_row, row in zip(wanted, rows, strict=True)
        for ingredient, item in zip(wanted_row, row, strict=True)
    )
