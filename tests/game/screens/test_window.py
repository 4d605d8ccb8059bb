"""The window itself."""


def test_a_wheel_that_is_turned_sideways_still_chooses_a_slot(play):
    game = play()
    game.do("click", 7)
    game.reaches(slot=1)
