import shutil
import subprocess
import sys
from contextlib import closing

import pytest
from PIL import Image

from game.world_file.file import WorldFile
from tests.machine import ROOT, linux_only, refusal, run_game


def test_new_mod_writes_a_mod_whose_test_passes_and_never_replaces_a_folder(tmp_path):
    assert run_game("new-mod", "springs", cwd=tmp_path).returncode == 0
    assert subprocess.run([sys.executable, "-m", "pytest", "-q", "springs"], cwd=tmp_path).returncode == 0
    for name, message in [
        ("springs", "already exists"),
        ("../up", "small letter"),
        ("json", "already has a module"),
    ]:
        assert message in refusal(run_game("new-mod", name, cwd=tmp_path))


def test_new_creates_a_world_and_never_replaces_one(home):
    assert (
        run_game("new", "Żółw", "--seed", "-5", "--mode", "Creative", "--generator", "flat").returncode == 0
    )
    assert "already exists" in refusal(run_game("new", "ŻÓŁW"))
    with closing(WorldFile(home / "worlds" / "Żółw.world")) as file:
        header = file.header()
    assert (header.seed, header.mode, header.generator) == (-5, "creative", "flat")


def test_a_name_that_the_output_cannot_spell_is_still_reported():
    result = run_game("new", "世界", "--generator", "flat", PYTHONIOENCODING="cp1252")
    assert (result.returncode, r"\u4e16\u754c.world" in result.stdout) == (0, True)


def test_screenshot_needs_no_display_and_leaves_the_world_as_it_was(gl, tmp_path):
    world, out = tmp_path / "a.world", tmp_path / "out.png"
    run_game("new", world, "--generator", "flat")
    before = world.read_bytes()
    view = "--at -5 70 -5.5 --look -90 -89 --hour 12 --size 64x48 --distance 2 --view first-person"
    result = run_game("screenshot", world, out, *view.split())
    assert (result.returncode, result.stderr) == (0, "")
    red, green, blue = Image.open(out).resize((1, 1)).getpixel((0, 0))
    assert (Image.open(out).size, green > red > blue, world.read_bytes()) == ((64, 48), True, before)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--frobnicate", "No such option"),
        ("play w --mode hard", "'hard' is not one of"),
        ("play w --mod missing.py", "does not exist"),
        ("new w --generator flta", 'no generator "flta" (did you mean "flat"?)'),
        ("screenshot missing out.png", "There is no world at"),
        ("screenshot w out.png --size 0x10", "not a size such as"),
        ("screenshot w out.png --at nan 0 0", "not a finite number"),
        ("screenshot w out.png --hour 25", "not from 0 to 24"),
        ("screenshot w out.png --distance 33", "not in the range"),
        ("screenshot w w.world", "must end in .png"),
    ],
)
def test_a_bad_flag_is_one_clear_message_and_creates_nothing(home, arguments, message):
    assert message in refusal(run_game(*arguments.split()))
    assert not (home / "worlds").exists()


@linux_only
@pytest.mark.parametrize("arguments", [[], ["play", "w"]])
def test_no_display_is_one_clear_message(gl, home, arguments):
    assert refusal(run_game(*arguments)).startswith("Error: There is no display")
    assert not (home / "worlds").exists()


@linux_only
def test_old_opengl_is_one_message_with_both_versions(gl, tmp_path):
    run_game("new", "w", "--generator", "flat")
    message = refusal(run_game("screenshot", "w", tmp_path / "out.png", MESA_GL_VERSION_OVERRIDE="2.1"))
    assert "needs OpenGL 3.3, and this machine offers 2.1" in message


@pytest.mark.parametrize(
    ("lost", "message"),
    [
        ("assets/textures/blocks/dirt.png", '[blocks.dirt]: no texture "dirt"'),
        ("assets/textures/sky/clouds.png", "clouds.png cannot be read"),
        ("assets/textures/blocks", "blocks cannot be read"),
        ("assets/content/terrain.toml", "terrain.toml: cannot be read"),
        ("shaders/sky.vert", "shaders/sky.vert cannot be read"),
    ],
)
def test_a_missing_asset_is_named(gl, tmp_path, lost, message):
    run_game("new", "w", "--generator", "flat")
    for folder in ("assets", "shaders"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / lost).rename(tmp_path / "elsewhere")
    result = run_game("screenshot", "w", "out.png", cwd=tmp_path)
    assert message in refusal(result)
