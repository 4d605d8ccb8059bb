"""Columns, entities and mods' storage, to bytes and back."""
