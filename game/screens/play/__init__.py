"""The screen on which a world is played."""
