"""The menus that open over a world, starting with `pause`."""
