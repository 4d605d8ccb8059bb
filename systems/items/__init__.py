"""What particular items do, and what becomes of dropped ones."""
