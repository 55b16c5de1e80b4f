import os
import subprocess
import sys
import tempfile
from pathlib import Path

from django.core.management import BaseCommand

CHECKOUT = Path(__file__).resolve().parents[3]
# One test at a time: handed out in batches, the browser tests would all fall to one process.
_SHARING = ["--numprocesses=auto", "--maxprocesses=4", "--maxschedchunk=1"]


class Command(BaseCommand):
    help = "Run the tests. Arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        # Django's parser would reject pytest's flags.
        if not (CHECKOUT / "tests" / "settings.py").exists():
            sys.exit("Error: the tests come with a checkout of Piquet, not with the installed package.")
        with tempfile.TemporaryDirectory(prefix="piquet-", ignore_cleanup_errors=True) as home:
            environment = os.environ | {"PIQUET_HOME": home, "DJANGO_SETTINGS_MODULE": "tests.settings"}
            # Dozens of processes import the project, and each would compile it afresh.
            environment.pop("PYTHONDONTWRITEBYTECODE", None)
            command = [sys.executable, "-m", "pytest", *_SHARING, *argv[2:]]
            status = subprocess.run(command, cwd=CHECKOUT, env=environment, check=False).returncode
        sys.exit(status)
