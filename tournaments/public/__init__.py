"""What players and spectators see of a tournament."""
