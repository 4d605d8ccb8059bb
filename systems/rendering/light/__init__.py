"""How bright things are drawn: the sun and sky, the light on moving things, and exposure."""
