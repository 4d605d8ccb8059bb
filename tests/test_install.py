"""What the README's set-up gives a player and a modder."""

import subprocess
import sys
from importlib.metadata import entry_points, version
from importlib.util import find_spec

import pytest

from game import cli
from tests.machine import run_game


def test_the_blockwright_command_is_the_same_as_python_m_game():
    [command] = entry_points(group="console_scripts", name="blockwright")
    assert command.load() is cli.main
    assert run_game("--version").stdout == f"Blockwright {version('blockwright')}\n"


@pytest.mark.skipif(not find_spec("mypy"), reason="mypy is not installed")
def test_a_type_checker_finds_the_game_from_a_mod_outside_the_clone(tmp_path):
    (tmp_path / "gems.py").write_text(
        "from components import Position\nfrom game import Mod\nfrom systems import System\n"
        "reveal_type((Position, Mod.add_block, System.process))\n"
    )
    result = subprocess.run(
        [sys.executable, "-m", "mypy", "gems.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout
    assert "game.modding.mod.Mod" in result.stdout
