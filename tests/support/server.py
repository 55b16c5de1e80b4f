"""The real `serve`, as a process of its own."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from .background import wait_until

ROOT = Path(__file__).resolve().parents[2]


def piquet_environment(home, **variables):
    """For running the product as a user would, on a folder of the test's own."""
    mine = {"DJANGO_SETTINGS_MODULE": "piquet_site.settings", "PIQUET_HOME": str(home), "DATABASE_URL": ""}
    return os.environ | mine | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"} | variables


def run_piquet(home, *arguments, **variables):
    command = [sys.executable, "-m", "piquet_site", *map(str, arguments)]
    environment = piquet_environment(home, **variables)
    return subprocess.run(
        command, env=environment, capture_output=True, encoding="utf-8", timeout=300, check=False
    )


class Server:
    def __init__(self, home, *arguments, port=0, before_start=None, **variables):
        self._log = Path(home) / f"serve-{id(self)}.log"
        command = [sys.executable, "-m", "piquet_site", "serve", "--port", str(port), *arguments]
        with self._log.open("w") as log:
            environment = piquet_environment(home, **variables)
            self.process = subprocess.Popen(
                command, env=environment, stdout=log, stderr=log, preexec_fn=before_start
            )
        wait_until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 120)
        assert self.process.poll() is None, self.output
        self.url = re.search(r"running at (\S+)/", self.output)[1]

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def stop(self):
        """As Ctrl-C does. Gives the exit status."""
        self.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()
