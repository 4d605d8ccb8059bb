"""The settings menus, which open from the title screen and from the pause menu."""
