"""Each function locks a game, decides, and appends; or reads for somebody who may see it."""
