"""The inventory, crafting table, chest and furnace screen.

It draws the player's `Workspace` and slots, and never changes them. Input becomes actions in the player's
`Intent`, which `InventorySystem` carries out, so the same screen works for a host and for a guest.
"""

from collections.abc import Callable
from functools import lru_cache

import esper

from components import Appearance, CloseScreen, Intent, ItemStack, QuickMove, Slot, Throw
from components.players.inventory import HOTBAR_SLOTS
from components.players.survival import ToggleHints
from components.players.workspace import BIN, CURSOR, RESULT, Conjure, Swap
from game.screens.hud.hint_card import draw_hint
from game.screens.inventory import panels
from game.screens.inventory.catalogue import COLUMNS, Catalogue, CatalogueEntry
from game.screens.inventory.gestures import Gestures
from game.screens.inventory.palette import palette
from game.screens.inventory.panels import PADDING, TITLE_HEIGHT
from game.screens.inventory.pointer import DIRECTIONS, Pointer
from game.screens.inventory.portrait import SIZE, portrait
from game.screens.inventory.prompts import footnote, slot_prompts
from game.screens.inventory.recipe_book import recipe_book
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
from systems.shared.items.containers import FUEL, OUTPUT, OpenContainers

SLOT_SIZE, PANEL_GAP = 24.0, 6.0
CARRIED_DEPTH = 10
MIN_HINT_HEIGHT = 50
"""The hint card shows only if there is more room than this above the panels."""
DIMMING = (12, 9, 8, 120)
DRAGGED_COLOR = (104, 84, 52, 255)
HOVER_COLOR = (255, 246, 224, 60)
CLICKING_BUTTONS = (Pad.A, Pad.X, Pad.Y)
"""The gamepad buttons that act as a click, a right click and a click with Shift."""


