"""One world as an SQLite file, and the folder of them. docs/world-format.md is the specification."""
