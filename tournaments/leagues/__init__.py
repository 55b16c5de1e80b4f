"""Leagues: seasons of divisions or of club nights."""
