"""All that does damage: blows, arrows, blasts, falls and drowning."""
