"""The club itself: its name, its time zone and its first run."""
