"""The pages that import players and results."""
