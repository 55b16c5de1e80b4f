"""Handing results down to the ratings, and the statistics on a player's page."""
