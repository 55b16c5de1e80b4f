"""Scoring a game played on paper: from its record, its cards or its points. Nothing is stored."""
