"""From presses, drags and releases on slots to inventory actions."""

import time
from collections.abc import Callable

from components import Click, QuickMove, Slot
from components.players.workspace import BIN, RESULT, Gather, Spread

DOUBLE_CLICK = 0.3
"""Seconds."""


class Gestures:
    """With an empty cursor a press acts at once. With a stack on it, it waits to see if it is a drag."""

    def __init__(self, send: Callable[[object], None]) -> None:
        self.dragged: list[Slot] = []
        self._send, self._right, self._shifting = send, False, False
        self._taken: tuple[Slot | None, float] = None, 0.0

    def press(self, slot: Slot, right: bool, shift: bool, carrying: bool) -> None:
        (last, when), self._taken = self._taken, (None, 0.0)
        self.dragged, self._right, self._shifting = [], right, shift
        if shift:
            self.dragged = [slot]
            self._send(QuickMove(slot))
        elif slot in (RESULT, BIN):
            self._send(Click(slot))
        elif slot == last and not right and time.monotonic() - when < DOUBLE_CLICK:
            self._send(Gather())
        elif carrying:
            self.dragged = [slot]
        else:
            self._taken = None if right else slot, time.monotonic()
            self._send(Click(slot, right))

    def pass_over(self, slot: Slot) -> None:
        """A drag with Shift sends each stack that it crosses to the other side."""
        if self.dragged and slot not in (*self.dragged, RESULT, BIN):
            self.dragged.append(slot)
            if self._shifting and slot.area == self.dragged[0].area:
                self._send(QuickMove(slot))

    def release(self) -> None:
        dragged, self.dragged = self.dragged, []
        if dragged and not self._shifting:
            self._send(
                Spread(tuple(dragged), self._right) if len(dragged) > 1 else Click(dragged[0], self._right)
            )
