"""The order of systems, running them, and containing the errors of mods."""
