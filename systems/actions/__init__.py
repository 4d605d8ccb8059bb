"""What several systems do to the world: place, break, drop, damage and add players."""
