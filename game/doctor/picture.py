"""Drawing a small scene with the game's own renderer, and checking its colours."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from PIL import Image
from pyglm import glm

from components import View
from game.doctor.finding import Finding, Verdict
from game.engine.warm_up import warm_kernels
from game.process.paths import home
from game.screens.capture.framing import framed_camera
from game.screens.capture.screenshot import take_screenshot
from game.screens.window.context import offscreen_window
from game.testing import Sandbox
from systems.platforms.graphics import DRIVER_ADVICE

SIZE = (160, 120)
RED, GREEN, BLUE = range(3)
MIN_LEAD = 15
"""By how much, of 255, the expected channel must be the brightest."""
LANDMARKS = {
    "the sky": ((20, 28), BLUE),
    "the grass": ((80, 112), GREEN),
    "the red wall": ((50, 60), RED),
    "the blue wall": ((110, 68), BLUE),
}
"""The pixel that each is seen at, and its brightest channel."""


def drawing() -> Iterator[Finding]:
    picture, path = draw_scene(), home() / "logs" / "doctor.png"
    kept = ""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path)
        kept = f", in {path}"
    if wrong := wrong_landmarks(picture):
        yield Finding(
            "Test picture", f"{' and '.join(wrong)} came out wrong{kept}", Verdict.FATAL, DRIVER_ADVICE
        )
    else:
        yield Finding("Test picture", f"as it should be{kept}")


def draw_scene() -> Image.Image:
    """Two walls on grass. They are in different columns, so they are drawn from two parts of a buffer."""
    offscreen_window()
    warm_kernels()
    with Sandbox([], generator="flat") as box:
        box.world.clock.hour = 12
        box.blocks.fill((-3, 64, -5), (-1, 66, -5), "red_wool")
        box.blocks.fill((0, 64, -5), (2, 66, -5), "blue_wool")
        camera = framed_camera(
            box.world, View.FIRST_PERSON, glm.dvec3(0, 65.5, 1), (0, 0), None, SIZE[0] / SIZE[1]
        )
        return take_screenshot(box.simulation, camera, SIZE, distance=2)


def wrong_landmarks(picture: Image.Image) -> list[str]:
    pixels, wrong = np.asarray(picture, float), []
    for name, ((x, y), channel) in LANDMARKS.items():
        color = pixels[y - 3 : y + 4, x - 3 : x + 4].mean(axis=(0, 1))
        if color[channel] - np.delete(color, channel).max() < MIN_LEAD:
            wrong.append(name)
    return wrong
