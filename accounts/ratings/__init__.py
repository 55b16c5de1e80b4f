"""Ratings. `model`, `history` and `fitting` are pure; the rest stores and shows what they give."""
