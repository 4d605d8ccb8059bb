"""The game as an operating system process. The rest of `game` builds on this package.

- `paths`: the user's data folder, and atomic file writes.
- `disk_cache`: results that are kept between launches.
- `logs`: the logger, and warnings for the player.
- `gc_tuning`: settings for Python's garbage collector and GIL.
- `gc_pause`: pausing the garbage collector during imports.
- `sockets`: polling sockets without blocking.
- `token_bucket`: rate limiting.
"""
