"""What other systems' windows report differently, staged on this one."""

import pytest

WINDOW = "import pyglet; [window] = pyglet.app.windows; "


def test_a_wheel_that_is_turned_sideways_still_chooses_a_slot(play):
    game = play()
    game.do("click", 7)
    game.reaches(slot=1)


def test_holding_a_button_on_a_dense_screen_does_not_change_how_fast_the_view_turns(play):
    game = play()
    game.frames()
    game.stage(
        f"{WINDOW}import game.screens.window as module; module.SCALES_DRAG = True; window._dpi = 192; "
        "window.on_mouse_motion(0, 0, 100, 0); window.on_mouse_drag(0, 0, 200, 0, 1, 0)"
    )
    assert game.state.yaw == pytest.approx(30)


def test_a_menu_keeps_its_pointer_when_the_focus_comes_back(play):
    game = play()
    game.keys("Escape", then="Paused")
    game.stage(
        f"{WINDOW}window.set_exclusive_mouse(True); window.dispatch_event('on_activate'); "
        "world.events.emit(Chatted(f'captured: {window._mouse_exclusive}'))"
    )
    assert game.state.chat == ["captured: False"]
