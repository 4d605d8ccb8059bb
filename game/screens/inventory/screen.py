"""The screen of slots. It draws the player's `Workspace`, and changes it only by sending actions."""

from collections.abc import Callable
from functools import lru_cache

import esper

from components import Appearance, CloseScreen, Intent, ItemStack, QuickMove, Slot, Throw
from components.players.inventory import HOTBAR_SLOTS
from components.players.survival import ToggleHints
from components.players.workspace import BIN, CURSOR, RESULT, Conjure, Swap
from game.screens.hud.hint_card import show_hint
from game.screens.inventory import panels
from game.screens.inventory.catalogue import COLUMNS, Catalogue, CatalogueEntry
from game.screens.inventory.gestures import Gestures
from game.screens.inventory.panels import PADDING, TITLE
from game.screens.inventory.pointer import WAYS, Pointer
from game.screens.inventory.portrait import SIZE, portrait
from game.screens.inventory.prompts import footnote, slot_prompts
from game.screens.inventory.recipe_book import palette, recipe_book
from game.screens.inventory.tooltip import Tooltip
from game.screens.play.scene import Scene
from game.screens.shell import Shell
from game.screens.ui.canvas import Canvas, Picture, Rect
from game.screens.ui.item_art import ItemArt, ui_picture
from game.screens.ui.screen import Prompts, Screen
from game.settings.buttons import Pad
from game.settings.keys import actions_of
from systems import is_creative
from systems.controls.input import SLOT_CONTROLS, Control
from systems.shared.items.containers import FUEL, OUTPUT, OpenSlots

SLOT, BETWEEN = 24.0, 6.0
CARRIED_DEPTH, HINT_ROOM = 10, 50
CLICKING_BUTTONS = (Pad.A, Pad.X, Pad.Y)
"""A click, a right click and a click with Shift."""


