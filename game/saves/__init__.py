"""The world file. docs/world-format.md is its specification."""
