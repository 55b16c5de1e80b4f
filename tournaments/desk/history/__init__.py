"""A tournament's own events, in plain sentences."""