class InventoryScreen(Screen):
    """Make it with the simulation active. The arrow keys and a gamepad move its pointer from cell to cell."""

    keeps_world_running = True
    repeating_buttons = (Pad.RIGHT_TRIGGER,)

    def __init__(self, shell: Shell, scene: Scene, art: ItemArt, pause: Callable[[], None]) -> None:
        self._shell, self._scene, self._art, self._pause = shell, scene, art, pause
        self._world = world = scene.simulation.world
        self._slots = OpenSlots(world, scene.viewer)
        self._actions = esper.component_for_entity(scene.viewer, Intent).actions
        self._creative, cell = is_creative(scene.viewer), self._slots.workspace.cell
        self.caption = (
            world.content.title(block.definition.item or block.name)
            if cell and (block := world.blocks.at(*cell))
            else "Inventory"
        )
        self._catalogue, self._gestures = Catalogue(art), Gestures(self._send)
        self._portrait = lru_cache(maxsize=1)(lambda models: Picture(portrait(world.content, models)))
        self._entries: dict[str, CatalogueEntry] = {}
        self._entries_for: object = None
        in_hand = Slot("pack", esper.component_for_entity(scene.viewer, Intent).slot)
        self._pointer = Pointer(self._catalogue, in_hand)
        self._panels: list[Rect] = []
        self._scrolling = False

    @property
    def typing(self) -> bool:
        return self._catalogue.searching

    def draw(self, canvas: Canvas, dt: float) -> None:
        slots = self._slots
        canvas.box(Rect(0, 0, canvas.width, canvas.height), (12, 9, 8, 120), -4)
        with self._scene.simulation.active():
            self._lay_out(canvas)
            if self._panels[0].y > HINT_ROOM:
                show_hint(canvas, self._scene.viewer, self._art, self._shell, canvas.width - 12)
        for slot, rect in self._pointer.slots.items():
            panels.draw_well(canvas, rect, (104, 84, 52, 255) if slot in self._gestures.dragged else None)
            fuel = slot == Slot("block", FUEL) and slots.workspace.screen == "furnace"
            if stack := self._stack_in(slot):
                self._art.draw(canvas, stack, rect, 3)
            elif mark := "slot_fuel" if fuel else panels.EMPTY_MARKS.get(slot):
                canvas.picture(ui_picture(mark), rect.inset(rect.width / 6), 2)

        if not (self._shell.labels.on_gamepad and self.typing):
            self._draw_pointer(canvas)

    def press(self, key: str, shift: bool) -> None:
        catalogue, (_, target) = self._catalogue, self._pointer.over()
        bound = actions_of(self._shell.settings.values.keys, key)
        if key == "tab" or (catalogue.searching and key == "enter"):
            catalogue.searching = not catalogue.searching
        elif catalogue.searching and not (key.startswith("mouse_") or key == "escape"):
            return
        elif key in ("mouse_left", "mouse_right", "enter"):
            self._click(target, key == "mouse_right", shift)
        elif key == "escape" or Control.INVENTORY in bound:
            self._actions.append(CloseScreen())
        elif Control.HINTS in bound:
            self._actions.append(ToggleHints())
        elif Control.ATTACK in bound or Control.USE in bound:
            self._click(target, Control.USE in bound, shift)
        elif isinstance(target, Slot) and Control.DROP in bound:
            self._send(Throw(target, whole=shift))
        elif target and (numbers := [n for n, control in enumerate(SLOT_CONTROLS) if control in bound]):
            if isinstance(target, Slot):
                self._send(Swap(target, numbers[0]))
            elif target.ready is None:
                self._send(Conjure(target.stack.item, Slot("pack", numbers[0])))

    def release(self, key: str) -> None:
        if key not in ("lshift", "rshift", *WAYS):
            self._scrolling = False
            self._gestures.release()

    def point(self, x: float, y: float) -> None:
        self._pointer.place = x, y
        if self._scrolling:
            self._catalogue.scroll_to(y)
        elif isinstance(target := self._pointer.over()[1], Slot):
            self._gestures.pass_over(target)

    def type(self, text: str) -> None:
        if self._catalogue.searching:
            self._catalogue.search.type(text)

    def edit(self, motion: str) -> None:
        if self._catalogue.searching:
            self._catalogue.search.edit(motion)
        elif motion in WAYS:
            self.navigate(motion)

    def navigate(self, direction: str) -> None:
        self._pointer.step(direction)
        self.point(*self._pointer.place)

    def press_button(self, button: str) -> None:
        target = self._pointer.over()[1]
        if self.typing:
            return
        if button == Pad.X and isinstance(target, CatalogueEntry) and target.ready:
            self._craft_now(target)
        elif button in CLICKING_BUTTONS and target:
            self._click(target, right=button == Pad.X, shift=button == Pad.Y)
        # The left trigger is what opens a chest, so a second pull of it must do no harm.
        elif button in (Pad.RIGHT_TRIGGER, Pad.RIGHT_STICK):
            slot = CURSOR if self._slots[CURSOR] else target
            if isinstance(slot, Slot) and self._stack_in(slot):
                self._send(Throw(slot, whole=button == Pad.RIGHT_STICK))
        elif button in (Pad.LEFT_SHOULDER, Pad.RIGHT_SHOULDER):
            block_slot = Slot("block", OUTPUT if self._slots.workspace.screen == "furnace" else 0)
            self._pointer.change_section(1 if button == Pad.RIGHT_SHOULDER else -1, block_slot)
        elif button == Pad.BACK:
            self._catalogue.searching = self._slots.workspace.screen != "chest"
        elif button == Pad.B:
            self._actions.append(CloseScreen())
        elif button == Pad.START:
            self._gestures.dragged = []
            self._pause()

    def release_button(self, button: str) -> None:
        if button in CLICKING_BUTTONS:
            self._gestures.release()

    def finish_typing(self, accepted: bool) -> None:
        self._catalogue.searching = False
        self._pointer.snap_to_first_entry()

    def prompts(self) -> Prompts:
        if self.typing:
            return {}
        return slot_prompts(self._pointer.over()[1], bool(self._slots[CURSOR]), self._slots.workspace.screen)

    def scroll(self, steps: int) -> None:
        self._catalogue.scroll(steps)

    def lose_focus(self) -> None:
        self._gestures.dragged, self._scrolling = [], False
        self._pause()

    def _send(self, action: object) -> None:
        self._actions.append(action)
        self._world.play("slot")

    def _stack_in(self, slot: Slot) -> ItemStack | None:
        return None if slot == BIN else self._slots.result() if slot == RESULT else self._slots[slot]

    def _craft_now(self, recipe: CatalogueEntry) -> None:
        """Lay a recipe out, and send what it makes to the pack."""
        for action in recipe.choose(False):
            self._send(action)
        if RESULT in self._pointer.slots:
            self._actions.append(QuickMove(RESULT))

    def _click(self, target: Slot | CatalogueEntry | None, right: bool, shift: bool) -> None:
        catalogue = self._catalogue
        catalogue.searching = catalogue.search.rect.contains(*self._pointer.place)
        if isinstance(target, Slot):
            self._gestures.press(target, right, shift, carrying=bool(self._slots[CURSOR]))
        elif target:
            for action in target.choose(shift):
                self._send(action)
        elif catalogue.track.contains(*self._pointer.place):
            self._scrolling = True
            catalogue.scroll_to(self._pointer.place[1])
        elif not any(panel.inset(-BETWEEN).contains(*self._pointer.place) for panel in self._panels):
            self._actions.append(Throw(CURSOR, whole=not right))

    def _lay_out(self, canvas: Canvas) -> None:
        """Draw the panels and their ornaments, and work out where the slots go."""
        workspace, places = self._slots.workspace, panels.places(self._slots, self._creative)
        rows, columns = (
            max(row for _, row in places.values()) + 1,
            0 if workspace.screen == "chest" else COLUMNS,
        )
        side = min(
            SLOT,
            (canvas.height - TITLE - 2 * PADDING) / rows,
            (canvas.width - 6 * PADDING) / (HOTBAR_SLOTS + columns),
        )
        book_width = columns and columns * side + 2 * PADDING + BETWEEN
        width, height = HOTBAR_SLOTS * side + 2 * PADDING, rows * side + TITLE + PADDING
        main = Rect((canvas.width - width + book_width) // 2, (canvas.height - height) // 2, width, height)
        self._panels = [main._replace(x=main.x - book_width, width=width + book_width)]

        def cell(column: float, row: float) -> Rect:
            return Rect(main.x + PADDING + column * side, main.y + TITLE + row * side, side, side)

        self._pointer.slots = {slot: cell(*place) for slot, place in places.items()}
        panels.draw_panel(canvas, main, self.caption)
        fuel = done = 0.0
        if workspace.screen == "furnace" and workspace.cell:
            fuel, done = panels.furnace_progress(self._world.blocks.data(*workspace.cell).values)
            panels.draw_progress(canvas, "flame", cell(*panels.FLAME), fuel)
        if workspace.screen in panels.ARROWS:
            panels.draw_progress(
                canvas, "arrow", cell(*panels.ARROWS[workspace.screen]), done or bool(self._slots.recipe())
            )
        if workspace.screen == "inventory":
            self._draw_portrait(canvas, cell(1.15, 0)._replace(width=2.8 * side, height=4 * side))
        if columns:
            self._draw_catalogue(
                canvas, main._replace(x=main.x - book_width, width=book_width - BETWEEN), side
            )

    def _draw_pointer(self, canvas: Canvas) -> None:
        """Mark the cell that it is on, and show what it carries or else a tooltip."""
        slots, on_gamepad = self._slots, self._shell.labels.on_gamepad
        if on_gamepad:
            self._pointer.snap()
        (x, y), (under, target) = self._pointer.place, self._pointer.over()
        if under:
            canvas.box(under.inset(1), (255, 246, 224, 60), 6)
        if under and on_gamepad:
            canvas.picture(ui_picture("slot_selected"), under.inset(-under.width / 10), 7)
            # A carried stack is held above the cell, and a tooltip below it, so that its row still shows.
            x, y = (x + SLOT / 3, y - SLOT / 2) if slots[CURSOR] else (x, y + SLOT)
        if carried := slots[CURSOR]:
            self._art.draw(canvas, carried, Rect(x - SLOT / 2, y - SLOT / 2, SLOT, SLOT), CARRIED_DEPTH)
        elif isinstance(target, CatalogueEntry):
            target.tooltip().draw(canvas, self._art, x, y)
        elif target and (stack := self._stack_in(target)):
            Tooltip.of(stack, self._art).draw(canvas, self._art, x, y)

    def _draw_portrait(self, canvas: Canvas, frame: Rect) -> None:
        worn = (self._slots[slot] for slot in self._slots.every("worn"))
        models = (self._world.content.item_fields(stack.item).model or "" for stack in worn if stack)
        picture = self._portrait((esper.component_for_entity(self._scene.viewer, Appearance).model, *models))
        width = frame.height * SIZE[0] / SIZE[1]
        panels.draw_well(canvas, frame, (58, 72, 84, 255))
        canvas.picture(picture, frame._replace(x=frame.middle[0] - width / 2, width=width), 2)

    def _draw_catalogue(self, canvas: Canvas, panel: Rect, side: float) -> None:
        conjuring = self._creative and self._slots.workspace.screen == "inventory"
        # Nothing moves while the pointer is over the book.
        slots, steady = self._slots, panel.contains(*self._pointer.place)
        state = conjuring or (
            slots.stock(),
            steady,
            [stack and stack.item for stack in map(slots.__getitem__, slots.every("block"))],
        )
        if self._entries_for != state:
            order = list(self._entries) if steady else []
            self._entries = palette(self._art, slots) if conjuring else recipe_book(self._art, slots, order)
            self._entries_for = state
        labels = self._shell.labels
        self._catalogue.search.hint = f"Search ({labels.of_button(Pad.BACK) if labels.on_gamepad else 'Tab'})"
        title = "Everything" if conjuring else "Recipes"
        # While the on-screen keyboard is open, the buttons are its own.
        note = (
            "" if labels.on_gamepad and self.typing else footnote(labels, conjuring, slots.workspace.screen)
        )
        self._catalogue.draw(canvas, panel, side, title, list(self._entries.values()), note)
