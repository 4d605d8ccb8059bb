"""Gesture recognition: turns clicks, double clicks and drags on slots into inventory actions."""

import time
from collections.abc import Callable

from components import Click, QuickMove, Slot
from components.players.workspace import BIN, RESULT, Gather, Spread

DOUBLE_CLICK_SECONDS = 0.3


class Gestures:
    """Sends the action for each gesture to `send`.

    With an empty cursor, a press acts at once. With a stack on the cursor, nothing is sent until the release,
    which shows whether the press was a click on one slot or a drag that spreads the stack over several.
    """

    def __init__(self, send: Callable[[object], None]) -> None:
        self._send = send
        self.dragged: list[Slot] = []
        """The slots that the current drag has crossed."""
        self._right = False
        self._shift = False
        self._last_pickup: tuple[Slot, float] | None = None
        """The slot and the time, if the last press was a left click with an empty cursor."""

    def press(self, slot: Slot, right: bool, shift: bool, carrying: bool) -> None:
        """A button went down on a slot. `carrying` says whether there is a stack on the cursor."""
        double_click = not right and self._just_picked_up_from(slot)
        self._last_pickup = None
        self.dragged = []
        self._right = right
        self._shift = shift
        if shift:
            self.dragged = [slot]
            self._send(QuickMove(slot))
        elif slot in (RESULT, BIN):
            self._send(Click(slot))
        elif double_click:
            self._send(Gather())
        elif carrying:
            self.dragged = [slot]
        else:
            if not right:
                self._last_pickup = slot, time.monotonic()
            self._send(Click(slot, right))

    def pass_over(self, slot: Slot) -> None:
        """The pointer is over a slot. A drag with Shift quick-moves each stack of the area where it began."""
        if self.dragged and slot not in (*self.dragged, RESULT, BIN):
            self.dragged.append(slot)
            if self._shift and slot.area == self.dragged[0].area:
                self._send(QuickMove(slot))

    def release(self) -> None:
        dragged = self.dragged
        self.dragged = []
        if not dragged or self._shift:
            return
        if len(dragged) > 1:
            self._send(Spread(tuple(dragged), one_each=self._right))
        else:
            self._send(Click(dragged[0], self._right))

    def _just_picked_up_from(self, slot: Slot) -> bool:
        if self._last_pickup is None:
            return False
        last_slot, when = self._last_pickup
        return slot == last_slot and time.monotonic() - when < DOUBLE_CLICK_SECONDS
