"""Running the game as a person would, and what to do when the machine cannot."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs X11 or Mesa")


def lacking(reason):
    """Skip for want of OpenGL or a display. CI installs both or leaves such tests out, so there it fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def run_game(*arguments, cwd=ROOT, **variables):
    """Run `python -m game` to its end, with no display unless one is given."""
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"} | variables
    command = [sys.executable, "-m", "game", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, errors="replace", timeout=180)


def refusal(result):
    """The message of a command that must have refused, with no traceback."""
    assert result.returncode in (1, 2), result
    assert "Traceback" not in result.stderr
    assert "crashed" not in result.stderr
    return result.stderr
