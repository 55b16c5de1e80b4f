"""Disputes, the audit of a game, and rulings."""
