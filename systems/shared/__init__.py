"""Plain functions that several systems use. A system imports these, and never another system."""
