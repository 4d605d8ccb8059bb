"""The grid of blocks: its shape, its storage, and reading and writing it by name."""
