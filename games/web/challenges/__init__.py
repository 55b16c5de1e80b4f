"""Challenges: how a casual game comes about."""
