"""From blocks and light to quads, by greedy meshing."""
