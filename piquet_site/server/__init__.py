"""The processes and threads that serve the site."""
