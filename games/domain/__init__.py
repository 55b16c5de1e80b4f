"""A game's events, the state that they fold to, and what may happen next."""
