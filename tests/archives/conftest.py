"""The archives in dist/, as a new player uses them: unpacked, moved, and started with an empty home."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from threading import Thread

import pytest

from tests.game.screens.conftest import TIMEOUT_SECONDS, Game, display  # noqa: F401
from tools.bundle.targets import FOLDER, TARGETS, WINDOWS
from tools.wine import new_windows, windows_path


def files_in(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture(scope="session", params=["windows", "linux"])
def archive(request, tmp_path_factory):
    """Its target and its folder. Permissions do not bind root, so it is also checked for any change."""
    target, downloads = TARGETS[request.param], tmp_path_factory.mktemp("downloads")
    assert target.archive.exists(), f"Run `python -m tools.bundle {target.name}` first."
    shutil.unpack_archive(target.archive, downloads)
    folder = (downloads / FOLDER).rename(downloads / "我的 游戏 (1)")
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    before = files_in(folder)
    yield target, folder
    after = files_in(folder)
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)
    shutil.rmtree(folder)
    assert after == before


@pytest.fixture
def computer(archive, display, tmp_path):  # noqa: F811
    with ExitStack() as cleanup:
        yield Computer(*archive, display, tmp_path, cleanup)


class Computer:
    """A user who has the archive and nothing else: no Python on the path, and nothing in their home."""

    def __init__(self, target, folder, display, scratch, cleanup):  # noqa: F811
        self.folder, self.windows, self._scratch, self._cleanup = folder, target is WINDOWS, scratch, cleanup
        self.env = {
            "DISPLAY": display,
            "LANG": "C.UTF-8",
            "PATH": "/usr/bin:/bin",
            "HOME": str(scratch / "user"),
        }
        # Another Python's variables must not reach the archive's.
        self.env["PYTHONHOME"] = self.env["PYTHONPATH"] = "elsewhere"
        self.desktop = scratch / "user" / "桌面"
        self.desktop.mkdir(parents=True)
        if self.windows:
            wine = cleanup.enter_context(new_windows(scratch / "wine"))
            self.env |= {name: value for name, value in wine.items() if name.startswith("WINE")}
            [user] = (path for path in (scratch / "wine/drive_c/users").iterdir() if path.name != "Public")
            self.data = user / "AppData" / "Local" / "blockwright"
        else:
            self.data = scratch / "user" / ".local" / "share" / "blockwright"

    def compiled_kernels(self):
        return [
            path
            for name in ("user", "wine/drive_c/users")
            for path in (self._scratch / name).rglob("*.kernel")
        ]

    def run(self, launcher, *arguments, **variables):
        """Run a launcher to its end, and give what it printed."""
        result = subprocess.run(
            self._command(launcher, arguments),
            cwd=self.desktop,
            env=self.env | variables,
            input="",
            capture_output=True,
            errors="replace",
            timeout=5 * TIMEOUT_SECONDS,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def launch(self, *arguments):
        """Start the game in its window."""

        def start(env, log):
            probe = {"PROBE": self._argument(log.with_name("probe.json"))}
            program = Program(self._command("blockwright", arguments), self.desktop, self.env | probe, log)
            self._cleanup.callback(program.kill)
            return program

        (folder := self._scratch / f"game {len(list(self._scratch.glob('game *')))}").mkdir()
        return Game(self.env["DISPLAY"], folder, start)

    def _command(self, launcher, arguments):
        if self.windows:
            start = ["wine", "cmd", "/c", "call", windows_path(self.folder / f"{launcher}.bat")]
        else:
            start = [self.folder / launcher]
        return [*start, *map(self._argument, arguments)]

    def _argument(self, value):
        return windows_path(value) if self.windows and isinstance(value, os.PathLike) else str(value)


class Program:
    """A process with the methods that `Game` uses. Its output goes through a pipe, as Wine needs."""

    def __init__(self, command, folder, env, log):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self._process = subprocess.Popen(command, cwd=folder, env=env, **pipes)
        self.kill = self._process.kill
        log.touch()
        Thread(target=self._copy_output, args=[log], daemon=True).start()

    @property
    def exitcode(self):
        return self._process.poll()

    def is_alive(self):
        return self.exitcode is None

    def join(self, seconds):
        self._process.wait(seconds)

    def _copy_output(self, log):
        with self._process.stdout as output, log.open("ab", buffering=0) as file:
            file.writelines(output)