class InventoryScreen(Screen):
    """Shows whichever screen `Workspace.screen` names. Construct it with the simulation active."""

    keeps_world_running = True
    repeating_buttons = (Pad.RIGHT_TRIGGER,)

    def __init__(self, shell: Shell, scene: Scene, art: ItemArt, pause: Callable[[], None]) -> None:
        self._shell = shell
        self._scene = scene
        self._art = art
        self._pause = pause
        self._world = world = scene.simulation.world
        self._slots = OpenContainers(world, scene.viewer)
        self._actions = esper.component_for_entity(scene.viewer, Intent).actions
        self._creative = is_creative(scene.viewer)
        cell = self._slots.workspace.cell
        block = world.blocks.at(*cell) if cell else None
        self.caption = world.content.title(block.definition.item or block.name) if block else "Inventory"
        self._catalogue = Catalogue(art)
        self._gestures = Gestures(self._send)
        self._portrait = lru_cache(maxsize=1)(lambda models: Picture(portrait(world.content, models)))
        self._entries: dict[str, CatalogueEntry] = {}
        self._entries_inputs: object = None
        """What `_entries` was built from. It is built again when this changes."""
        in_hand = Slot("pack", esper.component_for_entity(scene.viewer, Intent).slot)
        self._pointer = Pointer(self._catalogue, in_hand)
        self._bounds: Rect | None = None
        """The rectangle round both panels, once they have been laid out."""
        self._dragging_scroll_bar = False

    @property
    def typing(self) -> bool:
        return self._catalogue.searching

    def draw(self, canvas: Canvas, dt: float) -> None:
        canvas.box(Rect(0, 0, canvas.width, canvas.height), DIMMING, -4)
        with self._scene.simulation.active():
            self._lay_out(canvas)
            if self._bounds and self._bounds.y > MIN_HINT_HEIGHT:
                draw_hint(canvas, self._scene.viewer, self._art, self._shell, canvas.width - 12)
        for slot, rect in self._pointer.slots.items():
            self._draw_slot(canvas, slot, rect)

        if not (self._shell.labels.on_gamepad and self.typing):
            self._draw_pointer(canvas)

    def press(self, key: str, shift: bool) -> None:
        catalogue = self._catalogue
        _, target = self._pointer.over()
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
        elif target:
            for number, control in enumerate(SLOT_CONTROLS):
                if control in bound:
                    self._move_to_hotbar(target, number)
                    break

    def release(self, key: str) -> None:
        if key not in ("lshift", "rshift", *DIRECTIONS):
            self._dragging_scroll_bar = False
            self._gestures.release()

    def point(self, x: float, y: float) -> None:
        self._pointer.position = x, y
        if self._dragging_scroll_bar:
            self._catalogue.scroll_to(y)
        elif isinstance(target := self._pointer.over()[1], Slot):
            self._gestures.pass_over(target)

    def type(self, text: str) -> None:
        if self._catalogue.searching:
            self._catalogue.search.type(text)

    def edit(self, motion: str) -> None:
        if self._catalogue.searching:
            self._catalogue.search.edit(motion)
        elif motion in DIRECTIONS:
            self.navigate(motion)

    def navigate(self, direction: str) -> None:
        self._pointer.step(direction)
        self.point(*self._pointer.position)

    def press_button(self, button: str) -> None:
        target = self._pointer.over()[1]
        if self.typing:
            return
        if button == Pad.X and isinstance(target, CatalogueEntry) and target.ready:
            self._craft_now(target)
        elif button in CLICKING_BUTTONS and target:
            self._click(target, right=button == Pad.X, shift=button == Pad.Y)
        # The left trigger does nothing here: it opens a chest, and may well be pulled twice.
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
        self._gestures.dragged = []
        self._dragging_scroll_bar = False
        self._pause()

    def _send(self, action: object) -> None:
        """Queue an action, and play the sound of a slot."""
        self._actions.append(action)
        self._world.play("slot")

    def _stack_in(self, slot: Slot) -> ItemStack | None:
        if slot == BIN:
            return None
        if slot == RESULT:
            return self._slots.result()
        return self._slots[slot]

    def _move_to_hotbar(self, target: Slot | CatalogueEntry, number: int) -> None:
        """A number key swaps a slot with that slot of the hotbar, or fills it from the creative palette."""
        if isinstance(target, Slot):
            self._send(Swap(target, number))
        elif target.ready is None:
            self._send(Conjure(target.stack.item, Slot("pack", number)))

    def _craft_now(self, recipe: CatalogueEntry) -> None:
        """Lay a recipe out, and send what it makes to the pack."""
        for action in recipe.choose(False):
            self._send(action)
        if RESULT in self._pointer.slots:
            self._actions.append(QuickMove(RESULT))

    def _click(self, target: Slot | CatalogueEntry | None, right: bool, shift: bool) -> None:
        """Click a slot, an entry or the scroll bar.

        A click outside the panels throws what is on the cursor.
        """
        catalogue = self._catalogue
        catalogue.searching = catalogue.search.rect.contains(*self._pointer.position)
        if isinstance(target, Slot):
            self._gestures.press(target, right, shift, carrying=bool(self._slots[CURSOR]))
        elif target:
            for action in target.choose(shift):
                self._send(action)
        elif catalogue.track.contains(*self._pointer.position):
            self._dragging_scroll_bar = True
            catalogue.scroll_to(self._pointer.position[1])
        elif not (self._bounds and self._bounds.inset(-PANEL_GAP).contains(*self._pointer.position)):
            self._actions.append(Throw(CURSOR, whole=not right))

    def _lay_out(self, canvas: Canvas) -> None:
        """Work out where the slots go, and draw the panels with all that is on them but the slots."""
        workspace = self._slots.workspace
        positions = panels.slot_positions(self._slots, self._creative)
        rows = max(row for _, row in positions.values()) + 1
        has_catalogue = workspace.screen != "chest"
        catalogue_columns = COLUMNS if has_catalogue else 0
        # Slots shrink if the canvas is too small for their usual size.
        size = min(
            SLOT_SIZE,
            (canvas.height - TITLE_HEIGHT - 2 * PADDING) / rows,
            (canvas.width - 6 * PADDING) / (HOTBAR_SLOTS + catalogue_columns),
        )
        catalogue_width = COLUMNS * size + 2 * PADDING + PANEL_GAP if has_catalogue else 0
        width = HOTBAR_SLOTS * size + 2 * PADDING
        height = rows * size + TITLE_HEIGHT + PADDING
        main = Rect(
            (canvas.width - width + catalogue_width) // 2, (canvas.height - height) // 2, width, height
        )
        both_panels = main._replace(x=main.x - catalogue_width, width=width + catalogue_width)
        self._bounds = both_panels

        def cell(column: float, row: float) -> Rect:
            return Rect(main.x + PADDING + column * size, main.y + TITLE_HEIGHT + row * size, size, size)

        self._pointer.slots = {slot: cell(*position) for slot, position in positions.items()}
        panels.draw_panel(canvas, main, self.caption)
        smelted = 0.0
        if workspace.screen == "furnace" and workspace.cell:
            fuel_left, smelted = panels.furnace_progress(self._world.blocks.data(*workspace.cell).values)
            panels.draw_progress(canvas, "flame", cell(*panels.FLAME_POSITION), fuel_left)
        if workspace.screen in panels.ARROW_POSITIONS:
            # On a crafting grid, the arrow is full whenever the grid makes something.
            filled = smelted or (1.0 if self._slots.recipe() else 0.0)
            panels.draw_progress(canvas, "arrow", cell(*panels.ARROW_POSITIONS[workspace.screen]), filled)
        if workspace.screen == "inventory":
            self._draw_portrait(canvas, cell(1.15, 0)._replace(width=2.8 * size, height=4 * size))
        if has_catalogue:
            self._draw_catalogue(canvas, both_panels._replace(width=catalogue_width - PANEL_GAP), size)

    def _draw_slot(self, canvas: Canvas, slot: Slot, rect: Rect) -> None:
        """Draw a slot with its stack, or if it is empty, with a faint picture of what it is for."""
        panels.draw_slot_background(canvas, rect, DRAGGED_COLOR if slot in self._gestures.dragged else None)
        if stack := self._stack_in(slot):
            self._art.draw(canvas, stack, rect, 3)
            return
        is_fuel = slot == Slot("block", FUEL) and self._slots.workspace.screen == "furnace"
        picture = "slot_fuel" if is_fuel else panels.EMPTY_SLOT_PICTURES.get(slot)
        if picture:
            canvas.picture(ui_picture(picture), rect.inset(rect.width / 6), 2)

    def _draw_pointer(self, canvas: Canvas) -> None:
        """Highlight the cell under the pointer, and draw the stack on the cursor or else a tooltip."""
        slots = self._slots
        on_gamepad = self._shell.labels.on_gamepad
        if on_gamepad:
            self._pointer.snap()
        x, y = self._pointer.position
        under, target = self._pointer.over()
        if under:
            canvas.box(under.inset(1), HOVER_COLOR, 6)
        if under and on_gamepad:
            canvas.picture(ui_picture("slot_selected"), under.inset(-under.width / 10), 7)
            # A carried stack is held above the cell, and a tooltip below it, so that its row still shows.
            if slots[CURSOR]:
                x += SLOT_SIZE / 3
                y -= SLOT_SIZE / 2
            else:
                y += SLOT_SIZE
        if carried := slots[CURSOR]:
            self._art.draw(
                canvas,
                carried,
                Rect(x - SLOT_SIZE / 2, y - SLOT_SIZE / 2, SLOT_SIZE, SLOT_SIZE),
                CARRIED_DEPTH,
            )
        elif isinstance(target, CatalogueEntry):
            target.tooltip().draw(canvas, self._art, x, y)
        elif target and (stack := self._stack_in(target)):
            Tooltip.of(stack, self._art).draw(canvas, self._art, x, y)

    def _draw_portrait(self, canvas: Canvas, frame: Rect) -> None:
        worn = (self._slots[slot] for slot in self._slots.every("worn"))
        models = (self._world.content.item_definition(stack.item).model or "" for stack in worn if stack)
        picture = self._portrait((esper.component_for_entity(self._scene.viewer, Appearance).model, *models))
        width = frame.height * SIZE[0] / SIZE[1]
        panels.draw_slot_background(canvas, frame, (58, 72, 84, 255))
        canvas.picture(picture, frame._replace(x=frame.middle[0] - width / 2, width=width), 2)

    def _draw_catalogue(self, canvas: Canvas, panel: Rect, cell_size: float) -> None:
        screen = self._slots.workspace.screen
        is_palette = self._creative and screen == "inventory"
        if not is_palette:
            self._refresh_recipes(keep_order=panel.contains(*self._pointer.position))
        elif not self._entries:
            self._entries = palette(self._art, self._slots)
        labels = self._shell.labels
        search_control = labels.of_button(Pad.BACK) if labels.on_gamepad else "Tab"
        self._catalogue.search.hint = f"Search ({search_control})"
        title = "Everything" if is_palette else "Recipes"
        # While the on-screen keyboard is open, the buttons that the footnote names work the keyboard.
        note = "" if labels.on_gamepad and self.typing else footnote(labels, is_palette, screen)
        self._catalogue.draw(canvas, panel, cell_size, title, list(self._entries.values()), note)

    def _refresh_recipes(self, keep_order: bool) -> None:
        """Rebuild the recipe book if it is out of date. `keep_order` stops it moving under the pointer."""
        slots = self._slots
        block_stacks = [slots[slot] for slot in slots.every("block")]
        inputs = slots.stock(), keep_order, [stack.item if stack else None for stack in block_stacks]
        if inputs != self._entries_inputs:
            self._entries = recipe_book(self._art, slots, list(self._entries) if keep_order else [])
            self._entries_inputs = inputs
