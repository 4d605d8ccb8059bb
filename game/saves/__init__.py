"""Keeping a running world and its file in step: loading, autosaving, and turning things to bytes."""
