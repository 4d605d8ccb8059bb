"""The time of day, and timers."""
