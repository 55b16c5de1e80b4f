"""A throwaway club for a benchmark, and the way in which figures are reported."""

import os
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import django
import psutil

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


@contextmanager
def running_site(*, server):
    """A scratch club on the laptop's one process, or on those of docker/compose.yaml.

    Gives its address, and a function that lists the processes which serve a request: the web's and the database's.
    """
    allow_open_files()
    with scratch_club(postgresql=server) as (home, variables):
        from tests.support.cluster import Cluster
        from tests.support.server import Server

        if not server:
            with Server(home, **variables) as laptop:
                yield laptop.url, lambda: [psutil.Process(laptop.process.pid)]
            return
        cluster = Cluster(home, variables["DATABASE_URL"])
        cluster.variables |= variables
        with cluster:
            web, database = cluster.processes["web"], _find_database_server()
            yield cluster.url, lambda: [web, *web.children(), *database.children()]


def _find_database_server():
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return psutil.Process(cursor.fetchone()[0]).parent()


def allow_open_files():
    import resource  # Windows has none, and most benchmarks run there too.

    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))


def processor_time(processes):
    """Seconds used so far, from Linux's clock of each process: psutil's moves only every 10 ms."""
    seconds = 0
    for process in processes:
        with suppress(OSError):  # PostgreSQL ends its idle helpers.
            seconds += time.clock_gettime((~process.pid << 3) | 2)
    return seconds


def wants_postgresql():
    return "--postgresql" in sys.argv


def report(what, figure, *, met, target):
    """Gives whether the target was met."""
    print(f"{what}: {figure} ({'meets' if met else 'MISSES'} the target, {target})", flush=True)
    return met


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
