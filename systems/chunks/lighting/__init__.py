"""Sky light and block light, by flood fill."""
