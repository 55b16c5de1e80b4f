"""Leagues: seasons of divisions or of club nights. A league is a stream; each division is a tournament."""
