"""Changes to a league. A league is locked before its divisions, and a division before its games."""
