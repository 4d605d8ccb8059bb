"""A small user-interface toolkit, on which every screen is built.

`screen` has the stack of screens, and `canvas` draws boxes, pictures and text. `widgets` has buttons, sliders
and text fields, which `menu` lays out in rows, all in the one style of `frames`.
`icons` paints items, and `item_art` draws them in slots.

`text_area` is a field of several lines, `dialog` a question and `notices` the brief messages. `shimmer`
marks enchanted items. `player_view` is what the HUD is drawn from, and `sprite_batch` makes the draw call.
`toolbar` is a row of buttons for a screen that is not a menu.
"""
