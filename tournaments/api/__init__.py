"""The API for players and spectators."""
