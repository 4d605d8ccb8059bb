"""The screen on which a world is played.

`playing` is that screen, and `scene` advances and draws its world. `player_screens` opens the inventory, sign
and death screens, `view_keys` moves the camera, `saving` makes the save on leaving, and `watching` keeps the
world running for scripts while another window has the focus.

`map_opening` opens the map, and `placing` has the controls of a paste's ghost. `inspecting` opens the
inspector, and pauses the world for it.
"""
