"""GLSL sources: `.vert` and `.frag` shaders, and the `.glsl` files that they `#include`.

`systems/rendering/gl/program.py` compiles them, and `#define`s the constants that they share with Python.
"""
