"""The outbox: every mail is a row with a deadline until a server has taken it."""
