"""The menus, each a subclass of `ui.menu.Menu`, and the loading screen.

They are grouped by when a player meets them: at the `start`, `in_game`, or among the `options`.
The `mods` menu opens both from the list of worlds and from the pause menu.
"""
