import os
import shutil

import pytest

from tests.support.cluster import Cluster
from tests.support.postgresql import PostgreSQL, find_postgresql


@pytest.fixture(scope="session")
def postgresql():
    if not (find_postgresql() and shutil.which("redis-server")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "The drills need PostgreSQL's and Redis's servers."
        )
    with PostgreSQL() as server:
        yield server


@pytest.fixture(scope="module")
def cluster(postgresql, tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), postgresql.new_database("cluster")) as running:
        running.start_second_web()
        yield running
