"""Spawning creatures, and their AI: each sets an `Intent`, as a keyboard would."""
