"""The window and the devices that come with it.

`context` gets an OpenGL context, and `window` passes input events to the top screen. `keyboard` names the
keys, `controls` turns keys into the game's actions through the bindings, and `speaker` plays sounds.
"""
