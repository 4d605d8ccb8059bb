"""Running the game as a person would, and what to do when the machine cannot."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.forking import start_game

ROOT = Path(__file__).parent.parent
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs X11 or Mesa")


def lacking(reason):
    """Skip for want of OpenGL or a display. CI installs both or leaves such tests out, so there it fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def run_game(*arguments, cwd=None, **variables):
    """Run `python -m game` to its end, with no display unless one is given.

    Given a folder or a variable, it starts a new interpreter, since either can change what Python loads.
    """
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | variables
    if cwd or variables:
        command = [sys.executable, "-m", "game", *map(str, arguments)]
        return subprocess.run(
            command, cwd=cwd or ROOT, env=env, capture_output=True, errors="replace", timeout=180
        )
    with TemporaryDirectory() as folder:
        outputs = Path(folder, "out"), Path(folder, "err")
        (process := start_game(arguments, env, *outputs)).join(180)
        process.kill()
        texts = (each.read_text(errors="replace") for each in outputs)
        return subprocess.CompletedProcess(arguments, process.exitcode, *texts)


def refusal(result):
    """The message of a command that must have refused, with no traceback."""
    assert result.returncode in (1, 2), result
    assert "Traceback" not in result.stderr
    assert "crashed" not in result.stderr
    return result.stderr
