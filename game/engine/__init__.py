"""A running world: loading its mods, compiling its kernels, and stepping it at a fixed timestep."""
