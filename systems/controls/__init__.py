"""From a keyboard, a mouse or a gamepad to a player's `Intent`."""
