"""Stepping through a game, event by event."""
