"""Screenshots that are taken with no window: `framing.py` places the camera, and `screenshot.py` draws."""
