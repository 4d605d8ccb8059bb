"""Gamepads: finding them, reading their sticks and buttons, and showing which button does what."""
