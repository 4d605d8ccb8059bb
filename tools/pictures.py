"""`python -m tools.pictures` retakes the pictures in docs/ from the real game. It needs no display."""

from pathlib import Path

from game.screens.backdrop import HOUR, PITCH, PLACE, SEED, YAW
from game.testing import Sandbox

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"


def main() -> None:
    with Sandbox([], seed=SEED) as box:
        box.world.clock.hour = HOUR
        box.screenshot(FOLDER / "landscape.jpg", at=PLACE, look=(YAW, PITCH), size=(1600, 700), distance=20)


if __name__ == "__main__":
    main()
