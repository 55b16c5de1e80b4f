"""The append-only, hash-chained log that holds every game, tournament and league."""
