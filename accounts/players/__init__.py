"""Players: the people and programs that play, with or without a login."""
