"""Notices to players, on the site and by mail."""
