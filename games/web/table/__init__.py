"""The table: what players and spectators see of a game, and how they move."""
