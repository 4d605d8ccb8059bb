"""Explosions: `system` burns fuses and applies each blast, and `crater` finds the blocks that it breaks."""
