"""A small interface kit: a canvas, widgets, menus, and the stack of screens."""
