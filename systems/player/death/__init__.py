"""Joining, dying and respawning. `system` handles all three, and `respawn_point` chooses the place."""
