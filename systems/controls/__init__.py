"""The systems that turn keyboard, mouse and gamepad input into the local player's `Intent`.

`input` handles buttons, walking and looking. `pointer` adapts the result for the isometric view.
"""
