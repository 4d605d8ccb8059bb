"""The window class of the system that the game is running on."""

import sys

if sys.platform == "win32":
    from systems.platforms.win32 import Win32Window as NativeWindow
elif sys.platform == "darwin":
    from systems.platforms.cocoa import CocoaWindow as NativeWindow
else:
    from systems.platforms.x11 import X11Window as NativeWindow

__all__ = ["NativeWindow"]
