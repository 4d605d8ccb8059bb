"""A world that is being played: one's own, with or without a window, or a host's."""
