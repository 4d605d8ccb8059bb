"""GLSL sources. `systems/rendering/program.py` compiles them."""
