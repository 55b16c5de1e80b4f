"""The real settings, with one more route to compare a move with."""

from piquet_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.urls"
PIQUET_DAILY_BACKUPS = False
