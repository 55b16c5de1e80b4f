"""The organiser's desk, inside the admin."""
