"""The components of players: who they are, how they stay alive, and what they carry."""
