"""What a player sees before play: the title screen, choosing or joining a world, and loading it."""
