"""Watching a recording in the window. Nothing here changes the simulation that is being replayed.

`screen` is the screen, with its `timeline` and its `menu`. `transport` plays, pauses and seeks.
`opening` puts it on the stack, and `exports` makes a test or a world from it.
`scene` draws the replay, through a player's eyes or a `free_camera`, and `terrain` is the copy of its land
that is lit and meshed for that. `spectating` chooses the view, `lending` gives its player a camera for one
frame, and `player_hud` draws what they had on their screen.
"""
