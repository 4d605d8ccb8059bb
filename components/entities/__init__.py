"""The components that any entity may have, and those of creatures and loose blocks."""
