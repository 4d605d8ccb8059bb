"""What tests of the survival game share."""

from collections import Counter

import esper

from components import DroppedItem, FillGrid, QuickMove, Slot, Workspace
from components.players.workspace import RESULT


def tap(box, player, button="use", at=None):
    """Press and release a button, first looking at a point or an entity."""
    if at is not None:
        box.look_at(player, at)
    for down in (True, False):
        box.act(player, **{button: down})
        box.step()


def lying():
    """How many of each item are on the ground."""
    found = Counter()
    for _, item in esper.get_component(DroppedItem):
        found[item.stack.item] += item.stack.count
    return found


def pack(number):
    return Slot("pack", number)


def slot_of(box, player, item):
    return next(n for n, stack in enumerate(box.inventory(player).slots) if stack and stack.item == item)


def craft(box, player, recipe, times=1):
    """Through the recipe book, on the screen that is open."""
    box.do(player, *[FillGrid(recipe)] * times, QuickMove(RESULT))


def cursor(box, player):
    return box.get(player, Workspace).cursor.slots[0]
