"""What a world is made of: definitions as data, and the registry that gives them ids."""
