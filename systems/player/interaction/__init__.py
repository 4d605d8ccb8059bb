"""Breaking, placing, using and picking what a player points at."""
