"""Tournaments as the pages, the desk, the exports and the API show them."""
