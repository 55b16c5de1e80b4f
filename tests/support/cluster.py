"""A server deployment as processes on loopback: PostgreSQL, Redis, and the commands of docker/compose.yaml."""

import json
import shlex
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import redis
import yaml

from .background import wait_until
from .postgresql import free_port
from .server import ROOT, piquet_environment, run_piquet

COMPOSE = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]


def run_python(home, code, **variables):
    """Run code beside a club's data, and give what it prints as JSON."""
    run = run_piquet(home, "shell", "--no-imports", "-c", code, **variables)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def is_serving(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/healthz?only=web", trust_env=False, timeout=10).status_code == 200
    return False


class Cluster:
    def __init__(self, home, database_url):
        self.home, self.web_port, self.redis_port = Path(home), free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.web_port}"
        self.second_port = free_port()
        self.second_url = f"http://127.0.0.1:{self.second_port}"
        self.variables = {
            "DATABASE_URL": database_url,
            "CELERY_BROKER_URL": f"redis://127.0.0.1:{self.redis_port}",
            "PIQUET_URL": self.url,
        }
        self.redis = redis.Redis("127.0.0.1", self.redis_port)
        self.processes = {}

    def __enter__(self):
        assert self.start("migrate").wait(300) == 0, self.log
        for service in COMPOSE:
            if service == "redis" or ("build" in COMPOSE[service] and service != "migrate"):
                self.start(service)
        wait_until(lambda: is_serving(self.url), 120)
        return self

    def __exit__(self, *exception):
        for name in list(self.processes):
            self.kill(name)

    def start_second_web(self):
        """One more web process, with an address of its own, so that a test can choose which one a client uses."""
        self.start("web", "second web", ["--port", str(self.second_port), "--workers", "1"])
        wait_until(lambda: is_serving(self.second_url), 120)

    def start(self, service, name=None, options=()):
        command = COMPOSE[service]["command"].replace(
            "0.0.0.0 --port 8000", f"127.0.0.1 --port {self.web_port}"
        )
        program, *arguments = shlex.split(command)
        if service == "redis":
            words = [program, *arguments, "--bind", "127.0.0.1", "--port", str(self.redis_port)]
        else:
            words = [sys.executable, "-m", {"piquet": "piquet_site"}.get(program, program), *arguments]
        with (self.home / "cluster.log").open("a") as log:
            environment = piquet_environment(self.home, **self.variables)
            process = psutil.Popen([*words, *options], env=environment, cwd=self.home, stdout=log, stderr=log)
        self.processes[name or service] = process
        return process

    def kill(self, name):
        process = self.processes.pop(name)
        if process.poll() is None:
            process.suspend()  # Or it could start a child after they are listed.
            for each in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        process.wait(30)

    @property
    def log(self):
        return (self.home / "cluster.log").read_text()
