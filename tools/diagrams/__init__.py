"""The diagrams of docs/tour.md. All but the last are drawn from what the game's own systems do."""
