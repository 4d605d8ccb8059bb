"""The world file: one SQLite database for each world. docs/world-format.md is the specification.

This package reads and writes bytes and records. `game/saves` decides what to save from a running world.

- `file`: `WorldFile`, an open file and its SQL. Start here.
- `records`: the header, entity rows and other values that go in and out.
- `migrations`: the database schema, and upgrading older files.
- `column_codec`, `component_fields` and `packing`: serialising terrain, components and plain values.
- `salvage`: recovering rows from a corrupt file.
- `library`: listing, renaming, backing up and deleting the user's worlds.
- `errors`: `WorldError`, and plain messages for SQLite's errors.
"""
