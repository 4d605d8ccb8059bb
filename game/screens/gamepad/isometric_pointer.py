"""The isometric view's pointer, steered by the right stick."""

from math import hypot

from game.screens.gamepad.sticks import Tilt

BLOCKS_PER_SECOND = 11.0
MAX_BLOCKS = 6.0
"""The pointer stays about this near the player, since nothing further off is within reach."""
MAX_SHARE_OF_SCREEN = 0.95
START_BLOCKS = 2.0
"""How far below the middle of the screen it starts, which is on the ground at the player's feet."""
Pointing = tuple[float, float]
"""How far right of the screen's middle and above it, in half the screen's height."""


def steered(pointing: Pointing, tilt: Tilt, zoom: float, dt: float) -> Pointing:
    """Where the pointer is after a frame. `zoom` is the blocks from the screen's middle to its top."""
    step = BLOCKS_PER_SECOND / zoom * dt
    right, up = pointing[0] + tilt[0] * step, pointing[1] + tilt[1] * step
    distance, limit = hypot(right, up), min(MAX_BLOCKS / zoom, MAX_SHARE_OF_SCREEN)
    if distance > limit:
        return right * limit / distance, up * limit / distance
    return right, up
