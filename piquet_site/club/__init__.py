"""The club's settings. They hold its usual rules, so they stand above the games app."""
