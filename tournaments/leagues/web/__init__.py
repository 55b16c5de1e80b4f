"""A league's pages, for players and organisers."""
