"""A throwaway PostgreSQL server on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def find_postgresql():
    """The folder of PostgreSQL's server programs, if they are installed."""
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), *filter(None, [shutil.which("initdb")])]
    return Path(found[0]).parent if found else None


class PostgreSQL:
    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="piquet-pg-")), free_port()
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--auth", "trust", "--username", "piquet", "--encoding", "UTF8", "--no-sync")
        self.start()

    def _run(self, program, *arguments):
        command = [find_postgresql() / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        self._run("pg_ctl", "--log", self.folder / "log", "--options", options, "--wait", "start")

    def crash(self):
        self._run("pg_ctl", "--mode", "immediate", "--wait", "stop")

    def new_database(self, name):
        """Gives its URL."""
        with psycopg.connect(
            f"postgres://piquet@127.0.0.1:{self.port}/postgres", autocommit=True
        ) as database:
            database.execute(f"CREATE DATABASE {name}")
        return f"postgres://piquet@127.0.0.1:{self.port}/{name}"

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)
