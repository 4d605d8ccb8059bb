"""Measurements of the real game. docs/performance.md has the method and the figures."""
