import os

import pytest
from PIL import Image, ImageOps

from game.doctor import picture
from game.doctor.checks import examine
from game.doctor.finding import Finding, Verdict
from systems.core import kernel_cache
from tests.game.screens.conftest import display  # noqa: F401
from tests.machine import linux_only, run_game


def failures(result):
    return [line[6:20].strip() for line in result.stdout.splitlines() if line.startswith("FAIL")]


def test_on_a_desktop_it_reports_every_topic_and_exits_with_0(display, home):  # noqa: F811
    result = run_game("doctor", DISPLAY=display)
    assert (result.returncode, result.stderr) == (0, "")
    for fact in (
        "Blockwright   0.",
        "numba 0.",
        "2560 x 1440",
        "OpenGL",
        "texture layers",
        "one for Chinese",
        "Sound",
        "Gamepads",
    ):
        assert fact in result.stdout
    assert str(home) in result.stdout
    assert Image.open(home / "logs" / "doctor.png").size == picture.SIZE


@linux_only
def test_with_no_display_it_still_checks_the_renderer_and_says_what_does_work(gl):
    result = run_game("doctor")
    assert (result.returncode, failures(result)) == (1, ["Display"])
    assert "serve and screenshot" in result.stdout
    assert "as it should be" in result.stdout


def test_old_opengl_is_named_once_with_what_to_do(display):  # noqa: F811
    result = run_game("doctor", DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")
    assert result.returncode == 1
    assert result.stdout.count("needs OpenGL 3.3, and this machine offers 2.1") == 1
    assert "graphics driver" in result.stdout


def test_a_data_folder_that_cannot_be_made_is_fatal(display, tmp_path):  # noqa: F811
    (tmp_path / "file").touch()
    result = run_game("doctor", DISPLAY=display, BLOCKWRIGHT_HOME=str(tmp_path / "file" / "home"))
    assert (result.returncode, failures(result)) == (1, ["Data folder"])
    assert "set BLOCKWRIGHT_HOME" in result.stdout


@linux_only
def test_a_damaged_kernel_is_reported_and_rebuilt(gl, tmp_path):
    run_game("doctor")
    (tmp_path / "kernels").mkdir()
    for file in kernel_cache.CACHE.glob("*.kernel"):
        contents = file.read_bytes()
        (tmp_path / "kernels" / file.name).write_bytes(contents[:99] if "_search" in file.name else contents)
    first, second = (run_game("doctor", NUMBA_CACHE_DIR=os.fspath(tmp_path)).stdout for _ in range(2))
    assert "1 damaged" in first
    assert "as it should be" in first
    assert "damaged" not in second.replace(os.fspath(tmp_path), "")


@pytest.mark.parametrize(
    ("spoil", "wrong"),
    [
        (lambda scene: scene, []),
        (ImageOps.mirror, ["the red wall", "the blue wall"]),
        (lambda scene: Image.new("RGB", scene.size), list(picture.LANDMARKS)),
    ],
    ids=["right", "mirrored", "black"],
)
def test_the_test_picture_is_checked_for_each_landmark(gl, spoil, wrong):
    assert picture.wrong_landmarks(spoil(picture.draw_scene())) == wrong


def test_a_check_that_raises_is_a_finding_and_the_rest_go_on():
    def broken():
        yield Finding("First", str(1 / 0))

    findings = list(examine({"First": broken, "Second": lambda: iter([Finding("Second", "fine")])}))
    assert [finding.verdict for finding in findings] == [Verdict.FATAL, Verdict.FINE]
    assert "ZeroDivisionError" in str(findings[0])
