"""Watching a recording in the window. Nothing here changes the simulation that is being replayed.

`screen` is the screen, with its `timeline` and its `menu`. `transport` plays, pauses and seeks.
`scene` draws the replay, through a player's eyes or a `free_camera`, and `terrain` is the copy of its land
that is lit and meshed for that.
"""
