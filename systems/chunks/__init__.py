"""The voxel engine, in reading order: streaming, lighting, meshing."""
