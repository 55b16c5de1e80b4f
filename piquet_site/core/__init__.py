"""What every app stands on: refusals, transactions, deadlines, live updates. It knows nothing of the game."""
