"""The inspector with a free pointer: its card, its list of systems and its buttons, over a running world."""

from collections.abc import Callable
from typing import Protocol

from components import Phrase
from game.scheduling.switches import switch_all_on
from game.screens.gamepad.icons import RIGHT_STICK_TILT
from game.screens.gamepad.key_repeat import KeyRepeat
from game.screens.gamepad.sticks import Tilt, with_response_curve, without_dead_zone
from game.screens.hud.layout import MARGIN, HudLayout
from game.screens.hud.status_bars import draw_pointer
from game.screens.hud.switched_off import draw_switched_off
from game.screens.inspector import card, systems_panel
from game.screens.inspector.inspector import Inspector
from game.screens.inspector.system_list import SystemInfo
from game.screens.inspector.systems_panel import SystemsPanel
from game.screens.inspector.targets import Target, target_at
from game.screens.shell import Shell
from game.screens.ui.canvas import Canvas, Rect
from game.screens.ui.screen import Prompts, Screen
from game.screens.ui.toolbar import Tool, Toolbar
from game.screens.ui.widgets import TextField
from game.settings.buttons import Pad
from game.settings.keys import ADVANCEMENTS, CHAT, COMMAND, INSPECTOR, PAUSE, actions_of
from systems.rendering.report import RenderReport

SCREEN_ACTIONS = {ADVANCEMENTS, CHAT, COMMAND, PAUSE}
"""Keys go on to the screen below, so that a jump can be watched tick by tick, but for those of these."""
ROWS_PER_NOTCH, ROWS_PER_PAGE = 3, 12
POINTER_UNITS_PER_SECOND = 320.0
DRAG_COUNTS_PER_UNIT = 3.0
"""Dragging turns the view as if a captured mouse had moved this far."""
ROOMY_HEIGHT = 240
"""Panels that are lower than this, in canvas units, have fewer lines of help."""


class TimeControls(Protocol):
    """The pause and the single step, of a world that is played or of a replay."""

    @property
    def paused(self) -> bool: ...

    def toggle_pause(self) -> None: ...

    def step(self) -> None:
        """Pause, and run one tick."""

    def switch_refusal(self) -> str | None:
        """Why no system can be switched here, if none can."""


