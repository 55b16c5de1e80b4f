"""A league's events, the state that they fold to, and what is due next."""
