"""Systems driven by the clock: `time_of_day` runs the day and night cycle, and `timers` delayed calls."""
