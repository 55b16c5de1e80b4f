"""Ladders. Each is a tournament whose matches are challenges, arranged by the code that arranges league fixtures."""
