"""Personal tokens for the API."""
