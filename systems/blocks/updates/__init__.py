"""Block updates and random ticks, which the other systems of blocks act on."""
