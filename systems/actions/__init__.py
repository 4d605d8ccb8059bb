"""Actions: plain functions that change the world by the game's rules, for systems and mods to call.

- `building`: placing and breaking blocks.
- `items`: dropping, giving, using up and wearing out items.
- `health`: damage and knockback.
- `launching`: projectiles, falling blocks and lit explosives.
- `players` and `creatures`: creating them, and questions about them.
- `respawning`: finding a safe place for a player to come back to.
- `pointing`: finding the block or entity under a player's crosshair.
- `ordering`: a sort key for entities that does not depend on their ids.
"""
