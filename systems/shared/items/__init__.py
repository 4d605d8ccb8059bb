"""The rules of crafting, containers and mining."""
