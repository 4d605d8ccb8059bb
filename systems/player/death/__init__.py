"""Joining, dying and respawning."""
