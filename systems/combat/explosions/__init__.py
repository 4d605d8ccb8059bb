"""Fuses, blasts and craters."""
