"""The transport controls of a replay, as on a tape deck: play, pause, speed, single steps and seeking."""

import time

from components import Phrase
from components.rules import TICK
from game.replays.playback import Playback

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
PLAYING_SECONDS, SEEKING_SECONDS = 0.04, 0.12
"""The most of one frame that ticks may take. A long seek goes on over several frames."""


class Transport:
    """Decides which ticks of a `Playback` run on each frame. It implements the inspector's `TimeControls`."""

    def __init__(self, playback: Playback) -> None:
        self.paused = False
        self.speed = 1.0
        self.fraction = 1.0
        """How far the frame is between the last two ticks."""
        self.has_jumped = self.has_rewound = False
        """Whether the last `advance` skipped some ticks, and whether it went back."""
        self._playback = playback
        self._goal: int | None = None
        """The tick that a seek or a step is on its way to."""
        self._accumulator = 0.0

    @property
    def tick(self) -> int:
        """Where the replay is, or is about to be."""
        return self._playback.tick if self._goal is None else self._goal

    @property
    def is_seeking(self) -> bool:
        return self._goal is not None

    @property
    def at_the_end(self) -> bool:
        """A simulation that has raised an error goes no further."""
        return self.tick >= self._playback.length or (
            self._playback.error is not None and not self.is_seeking
        )

    def toggle_pause(self) -> None:
        """At the end, playing begins again from the start."""
        self.paused = not self.paused
        if self.at_the_end and not self.paused:
            self.seek(0)

    def step(self, ticks: int = 1) -> None:
        self.paused = True
        self.seek(self.tick + ticks)

    def seek(self, tick: int) -> None:
        self._goal = min(max(tick, 0), self._playback.length)

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def cycle_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def switch_refusal(self) -> str:
        return Phrase("A replay cannot be changed. To try things out, open its starting world.")

    def advance(self, dt: float) -> float:
        """Run the ticks that are due after `dt` seconds. Returns the seconds that passed in the replay."""
        playback = self._playback
        self.has_jumped = self.has_rewound = False
        self.fraction = 1.0
        if self._goal is not None:
            return self._approach(self._goal)
        self.paused |= self.at_the_end
        if self.paused:
            self._accumulator = 0.0
            return 0.0
        self._accumulator += dt * self.speed
        ticks, self._accumulator = divmod(self._accumulator, TICK)
        self._run_until(min(playback.tick + int(ticks), playback.length), PLAYING_SECONDS)
        self.fraction = self._accumulator / TICK
        return dt * self.speed

    def _approach(self, goal: int) -> float:
        playback = self._playback
        began = playback.tick
        self.has_rewound = goal < began
        self.has_jumped = not 0 <= goal - began <= 1
        if self.has_jumped:
            playback.rewind_before(goal)
        self._run_until(goal, SEEKING_SECONDS)
        if playback.tick >= goal or playback.error:
            self._goal = None
        return abs(playback.tick - began) * TICK

    def _run_until(self, tick: int, seconds: float) -> None:
        playback = self._playback
        deadline = time.perf_counter() + seconds
        while playback.tick < tick and not playback.error:
            playback.step()
            if time.perf_counter() > deadline:
                return
