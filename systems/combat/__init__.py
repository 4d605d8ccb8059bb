"""The systems that do damage: `melee`, `archery`, `projectiles`, `explosions` and `hazards`."""
