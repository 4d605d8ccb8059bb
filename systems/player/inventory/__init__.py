"""Moving items about on the screens that have slots."""
