"""Recording in the real window, checked by another process that has no display."""

from game.replays.file import replays_folder
from tests.game.screens.conftest import PROBE
from tests.machine import run_game


def test_a_played_game_the_key_and_a_crash_each_leave_a_true_replay(play, tmp_path):
    game = play("--record", tmp_path / "whole.replay")
    game.do("keydown", "w", "mousemove_relative", 40, 150, "mousedown", 1)
    game.until(lambda: game.state.position[2] < -1)
    game.do("keyup", "w", "mouseup", 1, "key", "F6")
    game.until(lambda: any("are kept in" in line for line in game.state.chat))
    game.report.with_suffix(".py").write_text("AudioSystem.process = lambda self, dt: 1 / 0")
    output = game.ends(status=1)

    kept, crash = sorted(replays_folder().iterdir())
    assert f"A replay of what led to it is in {crash}" in output
    [crash_log] = (replays_folder().parent / "logs").glob("crash*")
    assert str(crash) in crash_log.read_text()
    for recording in (tmp_path / "whole.replay", kept, crash):
        result = run_game("replay", recording, "--check", "--mod", PROBE)
        assert (result.returncode, "The replay matches" in result.stdout) == (0, True), result
