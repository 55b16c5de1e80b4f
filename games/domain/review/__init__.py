"""Where the points of a finished game were lost, and what best play would have brought."""
