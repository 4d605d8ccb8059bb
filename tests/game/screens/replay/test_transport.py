"""Playing, pausing, stepping and seeking."""

from components.rules import TICK
from game.screens.replay import transport as module
from game.screens.replay.transport import Transport


def test_speed_decides_how_many_ticks_run_and_a_pause_or_a_step_overrules_it(playback, monkeypatch):
    monkeypatch.setattr(module, "PLAYING_SECONDS", 60)
    transport = Transport(playback)
    transport.change_speed(1)
    transport.advance(5.25 * TICK)
    assert (playback.tick, round(transport.fraction, 6)) == (10, 0.5)
    for ticks, then in ((1, 11), (-1, 10), (-1, 9)):
        transport.step(ticks)
        while transport.is_seeking:
            transport.advance(1.0)
        transport.advance(1.0)
        assert (playback.tick, transport.paused, transport.fraction) == (then, True, 1)


def test_a_long_seek_takes_several_frames_and_playing_from_the_end_begins_again(playback, monkeypatch):
    monkeypatch.setattr(module, "SEEKING_SECONDS", -1)
    transport = Transport(playback)
    transport.seek(10_000)
    transport.advance(TICK)
    assert (playback.tick, transport.tick) == (1, playback.length)
    while not transport.paused:
        transport.advance(TICK)
    assert playback.tick == playback.length == 120
    transport.toggle_pause()
    transport.advance(TICK)
    assert (playback.tick, transport.paused, transport.has_rewound) == (0, False, True)
