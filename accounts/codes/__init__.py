"""Personal codes, with which a player who has no login reports paper results."""
