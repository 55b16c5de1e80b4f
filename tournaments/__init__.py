"""Tournaments, leagues and the organiser's desk."""
