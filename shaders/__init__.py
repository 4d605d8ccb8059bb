"""GLSL sources. `systems/rendering/gl/program.py` compiles them."""
