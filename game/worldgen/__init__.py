"""Terrain generators. A column is a pure function of the seed and its position."""
