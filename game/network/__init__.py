"""Playing together. `host` runs the one real simulation, and `guest` keeps a likeness of it."""
