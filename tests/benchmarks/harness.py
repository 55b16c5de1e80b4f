"""A throwaway club for a benchmark, and the way in which figures are reported."""

import os
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import django

from tests.support.postgresql import PostgreSQL


@contextmanager
def scratch_club(*, postgresql=False):
    """Set Django up in this process, on new data with the real settings. Gives the environment of that data."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="piquet-benchmark-")))
        url = stack.enter_context(PostgreSQL()).new_database("club") if postgresql else ""
        variables = {"DJANGO_SETTINGS_MODULE": "tests.benchmarks.settings", "DATABASE_URL": url}
        os.environ.update(variables, PIQUET_HOME=str(home), CELERY_BROKER_URL="")
        django.setup()

        from django.db import connection

        from piquet_site.core.commands import migrate

        migrate()
        try:
            yield home, variables
        finally:
            connection.close()
            if postgresql:
                connection.close_pool()


def wants_postgresql():
    return "--postgresql" in sys.argv


def report(what, figure, *, met, target):
    """Gives whether the target was met."""
    print(f"{what}: {figure} ({'meets' if met else 'MISSES'} the target, {target})", flush=True)
    return met


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
