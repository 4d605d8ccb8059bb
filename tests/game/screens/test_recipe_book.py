import pytest

from components import ItemStack
from systems.shared.items.containers import OpenContainers
from tests.play import tap


@pytest.fixture
def book(gl, meadow, settler):
    from game.screens.inventory.recipe_book import recipe_book
    from game.screens.ui.item_art import ItemArt

    meadow.give(settler, "furnace")
    meadow.act(settler, pitch=-39)
    tap(meadow, settler, "use")
    tap(meadow, settler, "use")
    return lambda order=(): recipe_book(
        ItemArt(meadow.world.content), OpenContainers(meadow.world, settler), order
    )


def ready(book):
    return [entry.stack.item for entry in book.values() if entry.ready]


def test_what_can_be_made_comes_first_unless_the_book_is_being_read(book, meadow, settler):
    before = book()
    meadow.give(settler, list(before.values())[-1].tooltip().grid[0][0])
    assert next(iter(book().values())).ready
    assert list(book(list(before))) == list(before) != list(book())


def test_a_busy_furnace_offers_only_more_of_the_same(book, meadow, settler):
    meadow.give(settler, "sand")
    meadow.give(settler, "cobblestone")
    assert sorted(ready(book())) == ["glass", "stone"]
    meadow.inventory((0, 64, -2)).slots[0] = ItemStack("sand")
    assert ready(book()) == ["glass"]
