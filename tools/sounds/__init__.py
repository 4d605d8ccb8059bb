"""Synthesises every sound the game ships. Run `python -m tools.sounds` to rewrite `assets/sounds/`."""
