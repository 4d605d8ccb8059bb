"""The window itself, and how it starts."""

import shutil
from types import SimpleNamespace

import pytest

from game.engine.warm_up import warm_kernels
from systems.core import kernel_cache

HELD_COMPILER = """
import os, sys, time
while "game.engine.warm_up" in sys.orig_argv and not os.path.exists(os.environ["GO"]):
    time.sleep(0.05)
"""


def test_a_wheel_that_is_turned_sideways_still_chooses_a_slot(play):
    game = play()
    game.do("click", 7)
    game.reaches(slot=1)


@pytest.mark.parametrize(
    ("screen", "scale", "size"),
    [
        ((1920, 1080), 1, (1280, 720)),
        ((1366, 768), 1, (1188, 668)),
        ((1024, 768), 1, (984, 554)),
        ((3840, 2160), 2, (2560, 1440)),
        ((1920, 1080), 1.5, (1742, 980)),
    ],
)
def test_the_window_opens_at_its_usual_size_or_as_large_as_fits(gl, screen, scale, size):
    from game.screens.window.window import size_on

    assert size_on(SimpleNamespace(width=screen[0], height=screen[1]), scale) == size


def test_the_titles_menus_work_while_kernels_compile_and_a_world_waits_for_them(
    launch, tmp_path, monkeypatch
):
    warm_kernels()
    shutil.copytree(kernel_cache.CACHE, tmp_path / "kernels", ignore=shutil.ignore_patterns("_search*"))
    (tmp_path / "sitecustomize.py").write_text(HELD_COMPILER)
    for name, value in {"NUMBA_CACHE_DIR": tmp_path, "PYTHONPATH": tmp_path, "GO": tmp_path / "go"}.items():
        monkeypatch.setenv(name, str(value))
    game = launch(afresh=True)
    game.shows("Title")
    game.keys("Return", then="New world")
    game.do("type", "Early")
    game.keys("Return", then="Starting")
    (tmp_path / "go").touch()
    game.shows("Early")
