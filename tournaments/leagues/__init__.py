"""Leagues: seasons of divisions or of club nights. A league is a stream; each division is a tournament.

Pure: `plan`, `events`, `state`, `effects`, `agenda`, `line_up`.
Services, all of which write through `flow`: `organising`, `seasons`, `fixtures`.
A league is locked before its divisions, and a division before its games.
"""
