"""Sending mail. Every mail is a row with a deadline until a server has taken it."""
