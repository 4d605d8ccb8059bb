"""How systems and mods talk: events, the queues that carry them, and hooks that can cancel."""
