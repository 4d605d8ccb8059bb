"""Geometry and motion: boxes, sweeps, rays and paths through the blocks."""
