import os
import subprocess
import sys
import tempfile
from pathlib import Path

from django.core.management import BaseCommand

CHECKOUT = Path(__file__).resolve().parents[3]


class Command(BaseCommand):
    help = "Run the tests. Arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        # Django's parser would reject pytest's flags.
        if not (CHECKOUT / "tests" / "settings.py").exists():
            sys.exit("Error: the tests come with a checkout of Piquet, not with the installed package.")
        with tempfile.TemporaryDirectory(prefix="piquet-", ignore_cleanup_errors=True) as home:
            environment = os.environ | {"PIQUET_HOME": home, "DJANGO_SETTINGS_MODULE": "tests.settings"}
            command = [sys.executable, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *argv[2:]]
            status = subprocess.run(command, cwd=CHECKOUT, env=environment, check=False).returncode
        sys.exit(status)
