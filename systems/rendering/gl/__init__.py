"""OpenGL objects: shader programs, textures and buffers, within the driver's limits."""
