"""The host's side: letting guests in, and the systems that listen to them and tell them what happens."""
