"""The inspector: a look inside the running entity component system, for learning and for debugging.

It only reads the world, except that it can pause it and switch its systems off.

- `targets` finds the entity or block that is pointed at, `sections` reads it, and `values` writes any value
  as short text. `watch` keeps that reading up to date, and knows what has changed. `card` draws it.
- `system_list` describes the running systems, and `systems_panel` draws them with their switches.
  `panel` is what that and the card share.
- `inspector` holds what lasts while the player plays on, and `screen` is the inspector with a free pointer.
"""
