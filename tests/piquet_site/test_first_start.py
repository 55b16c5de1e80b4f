"""Starting on a computer as it is found."""

from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.server import Server, run_piquet


def test_commands_that_start_together_make_the_database_once(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda _: run_piquet(tmp_path, "prepare"), range(3)))

    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 3


def test_a_laptop_needs_no_postgresql_library(tmp_path):
    # Asked for a build that is not installed, psycopg fails to import, as it does without libpq.
    with Server(tmp_path, PSYCOPG_IMPL="c") as server:
        assert httpx.get(server.url, trust_env=False, timeout=60).status_code == 200


def test_a_damaged_database_gets_one_line(tmp_path):
    (tmp_path / "piquet.sqlite3").write_bytes(bytes(8192))

    run = run_piquet(tmp_path, "serve", "--port", 0)

    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "restore --overwrite" in run.stderr
