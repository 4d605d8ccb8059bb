"""The window, its input devices, and everything that is shown in it.

The interface is a stack of screens (`ui/screen.py`). `app.py` runs the frame loop, which draws the top
screen, and `shell.py` holds the services that all screens share.

- `window/`: the window, its OpenGL context, the keyboard, the mouse and sound output.
- `gamepad/`: gamepad input, and the prompts that name a gamepad's buttons.
- `ui/`: the toolkit that screens are built with: a canvas, widgets and menus.
- `menus/`: the title screen, the pause menu, the settings and the other menus.
- `play/`: the screen on which a world is played.
- `replay/`: the screen on which a recording is watched.
- `inspector/`: the inspector, which shows a world's components and systems.
- `hud/`: the heads-up display over the world.
- `inventory/`: the screens that have item slots.
- `maps/`: the map, on the HUD and on a screen of its own.
- `capture/`: screenshots, with or without a window.
"""
