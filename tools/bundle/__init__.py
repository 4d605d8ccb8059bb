"""Building the archives that play with no Python installed: `python -m tools.bundle windows`."""
