"""Key repeat, which the system gives a keyboard but not a gamepad."""

DELAY_SECONDS, INTERVAL_SECONDS = 0.4, 0.09


class KeyRepeat:
    """The button that was pressed last repeats while it is held: after a delay, and then at an interval."""

    def __init__(self) -> None:
        self._button: str | None = None
        self._seconds_left = 0.0

    def press(self, button: str) -> None:
        self._button, self._seconds_left = button, DELAY_SECONDS

    def release(self, button: str) -> None:
        if button == self._button:
            self.cancel()

    def cancel(self) -> None:
        self._button = None

    def advance(self, dt: float) -> str | None:
        """The button that repeats on this frame, if any. A slow frame gives one repeat, and not a burst."""
        if self._button is None:
            return None
        self._seconds_left -= dt
        if self._seconds_left > 0:
            return None
        self._seconds_left = max(self._seconds_left + INTERVAL_SECONDS, 0.0)
        return self._button
