"""The menus, each a subclass of `ui.menu.Menu`, and the loading screen.

- Before play: `title` (over `backdrop`), `worlds`, `new_world`, `join` and `loading`.
- During play: `pause`, `rules`, `guests`, `mods`, `death`, `sign` and a mod's `form`.
- At any time: `settings`, `key_bindings`, `gamepad` and `button_bindings`.
"""