class InspectorScreen(Screen):
    """Lies over `below`, which goes on running and drawing the world. `leave` is called as it closes."""

    caption = Phrase("Inspector")
    keeps_world_running = True
    repeating_buttons = (Pad.RIGHT_SHOULDER,)

    def __init__(
        self,
        shell: Shell,
        below: Screen,
        inspector: Inspector,
        report: RenderReport,
        time: TimeControls,
        leave: Callable[[], None],
    ) -> None:
        self._shell = shell
        self._below = below
        self._inspector = inspector
        self._simulation = inspector.view.simulation
        self._report = report
        self._time = time
        self._leave = leave
        self._systems = SystemsPanel(self._simulation, self._toggle_system)
        self._lists_systems = self._searching = self._turning = False
        self._toolbar = Toolbar(shell.stack.play_click)
        self._repeat = KeyRepeat()
        self._pointer: tuple[float, float] | None = None
        """None until it has moved, which counts as the middle of the window."""
        self._size = (1.0, 1.0)
        self._pointed: Target | None = None
        self._covered: list[Rect] = []
        self._passed_on: set[str] = set()

    @property
    def typing(self) -> bool:
        return self._searching

    def draw(self, canvas: Canvas, dt: float) -> None:
        self._size = canvas.width, canvas.window_height
        if self._repeat.advance(dt):
            self._time.step()
        with self._simulation.active():
            self._follow_pointer(canvas, dt)
        self._draw_panels(canvas, dt)
        if self._shell.labels.on_gamepad and not self._lists_systems:
            x, y = self._pointer_or_middle
            draw_pointer(canvas, (2 * x - canvas.width) / canvas.height, 1 - 2 * y / canvas.height, depth=16)

    def press(self, key: str, shift: bool) -> None:
        actions = actions_of(self._shell.settings.values.keys, key)
        if key == "mouse_left":
            self._click()
        elif key == "mouse_right":
            self._turning = True
        elif key in ("pageup", "pagedown"):
            self.scroll((1 if key == "pagedown" else -1) * ROWS_PER_PAGE // ROWS_PER_NOTCH)
        elif key in ("enter", "num_enter") and self._lists_systems:
            self._searching = False
            self._systems.toggle_selected()
        elif key == "escape" and self._searching:
            self._searching = False
        elif self._searching and key != "tab" and not (INSPECTOR in actions and len(key) > 1):
            return  # It arrives again, as text.
        elif key == "escape" or INSPECTOR in actions:
            self._close()
        elif tool := next((tool for tool in self._tools() if tool.key == key), None):
            tool.action()
            if key == "period":
                self._repeat.press(key)
        elif not (actions & SCREEN_ACTIONS or (self._lists_systems and key in ("up", "down"))):
            self._passed_on.add(key)
            self._below.press(key, shift)

    def release(self, key: str) -> None:
        self._repeat.release(key)
        self._turning = self._turning and key != "mouse_right"
        self._below.release(key)

    def type(self, text: str) -> None:
        if self._searching:
            self._systems.search.type(text)

    def edit(self, motion: str) -> None:
        if self._lists_systems and motion in ("up", "down"):
            self._systems.move(1 if motion == "down" else -1)
        elif self._searching:
            self._systems.search.edit(motion)

    def point(self, x: float, y: float) -> None:
        if self._turning and self._pointer:
            last_x, last_y = self._pointer
            self._below.turn((x - last_x) * DRAG_COUNTS_PER_UNIT, (last_y - y) * DRAG_COUNTS_PER_UNIT)
        self._pointer = x, y
        if self._lists_systems:
            self._systems.point(x, y)

    def scroll(self, steps: int) -> None:
        over_card = self._inspector.card.rect in self._covered and self._is_over(self._inspector.card.rect)
        panel = self._systems if self._lists_systems and not over_card else self._inspector.card
        panel.scroll(steps * ROWS_PER_NOTCH)

    def press_button(self, button: str) -> None:
        if button == Pad.A and self._lists_systems:
            self._systems.toggle_selected()
        elif button == Pad.A:
            self._click()
        elif button == Pad.LEFT_TRIGGER and self._lists_systems:
            self._searching = True
        elif button == Pad.B and self._lists_systems:
            self._toggle_list()
        elif tool := next((tool for tool in self._tools() if tool.button == button), None):
            tool.action()

    def navigate(self, direction: str) -> None:
        self.edit(direction)

    def move_sticks(self, left: Tilt, right: Tilt, dt: float) -> None:
        dead_zone = self._shell.settings.values.gamepad_walk_dead_zone / 100
        across, up = with_response_curve(without_dead_zone(left, dead_zone))
        if (across or up) and not self._lists_systems:
            (x, y), (width, height) = self._pointer_or_middle, self._size
            step = POINTER_UNITS_PER_SECOND * dt
            self.point(min(max(x + across * step, 0), width), min(max(y - up * step, 0), height))

    def finish_typing(self, accepted: bool) -> None:
        self._searching = False

    def prompts(self) -> Prompts:
        if self._searching:
            return {}
        prompts: Prompts = {Phrase("Pin"): [Pad.A], Phrase("Scroll"): [RIGHT_STICK_TILT]}
        if self._lists_systems:
            prompts = {Phrase("Off, on"): [Pad.A], Phrase("Search"): [Pad.LEFT_TRIGGER]}
        for tool in self._tools():
            label = Phrase("Resume") if tool.button == Pad.X and self._time.paused else tool.label
            prompts[label] = [tool.button]
        return prompts

    def lose_focus(self) -> None:
        self._repeat.cancel()
        self._turning = False
        self._leave_keys()

    def close(self) -> None:
        self._leave_keys()
        self._leave()

    def _leave_keys(self) -> None:
        while self._passed_on:
            self._below.release(self._passed_on.pop())

    def _tools(self) -> list[Tool]:
        time = self._time
        tools = [
            Tool(Phrase("Pause"), "p", Pad.X, time.toggle_pause, time.paused),
            Tool(Phrase("One tick"), "period", Pad.RIGHT_SHOULDER, time.step),
            Tool(Phrase("Player"), "m", Pad.LEFT_SHOULDER, self._pin_player),
            Tool(Phrase("Systems"), "tab", Pad.Y, self._toggle_list, self._lists_systems),
        ]
        if self._simulation.schedule.switched_off and not time.switch_refusal():
            tools.append(Tool(Phrase("All on"), "o", Pad.RIGHT_TRIGGER, self._switch_all_on))
        tools.append(Tool(Phrase("Keep the card"), "k", Pad.BACK, self._keep_card))
        return [*tools, Tool(Phrase("Close"), "escape", Pad.B, self._close)]

    @property
    def _pointer_or_middle(self) -> tuple[float, float]:
        return self._pointer or (self._size[0] / 2, self._size[1] / 2)

    def _is_over(self, rect: Rect) -> bool:
        return rect.contains(*self._pointer_or_middle)

    def _follow_pointer(self, canvas: Canvas, dt: float) -> None:
        """While the pointer is over a panel, the card keeps its target, so that it can be reached."""
        inspector, world, frame = self._inspector, self._simulation.world, self._report.frame
        (x, y), (width, height) = self._pointer_or_middle, self._size
        self._pointed = None
        if frame and not any(map(self._is_over, self._covered)):
            self._pointed = target_at(world, frame, 2 * x / width - 1, 1 - 2 * y / height)
            inspector.watch.point_at(self._pointed)
        inspector.watch.update(world, dt, self._time.paused)
        for target in {self._pointed, inspector.watch.target}:
            if frame:
                inspector.mark(canvas, frame, target)

    def _draw_panels(self, canvas: Canvas, dt: float) -> None:
        inspector, labels, pointer = self._inspector, self._shell.labels, self._pointer_or_middle
        ticks = self._simulation.world.clock.ticks
        status = Phrase("Tick {tick}", tick=ticks)
        bar = self._toolbar.draw(canvas, [] if labels.on_gamepad else self._tools(), labels, pointer, status)
        room = Rect(MARGIN, MARGIN, canvas.width - 2 * MARGIN, bar.y - MARGIN - 3)
        is_roomy = room.height >= ROOMY_HEIGHT
        self._covered = [bar]
        if self._lists_systems:
            self._systems.draw(canvas, room, dt, self._searching, help_lines=6 if is_roomy else 2)
            self._covered.append(self._systems.rect)
        else:
            draw_switched_off(canvas, self._simulation.schedule, HudLayout(canvas.width, canvas.height))
        if not self._lists_systems or room.width >= card.WIDTH + systems_panel.WIDTH:
            inspector.card.draw(canvas, room, inspector.view.art, self._hint(), pointer, 3 if is_roomy else 1)
            self._covered.append(inspector.card.rect)

    def _hint(self) -> str:
        if self._shell.labels.on_gamepad:
            return Phrase("The left stick points. Green values have just changed.")
        if self._inspector.watch.pinned:
            return Phrase(
                "Green values have just changed. Click a heading to fold it, or the target to let it go."
            )
        return Phrase("Click to pin what you point at. Drag with the right button to look round.")

    def _click(self) -> None:
        pointer, inspector = self._pointer_or_middle, self._inspector
        self._searching = self._lists_systems and self._is_over(self._systems.search.rect)
        if self._toolbar.click(*pointer):
            return
        if self._lists_systems and self._is_over(self._systems.rect):
            if self._systems.point(*pointer):
                self._systems.toggle_selected()
        elif self._is_over(inspector.card.rect) and inspector.card.rect in self._covered:
            inspector.card.click(*pointer)
        elif not any(map(self._is_over, self._covered)):
            is_pinned = inspector.watch.pinned and inspector.watch.target == self._pointed
            inspector.watch.pin(None if is_pinned else self._pointed)

    def _pin_player(self) -> None:
        watch, player = self._inspector.watch, self._inspector.view.player
        watch.pin(None if watch.pinned and watch.target == player else player)

    def _toggle_list(self) -> None:
        self._lists_systems = not self._lists_systems
        self._searching = self._lists_systems and not self._shell.labels.on_gamepad
        self._systems.search = TextField(limit=systems_panel.MAX_SEARCH_CHARACTERS)
        self._leave_keys()

    def _toggle_system(self, system: SystemInfo) -> None:
        if refusal := self._time.switch_refusal() or system.why_essential:
            self._shell.notices.show(refusal)
            return
        self._shell.stack.play_click()
        with self._simulation.active():
            self._inspector.toggle(system)

    def _switch_all_on(self) -> None:
        with self._simulation.active():
            switch_all_on(self._simulation.schedule)

    def _keep_card(self) -> None:
        self._inspector.on_the_hud = True
        self._shell.stack.pop()

    def _close(self) -> None:
        self._inspector.on_the_hud = False
        self._shell.stack.pop()
