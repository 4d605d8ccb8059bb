"""What each click, drag and key does to the slots of an open screen."""

from collections import Counter

from components import Click, FillGrid, ItemCrafted, ItemStack, QuickMove, Slot
from components.players.inventory import HOTBAR_SLOTS, STACK_LIMIT
from components.players.workspace import BIN, CURSOR, RESULT, Conjure, Gather, InventoryAction, Spread, Swap
from systems.actions.items import give
from systems.actions.players import is_creative
from systems.core.world import World
from systems.shared.items.containers import FUEL, INPUT, OpenSlots
from systems.shared.items.crafting import assign, cells_of, smelting_for


class Moves:
    """Performs one player's actions. Each names its slots, and is ignored if they are not on the screen."""

    def __init__(self, world: World, player: int) -> None:
        self._world, self._player = world, player
        self._slots = OpenSlots(world, player)

    def perform(self, action: InventoryAction) -> None:
        slots, creative = self._slots, is_creative(self._player)
        if not slots.workspace.screen:
            return
        match action:
            case Click(slot) if slot == RESULT:
                self._craft([CURSOR])
            case Click(slot) if slot == BIN and creative:
                slots[CURSOR] = None
            case Click(slot, right) if slot in slots:
                self._click(slot, right)
            case QuickMove(slot) if slot == RESULT:
                recipe = slots.recipe()
                for _ in range(STACK_LIMIT):
                    if slots.recipe() != recipe or not self._craft(slots.every("pack")):
                        break
            case QuickMove(slot) if slot in slots:
                self._quick_move(slot)
            case Spread(targets, one_each):
                self._spread(
                    [slot for slot in dict.fromkeys(targets) if slot in slots and slot != CURSOR], one_each
                )
            case Gather():
                self._gather()
            case Swap(slot, hotbar) if hotbar in range(HOTBAR_SLOTS):
                self._swap(slot, Slot("pack", hotbar))
            case FillGrid(name, most) if name in slots.content.recipes:
                self._fill_grid(name, most)
            case Conjure(item, slot) if creative and slot in slots and item in slots.content.all_items():
                if count := slots.limit(slot, ItemStack(item)):
                    slots[slot] = ItemStack(item, count)

    def _click(self, slot: Slot, right: bool) -> None:
        slots = self._slots
        carried, there = slots[CURSOR], slots[slot]
        if carried is None:
            slots.move(slot, [CURSOR], (there.count + 1) // 2 if there and right else None)
        elif there and not there.matches(carried):
            slots.swap(slot, CURSOR)
        elif slots.limit(slot, carried):
            slots.move(CURSOR, [slot], 1 if right else None)
        else:
            slots.move(slot, [CURSOR])

    def _quick_move(self, slot: Slot) -> None:
        slots, pack = self._slots, self._slots.every("pack")
        if (stack := slots[slot]) is None:
            return
        if slot.area != "pack":
            slots.move(slot, pack)
            return
        across = slots.shown("block") or slots.shown("worn")
        if slots.workspace.screen == "furnace":
            across = [Slot("block", INPUT if smelting_for(slots.content, stack.item) else FUEL)]
        if not slots.move(slot, across) and slots.workspace.screen != "chest":
            slots.move(slot, pack[HOTBAR_SLOTS:] if slot.number < HOTBAR_SLOTS else pack[:HOTBAR_SLOTS])

    def _spread(self, targets: list[Slot], one_each: bool) -> None:
        slots = self._slots
        if (stack := slots[CURSOR]) and (targets := [slot for slot in targets if slots.room(slot, stack)]):
            for slot in targets:
                slots.move(CURSOR, [slot], 1 if one_each else max(stack.count // len(targets), 1))

    def _gather(self) -> None:
        slots = self._slots
        sources = slots.shown("block") + slots.shown("grid") + slots.shown("pack")
        # Small stacks go first, which tidies up.
        for slot in sorted(sources, key=lambda slot: stack.count if (stack := slots[slot]) else 0):
            if slots[CURSOR]:
                slots.move(slot, [CURSOR])

    def _swap(self, slot: Slot, hotbar: Slot) -> None:
        if slot == RESULT:
            self._craft([hotbar])
        elif slot in self._slots and not self._slots[hotbar]:
            self._slots.move(slot, [hotbar])
        elif slot in self._slots:
            self._slots.swap(slot, hotbar)

    def _craft(self, targets: list[Slot]) -> bool:
        """Make the grid's recipe once, if all that it makes fits in the targets."""
        slots = self._slots
        name, made = slots.recipe(), slots.result()
        if not (name and made) or sum(slots.room(slot, made) for slot in targets) < made.count:
            return False
        slots.put(made, targets)
        for number in range(len(slots.workspace.grid.slots)):
            used = slots.workspace.grid.take(number)
            if used and (left := slots.content.item_fields(used.item).leaves):
                give(self._world, self._player, left)
        self._world.events.emit(ItemCrafted(self._player, made, name))
        return True

    def _fill_grid(self, name: str, most: bool) -> None:
        slots, pack = self._slots, self._slots.every("pack")
        cells = {Slot("grid", number): each for number, each in cells_of(slots.content.recipes[name]).items()}
        if not all(slot in slots for slot in cells):
            return
        laid_out = slots.recipe() == name and all(slots[slot] for slot in cells)
        if not laid_out:
            chosen = assign(slots.content, list(cells.values()), slots.stock())
            for slot in slots.every("grid") if chosen else ():
                slots.move(slot, pack)
            if not chosen or any(slots.workspace.grid.slots):
                return
            self._add_one_each(dict(zip(cells, chosen, strict=True)))
        for _ in range(STACK_LIMIT if most else laid_out):
            if not self._add_one_each({slot: stack.item for slot in cells if (stack := slots[slot])}):
                break

    def _add_one_each(self, items: dict[Slot, str]) -> bool:
        slots, pack = self._slots, self._slots.every("pack")
        owned = Counter[str]()
        for stack in filter(None, (slots[slot] for slot in pack)):
            owned[stack.item] += stack.count
        if not Counter(items.values()) <= owned or any(
            (s := slots[slot]) and not slots.room(slot, s) for slot in items
        ):
            return False
        # From the back, so that the hotbar is drawn on last.
        return all(
            any(
                (kept := slots[source]) and kept.item == item and slots.move(source, [slot], 1)
                for source in pack[::-1]
            )
            for slot, item in items.items()
        )
