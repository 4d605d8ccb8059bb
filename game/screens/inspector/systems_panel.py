"""The panel that lists the systems in the order that they run, each with its cost and its switch."""

from collections.abc import Callable
from itertools import groupby

from components import Phrase
from game.engine.simulation import Simulation
from game.screens.inspector.panel import (
    DEPTH,
    FAINT,
    HEADING_BAND,
    PADDING,
    ScrollingRows,
    draw_help,
    draw_panel,
)
from game.screens.inspector.system_list import SystemInfo, list_systems
from game.screens.ui.canvas import ALERT, CREAM, GOLD, MUTED, Canvas, Color, Rect
from game.screens.ui.widgets import FILL_COLOR, HIGHLIGHT, HINT_COLOR, TRACK_COLOR, TextField
from systems import Phase

WIDTH = 216
SEARCH_HEIGHT = 15
MAX_SEARCH_CHARACTERS = 40
REFRESH_SECONDS = 0.5
FULL_BAR_MILLISECONDS = 0.5
COST_BAR: Color = (255, 208, 92, 40)
PHASE_TITLES = {
    Phase.INPUT: Phrase("Input: what bodies want"),
    Phase.SIMULATE: Phrase("Simulate: what happens"),
    Phase.WORLD: Phrase("World: what blocks do"),
    Phase.PRESENT: Phrase("Present: once a frame"),
}


