"""The components of things in the world: plain data, which the systems act on.

`body` has what moves and collides, `intent` what a controller asks of a body, and `identity` the ids
that survive a save. `creature`, `loose_blocks` and `timer` are for those kinds of entity.
"""
