"""A mod's mistakes that raise no exception, such as a NaN position, are caught by later sanity checks."""

import esper
import pytest

from components import DroppedItem, Position
from game.sessions import hot_reload as mod_watcher
from tests.game.modding.test_mistakes import SYSTEM, join


@pytest.mark.parametrize("number", ["nan", "inf"])
def test_a_player_who_is_put_nowhere_is_put_back_and_the_mod_is_named(install, open_world, number):
    install(
        "oops.py",
        SYSTEM.replace(
            "MISTAKE", f"esper.component_for_entity(player, Position).value.x = float('{number}')"
        ),
    )
    with open_world() as game:
        player = join(game)
        game.step(30)
        [notice] = game.notices()
        assert (notice.startswith("Mod oops"), "must be finite" in notice) == (True, True)
        assert esper.component_for_entity(player, Position).value.x == 0.5


def test_anything_else_that_is_put_nowhere_is_removed_and_play_goes_on(install, open_world):
    item = "drop(world, ItemStack('dirt'), (9, 70, 9))"
    install(
        "oops.py",
        SYSTEM.replace("MISTAKE", f"esper.component_for_entity({item}, Position).value.y = float('nan')"),
    )
    with open_world() as game:
        join(game)
        game.step(30)
        assert game.notices() == ["An entity whose position was not finite has been removed."]
        assert len(esper.get_component(DroppedItem)) <= 1


@pytest.mark.parametrize(
    ("mistake", "warnings"),
    [
        (
            "esper.add_component(player, Appearance('snufler'))",
            ['no model "snufler" (did you mean "snuffler"?).'],
        ),
        (
            "esper.component_for_entity(player, Inventory).slots[0] = ItemStack('dirrt')",
            ['no item "dirrt" (did you mean "dirt"?).'],
        ),
        ("esper.component_for_entity(player, Inventory).slots[0] = ItemStack('gone:ruby')", []),
    ],
)
def test_a_misspelt_name_gets_one_warning(install, open_world, monkeypatch, mistake, warnings):
    monkeypatch.setattr(mod_watcher, "WATCH_SECONDS", 0)
    install("oops.py", SYSTEM.replace("MISTAKE", mistake))
    with open_world() as game:
        join(game)
        watcher = mod_watcher.ModWatcher(game.saved)
        for _ in range(20):
            game.step()
            watcher.poll()
        assert [notice.partition("there is ")[2] for notice in game.notices()] == warnings
