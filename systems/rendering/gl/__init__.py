"""Thin wrappers round OpenGL: shader programs, textures, buffers, framebuffers and state.

Each keeps within the limits of the driver, which `driver.py` reads.
"""
