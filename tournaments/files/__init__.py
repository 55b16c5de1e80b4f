"""Bringing players and results in from files, and writing them out."""
