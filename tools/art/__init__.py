"""Paints every texture the game ships. Run `python -m tools.art` to rewrite `assets/textures/`."""
