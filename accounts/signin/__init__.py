"""Logins and their roles."""
