"""Pictures of a world, taken with no window."""
