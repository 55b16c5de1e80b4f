"""A person's own settings and data: the calendar feed, the download and erasure."""
