"""Players, logins, roles, ratings and notices."""
