"""What a player does with their hands, and how they live and die."""
