"""The day and night cycle."""

from components.checked import set_unchecked
from systems.core.system import System


class TimeOfDaySystem(System):
    """Reads the rules' day length. Writes the clock's hour and day."""

    def process(self, dt: float) -> None:
        clock = self.world.clock
        days, hour = divmod(clock.hour + 24 * dt / self.world.rules.day_length, 24)
        set_unchecked(clock, "hour", hour)
        if days:
            clock.day += int(days)
