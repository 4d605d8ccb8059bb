"""The window, its input devices, and what is shown in it."""
