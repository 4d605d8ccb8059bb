"""How bodies move. In each tick: movement, gravity, currents, crowding, collision, riding."""
