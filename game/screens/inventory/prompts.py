"""The help text of an inventory screen: the gamepad's button prompts, and the catalogue's footnote."""

from components import Slot
from components.players.workspace import BIN, RESULT
from game.screens.gamepad.icons import RIGHT_STICK_TILT
from game.screens.gamepad.labels import Labels
from game.screens.inventory.catalogue import CatalogueEntry
from game.screens.ui.screen import Prompts
from game.settings.buttons import Pad


def slot_prompts(target: Slot | CatalogueEntry | None, carrying: bool, screen: str) -> Prompts:
    """What each button does with the pointer on `target`. `screen` is the value of `Workspace.screen`."""
    if isinstance(target, CatalogueEntry):
        prompts = _for_entry(target, carrying, screen)
    else:
        prompts = _for_slot(target, carrying)
    prompts["Section"] = [Pad.LEFT_SHOULDER, Pad.RIGHT_SHOULDER]
    if screen != "chest":
        prompts["Search"] = [Pad.BACK]
    return prompts | {"Close": [Pad.B]}


def footnote(labels: Labels, is_palette: bool, screen: str) -> str:
    """The line under the creative palette or the recipe book, for the device that was used last."""
    if is_palette:
        return f"{labels.of_button(Pad.Y) if labels.on_gamepad else 'Shift-click'} sends it to your pack."
    if not labels.on_gamepad:
        return "Click a green one. Shift-click for many."
    if screen == "furnace":
        return f"{labels.of_button(Pad.A)} loads a green one."
    return f"{labels.of_button(Pad.X)} crafts a green one at once."


def _for_slot(slot: Slot | None, carrying: bool) -> Prompts:
    if slot == RESULT:
        return {"Take": [Pad.A], "Craft all": [Pad.Y]}
    if slot == BIN:
        return {"Destroy": [Pad.A]}
    dropping: Prompts = {"Drop one": [Pad.RIGHT_TRIGGER], "Drop all": [Pad.RIGHT_STICK]}
    if carrying:
        return {"Put, hold to spread": [Pad.A], "Put one": [Pad.X]} | dropping
    return {"Take": [Pad.A], "Half": [Pad.X], "Quick move": [Pad.Y]} | dropping


def _for_entry(entry: CatalogueEntry, carrying: bool, screen: str) -> Prompts:
    prompts: Prompts
    if entry.ready is None:
        prompts = {"Destroy" if carrying else "Take": [Pad.A], "To pack": [Pad.Y]}
    elif screen == "furnace":
        prompts = {"Load": [Pad.A]}
    else:
        prompts = {"Lay out": [Pad.A], "Craft now": [Pad.X], "Lay out many": [Pad.Y]}
    return prompts | {"Scroll": [RIGHT_STICK_TILT]}
