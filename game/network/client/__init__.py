"""A guest's side of multiplayer.

- `joining` connects and does the handshake, with the secrets that `keyring` keeps and the mods' files that
  `downloads` keeps. `attempt` runs it on a thread, and tries again. `request` has what the screens need.
- Four systems keep a replica of the host's world: `chunks`, `entities`, `status` and `events`. `replica` has
  what they share.
- `prediction` sends the guest's input, and moves their own body without waiting for the host. `sighting`
  adds what they saw as they clicked.
- `hands` predicts digging, building and moving items. `unconfirmed` holds those changes until the host has
  answered, and `echoes` keeps their sounds from being played twice.
- `boats` keeps the guest's boat under them, and `playback` smooths a passenger's ride.
- `strokes` shows pistons' strokes, and `ghost` the preview of a paste.
"""
