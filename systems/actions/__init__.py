"""What several systems do to the world: place, break, drop, wear, damage, launch and add players."""
