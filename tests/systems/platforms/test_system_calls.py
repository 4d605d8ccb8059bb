"""What the game asks of each system, apart from its window."""

import errno
import os
import socket
import subprocess
import sys
from contextlib import closing
from unittest.mock import MagicMock, patch

import pytest

from game.process.gc_tuning import WINDOW_SWITCH_INTERVAL_SECONDS
from game.world_file.file import WorldFile
from game.world_file.records import Header
from systems.platforms import network, process
from tests.machine import ROOT, linux_only

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows")


def test_a_save_is_synced_all_the_way_to_the_disk(tmp_path):
    WorldFile.create(tmp_path / "a.world", Header(seed=1))
    with closing(WorldFile(tmp_path / "a.world")) as file:
        assert file._database.execute("PRAGMA fullfsync").fetchall() == [(1,)]


def test_no_route_to_a_host_names_the_privacy_setting_only_on_a_mac():
    def advice(system, code):
        with patch("sys.platform", system):
            return network.connection_advice(OSError(code, os.strerror(code)))

    assert "Local Network" in advice("darwin", errno.EHOSTUNREACH)
    assert "Local Network" not in advice("darwin", errno.ECONNREFUSED) + advice("linux", errno.EHOSTUNREACH)


def test_a_mac_is_asked_to_acknowledge_every_segment():
    with patch("sys.platform", "darwin"):
        network.acknowledge_at_once(peer := MagicMock())
    peer.setsockopt.assert_called_once_with(socket.IPPROTO_TCP, 0x103, 1)


@windows_only
def test_windows_is_asked_to_acknowledge_every_segment():
    with socket.socket() as peer, patch.object(network, "_winsock", wraps=network._winsock) as winsock:
        network.acknowledge_at_once(peer)
        handle, code, segments, *_ = winsock.WSAIoctl.call_args.args
        assert (handle.value, code.value, segments._obj.value) == (peer.fileno(), 0x98000017, 1)


def test_a_threads_turn_on_windows_is_a_whole_millisecond():
    with (
        patch("sys.platform", "win32"),
        patch("ctypes.WinDLL", create=True),
        patch("sys.setswitchinterval") as set_turn,
    ):
        process.set_gil_turn(WINDOW_SWITCH_INTERVAL_SECONDS)
    set_turn.assert_called_once_with(0.001)


def test_windows_with_no_cpp_library_is_told_what_to_install():
    script = """
import ctypes, sys, numpy, components
from unittest.mock import Mock
import importlib.util
spec = importlib.util.spec_from_file_location("systems.platforms.process", "systems/platforms/process.py")
sys.modules[spec.name] = process = importlib.util.module_from_spec(spec)
spec.loader.exec_module(process)
process.sys = Mock(platform="win32", exit=sys.exit)
process.ctypes = Mock(WinDLL=Mock(side_effect=FileNotFoundError))
sys.modules["numba"] = None
import game
"""
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert result.stderr.startswith("Blockwright needs the Microsoft Visual C++ Redistributable")


@windows_only
def test_closing_the_console_leaves_time_to_save(tmp_path):
    """Windows runs `CtrlRoutine` on a new thread, and ends the process when that returns."""
    script = """
import ctypes, os, sys, threading, time
from systems.platforms.process import on_a_signal_to_stop
on_a_signal_to_stop((stopping := threading.Event()).set)
def close():
    ctypes.WinDLL("kernelbase").CtrlRoutine(2)
    os._exit(9)
threading.Thread(target=close, daemon=True).start()
stopping.wait(20)
time.sleep(0.5)
print("saved" if stopping.is_set() else "never asked")
"""
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "saved\n")


@linux_only
def test_starting_the_sound_prints_nothing():
    env = {name: value for name, value in os.environ.items() if name != "PYGLET_AUDIO"}
    script = """
import pyglet
pyglet.options.shadow_window = False
from systems.platforms.sound import start_driver
start_driver()
"""
    result = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
