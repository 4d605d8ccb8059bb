"""What the server and the client share.

- What is sent: `messages`, made of the bounded types in `wire_types`. `inputs`, `payloads` and
  `definitions` convert a player's input, the game's events and the mods' content to and from messages.
  `mod_files` packs the mods' textures and sounds.
- Which components are sent: `replication` lists them, `field_codecs` converts their fields, and
  `replicator` finds and applies their changes.
- How it travels: `link` is one connection, `send_rate` says how often, and `tunnel` carries scripts.
- Who can play together: `version`.
- What players type: `addresses` and `names`.
"""
