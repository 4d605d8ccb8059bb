"""The arithmetic of a thumbstick: its dead zone, its response curve, and the direction that it points in."""

from math import hypot

Tilt = tuple[float, float]
"""How far a stick is pushed to the right and up, each from -1 to 1."""
CENTRED: Tilt = (0.0, 0.0)
FULL_TILT = 0.95
"""This much counts as all the way, because a worn stick never reaches 1."""
LOOK_EXPONENT = 2.0
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
PRESS_TILT, RELEASE_TILT = 0.55, 0.35
"""Hysteresis: a direction begins past the first tilt and ends below the second, so it does not flicker."""


def without_dead_zone(tilt: Tilt, dead_zone: float) -> Tilt:
    """A scaled radial dead zone: ignore a circle round the centre, and rescale longer tilts to 0 to 1.

    The direction is kept.
    """
    length = hypot(*tilt)
    if length <= dead_zone:
        return CENTRED
    rescaled = min((length - dead_zone) / (FULL_TILT - dead_zone), 1.0)
    return _scaled(tilt, rescaled / length)


def with_response_curve(tilt: Tilt) -> Tilt:
    """Make small tilts smaller, for fine aim. A full tilt is unchanged, and so is the direction."""
    return _scaled(tilt, hypot(*tilt) ** (LOOK_EXPONENT - 1))


def direction_of(tilt: Tilt, before: str | None) -> str | None:
    """The stick as a d-pad: one of `DIRECTIONS`, or None. `before` is what this gave last time."""

    def push(direction: str) -> float:
        right, up = DIRECTIONS[direction]
        return tilt[0] * right + tilt[1] * up

    if before and push(before) > RELEASE_TILT:
        return before
    strongest = max(DIRECTIONS, key=push)
    return strongest if push(strongest) > PRESS_TILT else None


def _scaled(tilt: Tilt, factor: float) -> Tilt:
    return tilt[0] * factor, tilt[1] * factor
