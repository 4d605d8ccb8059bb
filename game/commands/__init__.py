"""The chat line and its commands."""
