"""The pages for players and spectators."""
