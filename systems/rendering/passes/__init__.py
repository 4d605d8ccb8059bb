"""The render passes, each of which draws one kind of thing."""
