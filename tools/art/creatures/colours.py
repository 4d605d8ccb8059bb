"""What the creatures' own ramps have in common. Like the palette's, they run from dark to light."""

from tools.art.palette import Ramp, ramp

# The renderer does not dim a texel that has this alpha.
GLOW_ALPHA = 200

# A pupil and its glint.
EYE = ramp("261a26 fffdf4")
HORN = ramp("7d5540 ad7c4c d3a662 ecca86 faeab8")
SCARLET = ramp("8c2835 a83138 b93a3b c5443f d35547")


def glowing(shades: str) -> Ramp:
    return ramp(shades, alpha=GLOW_ALPHA)
