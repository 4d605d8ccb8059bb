"""The heads-up display: all that is drawn over the world during play."""
