"""Loading a running world from its file, and saving it back. `game/world_file` has the file format itself.

- `saved_world`: `SavedWorld`, which opens a world and saves it. Start here.
- `autosave` and `auto_backup`: when to save, and when to make a backup.
- `columns`, `block_data` and `entities`: loading and unloading each, and noticing what has changed.
- `named_rows`: the mods' own data, the guests and the random generator.
- `pending_writes` and `entity_rows`: holding each change until it is safely on disk.
- `rewinding` and `undo_logs`: taking the file back in time when a snapshot is restored.
- `entity_codec`: serialising components.
- `item_aliases`: updating saved items that a mod has renamed.
- `problems`: warnings about damaged data.
"""
