"""Large edits that can be undone, for commands, imports and scripts."""
