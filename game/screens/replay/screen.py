"""The screen on which a recording is watched. It owns a `Playback`, and closes it on leaving the stack."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from components import GameError, Phrase, View
from components.content.translations import Translations
from components.phrase import shortened
from components.rules import TICKS_PER_SECOND
from game.replays.playback import Playback
from game.screens.gamepad.key_repeat import KeyRepeat
from game.screens.gamepad.sticks import CENTRED, Tilt
from game.screens.inspector.screen import DRAG_COUNTS_PER_UNIT, InspectorScreen
from game.screens.menus.start.loading import draw_progress
from game.screens.play.scene import LOADING_FRAME_SECONDS, LOADING_PAUSE_SECONDS
from game.screens.replay import timeline
from game.screens.replay.exports import enter_starting_world, save_test, show_failure
from game.screens.replay.menu import ReplayMenu
from game.screens.replay.player_hud import PlayerHud
from game.screens.replay.scene import ReplayScene
from game.screens.replay.spectating import Spectating
from game.screens.replay.timeline import Timeline, clock_time
from game.screens.replay.transport import Transport
from game.screens.shell import Shell
from game.screens.ui import toolbar
from game.screens.ui.canvas import Canvas, Rect
from game.screens.ui.screen import Prompts, Screen
from game.screens.ui.toolbar import Tool, Toolbar
from game.screens.ui.widgets import Button
from game.settings.buttons import Pad
from game.settings.keys import INSPECTOR, actions_of
from systems.core.kernel import AWAITED

SKIP_TICKS = 5 * TICKS_PER_SECOND
LEAD_IN_TICKS = 2 * TICKS_PER_SECOND
"""Going to a mark starts this long before it, to show what led up to it."""
MAX_AUDIBLE_SPEED = 2.0
REPEATING = {
    "left",
    "right",
    "comma",
    "period",
    Pad.DPAD_LEFT,
    Pad.DPAD_RIGHT,
    Pad.LEFT_SHOULDER,
    Pad.RIGHT_SHOULDER,
}
MAX_NAME_CHARACTERS, MAX_ERROR_CHARACTERS = 12, 300


class Replaying(Screen):
    """`enter` opens a world file and plays it."""

    has_background = True

    def __init__(self, shell: Shell, path: Path, enter: Callable[[Path], None]) -> None:
        self._shell = shell
        self._path = path
        self._enter = enter
        with ExitStack() as cleanup:
            self.playback = playback = cleanup.enter_context(closing(Playback(path, shell.mods)))
            scene = ReplayScene(playback, shell.settings.values, shell.display, shell.speaker)
            self.scene = cleanup.enter_context(closing(scene))
            self.transport = Transport(playback)
            self._spectating = Spectating(playback, scene, shell.settings.values)
            self._spectating.find_player()
            self._hud = PlayerHud(shell, scene)
            self._cleanup = cleanup.pop_all()
        self._timeline = Timeline(playback.marks)
        self._toolbar = Toolbar(shell.stack.play_click)
        self._bar = Rect(0, 0, 0, 0)
        self._repeat = KeyRepeat()
        self._pointer = (-1.0, -1.0)
        self._scrubbing = self._turning = False
        self._told: set[str] = set()
        """The warnings that the player has been shown."""
        self._shows_interface = True
        self._loaded = 0.0
        self._controls = self._bind_controls()
        self.caption = Phrase("Loading")

    @property
    def translations(self) -> Sequence[Translations]:
        return self.playback.simulation.world.content.translations

    def draw_background(self, dt: float, on_top: bool) -> None:
        if not self.plays:
            self._load()
        if not self.plays:
            return
        transport, scene = self.transport, self.scene
        if control := self._repeat.advance(dt):
            self._controls[control]()
        waits = self._scrubbing or not (on_top or self._shell.stack.top.keeps_world_running)
        try:
            seconds = transport.advance(0.0 if waits else dt)
        except GameError as error:
            self._leave()
            show_failure(self._shell, Phrase("The replay stopped"), error, self._path, self._enter)
            return
        if transport.has_rewound:
            scene.terrain.forget_the_future()
        if transport.has_jumped:
            scene.skip_events()
        self._spectating.find_player()
        self._spectating.update(dt)
        self._hud.update(transport.has_jumped)
        scene.draw(dt, seconds, transport.fraction, is_quiet=transport.speed > MAX_AUDIBLE_SPEED)
        if on_top and (news := [note for note in self._notes() if note not in self._told]):
            self._told.update(news)
            self._open_menu(news)

    def draw(self, canvas: Canvas, dt: float) -> None:
        if not self.plays:
            draw_progress(canvas, Phrase("Opening {title}", title=self._path.stem), self._loaded)
        elif self._shows_interface:
            self._draw_controls(canvas)
            self._hud.draw(canvas, dt)

    def press(self, key: str, shift: bool) -> None:
        if not self.plays:
            if key == "escape":
                self._leave()
        elif key == "mouse_left":
            self._click()
        elif key == "mouse_right":
            self._turning = True
        elif INSPECTOR in actions_of(self._shell.settings.values.keys, key):
            self._inspect()
        elif not self._use_control(key):
            self._spectating.press(key)

    def release(self, key: str) -> None:
        self._repeat.release(key)
        self._spectating.down.discard(key)
        if key in ("mouse_left", "mouse_right"):
            self._scrubbing = self._turning = False

    def press_button(self, button: str) -> None:
        if self.plays and not self._use_control(f"pad_{button}"):
            self._spectating.down.add(button)

    def release_button(self, button: str) -> None:
        self._repeat.release(f"pad_{button}")
        self._spectating.down.discard(button)

    def move_sticks(self, left: Tilt, right: Tilt, dt: float) -> None:
        self._spectating.sticks = left, right

    def prompts(self) -> Prompts:
        if not (self.plays and self._shows_interface):
            return {}
        return {
            Phrase("Resume") if self.transport.paused else Phrase("Pause"): [Pad.A],
            Phrase("Back, on"): [Pad.DPAD_LEFT, Pad.DPAD_RIGHT],
            self._speed_title(): [Pad.DPAD_UP, Pad.DPAD_DOWN],
            Phrase("One tick"): [Pad.LEFT_SHOULDER, Pad.RIGHT_SHOULDER],
            self._player_title(): [Pad.X],
            self._spectating.view_title: [Pad.Y],
            Phrase("Inspector"): [Pad.BACK],
            Phrase("Menu"): [Pad.B],
        }

    def point(self, x: float, y: float) -> None:
        last_x, last_y = self._pointer
        self._pointer = x, y
        if self._scrubbing:
            self.transport.seek(self._timeline.tick_at(x))
        elif self._turning:
            self.turn((x - last_x) * DRAG_COUNTS_PER_UNIT, (last_y - y) * DRAG_COUNTS_PER_UNIT)

    def turn(self, right: float, up: float) -> None:
        self._spectating.turn(right, up)

    def scroll(self, steps: int) -> None:
        if self.scene.camera.view is View.ISOMETRIC:
            self._spectating.zoom(-steps)
        else:
            self.transport.seek(self.transport.tick + steps * TICKS_PER_SECOND)

    def lose_focus(self) -> None:
        self._release_all()

    def close(self) -> None:
        self._cleanup.close()

    def _bind_controls(self) -> dict[str, Callable[[], object]]:
        """By key, or by `pad_` and a button."""
        transport, spectating = self.transport, self._spectating
        rows: list[tuple[Callable[[], object], str, Pad | None]] = [
            (transport.toggle_pause, "space", Pad.A),
            (partial(self._skip, -SKIP_TICKS), "left", Pad.DPAD_LEFT),
            (partial(self._skip, SKIP_TICKS), "right", Pad.DPAD_RIGHT),
            (partial(transport.change_speed, 1), "up", Pad.DPAD_UP),
            (partial(transport.change_speed, -1), "down", Pad.DPAD_DOWN),
            (partial(transport.step, -1), "comma", Pad.LEFT_SHOULDER),
            (transport.step, "period", Pad.RIGHT_SHOULDER),
            (partial(self._go_to_mark, -1), "bracketleft", None),
            (partial(self._go_to_mark, 1), "bracketright", None),
            (partial(transport.seek, 0), "home", None),
            (lambda: transport.seek(self.playback.length), "end", None),
            (spectating.next_player, "tab", Pad.X),
            (spectating.next_view, "c", Pad.Y),
            (self._inspect, "", Pad.BACK),
            (self._write_test, "t", None),
            (self._toggle_interface, "h", Pad.RIGHT_STICK),
            (self._open_menu, "escape", Pad.B),
            (self._open_menu, "", Pad.START),
        ]
        by_key = {key: action for action, key, _ in rows if key}
        return by_key | {f"pad_{button}": action for action, _, button in rows if button}

    def _use_control(self, control: str) -> bool:
        if control not in self._controls:
            return False
        self._controls[control]()
        if control.removeprefix("pad_") in REPEATING:
            self._repeat.press(control)
        return True

    def _load(self) -> None:
        until = time.monotonic() + LOADING_FRAME_SECONDS
        while self._loaded < 1 and time.monotonic() < until:
            self._loaded = self.scene.prepare()
            time.sleep(LOADING_PAUSE_SECONDS)
        # On a first launch, circuits would stand still until their kernels were compiled.
        if self._loaded >= 1 and not AWAITED:
            self.plays = True
            self.caption = Phrase("Replay of {title}", title=self._path.stem)

    def _draw_controls(self, canvas: Canvas) -> None:
        """They take a strip at the bottom, and the player's HUD fits above it."""
        playback, labels = self.playback, self._shell.labels
        self._bar = Rect(0, 0, 0, 0)
        if not labels.on_gamepad:
            self._bar = self._toolbar.draw(canvas, self._tools(), labels, self._pointer)
            canvas.reserve_bottom(canvas.height - self._bar.y)
        strip = canvas.reserve_bottom(timeline.HEIGHT + 1)
        margin = toolbar.WINDOW_MARGIN
        rect = Rect(margin, strip.y, strip.width - 2 * margin, timeline.HEIGHT)
        self._timeline.draw(canvas, rect, self.transport.tick, playback.length, playback.diverged_at)
        if self._scrubbing or rect.contains(*self._pointer):
            self._timeline.draw_tip(canvas, self._pointer[0])

    def _tools(self) -> list[Tool]:
        transport, spectating = self.transport, self._spectating
        inspector_keys = self._shell.settings.values.keys[INSPECTOR]
        return [
            Tool(Phrase("Pause"), "space", Pad.A, transport.toggle_pause, transport.paused),
            Tool(self._speed_title(), "", Pad.DPAD_UP, transport.cycle_speed, transport.speed != 1),
            Tool(self._player_title(), "tab", Pad.X, spectating.next_player),
            Tool(spectating.view_title, "c", Pad.Y, spectating.next_view),
            Tool(Phrase("Inspector"), next(iter(inspector_keys), ""), Pad.BACK, self._inspect),
            Tool(Phrase("Write a test"), "t", "", self._write_test),
            Tool(Phrase("Menu"), "escape", Pad.B, self._open_menu),
        ]

    def _speed_title(self) -> str:
        return Phrase("Speed {speed}×", speed=self.transport.speed)  # noqa: RUF001

    def _player_title(self) -> str:
        name = self._spectating.name if self.scene.player is not None else None
        return name[:MAX_NAME_CHARACTERS] if name else Phrase("Nobody")

    def _click(self) -> None:
        x, y = self._pointer
        if self._shows_interface and self._timeline.rect.contains(x, y):
            mark = self._timeline.mark_at(x)
            self._scrubbing = True
            self.transport.seek(mark.tick - LEAD_IN_TICKS if mark else self._timeline.tick_at(x))
        elif self._shows_interface and self._bar.contains(x, y):
            self._toolbar.click(x, y)
        else:
            self._turning = True

    def _skip(self, ticks: int) -> None:
        self.transport.seek(self.transport.tick + ticks)

    def _go_to_mark(self, direction: int) -> None:
        now = self.transport.tick
        starts = [max(mark.tick - LEAD_IN_TICKS, 0) for mark in self.playback.marks]
        if direction > 0:
            self.transport.seek(min((tick for tick in starts if tick > now), default=self.playback.length))
        else:
            # As with a song, a second press that comes soon goes further back.
            self.transport.seek(max((tick for tick in starts if tick < now - TICKS_PER_SECOND), default=0))

    def _toggle_interface(self) -> None:
        self._shows_interface = not self._shows_interface

    def _notes(self) -> list[str]:
        notes: list[str] = [*self.playback.notes]
        if (tick := self.playback.diverged_at) is not None:
            words = Phrase(
                "By {time} this replay no longer matches its recording, so the rest may not be what happened."
            )
            notes.append(words.given(time=clock_time(tick)))
        if error := self.playback.error:
            cause = shortened(f"{type(error).__name__}: {error}", MAX_ERROR_CHARACTERS)
            notes.append(Phrase("The game raised an error here. {error}", error=cause))
        return notes

    def _open_menu(self, notes: Sequence[str] = ()) -> None:
        actions = [
            Button(
                Phrase("Open its starting world"),
                partial(enter_starting_world, self._shell, self._path, self._enter),
            ),
            Button(Phrase("Write a test of this moment"), self._write_test),
        ]
        self._shows_interface = True
        self._open_screen(ReplayMenu(self._shell, notes, actions, self._leave))

    def _inspect(self) -> None:
        report = self.scene.report
        self._open_screen(
            InspectorScreen(self._shell, self, self._hud.inspector, report, self.transport, self._release_all)
        )

    def _write_test(self) -> None:
        if not self.transport.is_seeking:
            save_test(self._shell, self.playback)

    def _open_screen(self, screen: Screen) -> None:
        self._release_all()
        self._shell.stack.push(screen)

    def _release_all(self) -> None:
        self._repeat.cancel()
        self._spectating.down.clear()
        self._spectating.sticks = CENTRED, CENTRED
        self._scrubbing = self._turning = False

    def _leave(self) -> None:
        stack = self._shell.stack
        stack.pop_to(keep=stack.screens.index(self))
