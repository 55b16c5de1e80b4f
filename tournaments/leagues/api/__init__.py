"""A league's API."""
