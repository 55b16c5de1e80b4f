"""Leagues, tables and fixtures as pages and the API show them. Nothing here writes."""
