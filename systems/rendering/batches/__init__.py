"""Instanced batches: many models or items, collected and then drawn in one call."""
