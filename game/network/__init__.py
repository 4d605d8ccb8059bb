"""Multiplayer, with an authoritative server: the host runs the only real simulation.

- `protocol/` is what both ends share. Start with `messages.py` and `replication.py`.
- `server/` runs on the host. It lets guests in, applies their input and sends them what changes.
- `client/` runs on a guest. It keeps a replica of the host's world, good enough to draw.
"""
