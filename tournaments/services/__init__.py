"""Each function locks a tournament, decides, and appends."""
