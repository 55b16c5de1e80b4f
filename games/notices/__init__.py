"""What a game tells its players and directors."""
