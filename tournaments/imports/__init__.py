"""Bringing players and results in from files."""
