"""What one member writes to another, and whom each has muted or blocked. None of it is in the log."""
