"""A whole club in one file, and back again."""
