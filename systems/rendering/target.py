"""Render targets: the places that a render pass can draw to.

The window is one. `gl/offscreen.py` has the other kind, a framebuffer that is never shown.
"""

from typing import Protocol

WINDOW_FRAMEBUFFER = 0
"""OpenGL's name for the default framebuffer, which belongs to the window."""


class RenderTarget(Protocol):
    """A framebuffer with colour and depth, and its size."""

    @property
    def framebuffer(self) -> int:
        """OpenGL's name for the framebuffer."""

    @property
    def size(self) -> tuple[int, int]:
        """The width and height in pixels."""