class SystemsPanel:
    """What is typed searches the systems' names and docstrings. `toggle` is asked to switch one."""

    def __init__(self, simulation: Simulation, toggle: Callable[[SystemInfo], None]) -> None:
        self.rect = Rect(0, 0, 0, 0)
        self.search = TextField(limit=MAX_SEARCH_CHARACTERS)
        self._simulation = simulation
        self._toggle = toggle
        self._list = ScrollingRows()
        self._systems: list[SystemInfo] = []
        self._rows: list[SystemInfo | Phase] = []
        self._selected = 0
        """An index into `_rows`."""
        self._seconds = REFRESH_SECONDS
        self._searched: str | None = None

    @property
    def selected(self) -> SystemInfo | None:
        row = self._rows[self._selected] if self._selected < len(self._rows) else None
        return row if isinstance(row, SystemInfo) else None

    def scroll(self, rows: int) -> None:
        self._list.first += rows

    def move(self, step: int) -> None:
        """Select the next system, or with -1 the one before. It wraps at the ends."""
        for _ in range(min(len(self._rows), 2)):
            self._selected = (self._selected + step) % len(self._rows)
            if self.selected:
                break
        self._list.reveal(self._selected - 1)  # With its phase's heading, if it is the first.
        self._list.reveal(self._selected)

    def point(self, x: float, y: float) -> bool:
        """Select the system under the pointer. Returns whether there is one."""
        index = self._list.index_at(x, y)
        if index is None or index >= len(self._rows) or isinstance(self._rows[index], Phase):
            return False
        self._selected = index
        return True

    def toggle_selected(self) -> None:
        self.refresh(0.0)
        if system := self.selected:
            self._toggle(system)

    def refresh(self, dt: float) -> None:
        self._seconds += dt
        if self._seconds >= REFRESH_SECONDS:
            self._seconds = 0.0
            self._systems = list_systems(self._simulation)
        search = self.search.text
        found = [system for system in self._systems if system.matches(search)]
        self._rows = []
        for phase, group in groupby(found, key=lambda system: system.entry.phase):
            self._rows += [phase, *group]
        if search != self._searched:
            self._searched = search
            named = [system for system in found if system.name.casefold().startswith(search.casefold())]
            self._selected = self._rows.index((named or found)[0]) if found else 0
            self._list.first = 0
            self._list.reveal(self._selected if search else 0)

    def draw(self, canvas: Canvas, room: Rect, dt: float, is_typing: bool, help_lines: int) -> None:
        """Draw at the left of `room`."""
        self.refresh(dt)
        self.rect = rect = room._replace(width=min(WIDTH, room.width))
        draw_panel(canvas, rect)
        self._draw_search(canvas, is_typing)
        bottom = draw_help(canvas, rect, self._help(), help_lines)
        top = self.search.rect.bottom + 3
        places = self._list.lay_out(
            canvas, Rect(rect.x + 4, top, rect.width - 8, bottom - top), len(self._rows)
        )
        for index, place in places.items():
            row = self._rows[index]
            if isinstance(row, Phase):
                self._draw_phase(canvas, row, place)
            else:
                self._draw_system(canvas, row, place, index == self._selected)

    def _help(self) -> list[tuple[str, Color]]:
        if (system := self.selected) is None:
            return [(Phrase("No system matches."), FAINT)]
        entry = system.entry
        texts = [(system.why_essential, ALERT), (system.purpose, CREAM), (system.summary, MUTED)]
        if entry.mod:
            texts.append((Phrase("From the mod {mod}", mod=entry.mod), FAINT))
        if entry.every > 1:
            texts.append((Phrase("It runs on one tick in {count}.", count=entry.every), FAINT))
        return texts

    def _draw_search(self, canvas: Canvas, is_typing: bool) -> None:
        field = self.search
        field.rect = rect = Rect(self.rect.x + 4, self.rect.y + 4, self.rect.width - 8, SEARCH_HEIGHT)
        canvas.box(rect, GOLD if is_typing else TRACK_COLOR, DEPTH + 1)
        canvas.box(rect.inset(1), (20, 14, 13, 255), DEPTH + 1)
        words = canvas.fit(field.text or Phrase("Search the systems"), rect.width - 2 * PADDING)
        canvas.text(words, rect.x + 4, rect.middle[1], CREAM if field.text else HINT_COLOR, depth=DEPTH + 2)
        if is_typing:
            x = min(rect.x + 3 + canvas.measure(field.text[: field.caret]), rect.right - 3)
            canvas.box(Rect(x, rect.y + 3, 1, rect.height - 6), GOLD, DEPTH + 3)

    def _draw_phase(self, canvas: Canvas, phase: Phase, place: Rect) -> None:
        off = self._simulation.schedule.switched_off
        running = [
            each for each in self._systems if each.entry.phase is phase and each.entry.place not in off
        ]
        total = f"{sum(each.milliseconds for each in running):.2f} ms"
        canvas.box(place._replace(height=place.height - 1), HEADING_BAND, DEPTH + 1)
        title = canvas.fit(PHASE_TITLES[phase], place.width - canvas.measure(total) - 10)
        canvas.text(title, place.x + 2, place.middle[1], GOLD, depth=DEPTH + 2)
        canvas.text(total, place.right - 2, place.middle[1], GOLD, "right", depth=DEPTH + 2)

    def _draw_system(self, canvas: Canvas, system: SystemInfo, place: Rect, is_selected: bool) -> None:
        is_on = system.entry.place not in self._simulation.schedule.switched_off
        y = place.middle[1]
        if is_selected:
            canvas.box(place, HIGHLIGHT, DEPTH + 1)
            canvas.box(place._replace(width=1), GOLD, DEPTH + 1)
        _draw_switch(canvas, Rect(place.x + 3, place.y + 2, 12, 6), is_on, bool(system.why_essential))
        cost = f"{system.milliseconds:.3f}" if is_on else Phrase("Switched off")
        if is_on:
            length = min(system.milliseconds / FULL_BAR_MILLISECONDS, 1) * place.width / 2
            canvas.box(Rect(place.right - length, place.y + 1, length, place.height - 2), COST_BAR, DEPTH + 1)
        name = f"{system.name} ({system.entry.mod})" if system.entry.mod else system.name
        name = canvas.fit(name, place.width - 26 - canvas.measure(cost))
        canvas.text(name, place.x + 19, y, CREAM if is_on else ALERT, depth=DEPTH + 2)
        canvas.text(cost, place.right - 2, y, MUTED if is_on else ALERT, "right", depth=DEPTH + 2)


def _draw_switch(canvas: Canvas, track: Rect, is_on: bool, is_locked: bool) -> None:
    """A knob at the right of a green track, or at the left of a red one. A locked one is grey."""
    color = TRACK_COLOR if is_locked else FILL_COLOR if is_on else (150, 58, 44, 255)
    canvas.box(track, color, DEPTH + 2)
    knob = Rect(track.right - 6 if is_on else track.x, track.y, 6, track.height).inset(1)
    canvas.box(knob, FAINT if is_locked else CREAM, DEPTH + 3)
