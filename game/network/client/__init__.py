"""A guest's side: getting in, and the systems that keep a likeness of the host's world."""
