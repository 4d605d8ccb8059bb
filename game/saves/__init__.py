"""Loading a running world from its file, and saving it back. `game/world_file` has the file format itself.

- `saved_world`: `SavedWorld`, which opens a world and saves it. Start here.
- `autosave`: when to save.
- `columns` and `entities`: loading and unloading terrain and entities, and noticing what has changed.
- `pending_writes`: the buffer that holds each change until it is safely on disk.
- `entity_codec` and `mod_storage`: serialising components, and the mods' own data.
- `item_aliases`: updating saved items that a mod has renamed.
- `problems`: warnings about damaged data.
"""
