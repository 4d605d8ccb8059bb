"""A guest's side of multiplayer.

- `joining` connects and does the handshake, with the secrets that `keyring` keeps.
- Four systems keep a replica of the host's world: `chunks`, `entities`, `status` and `events`. `replica` has
  what they share.
- `prediction` sends the guest's input, and moves their own body without waiting for the host.
"""
