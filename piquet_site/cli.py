"""The `piquet` command."""

import io
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "piquet_site.settings")
    if uses_sample_club(sys.argv[1:]):
        os.environ["PIQUET_DEMO"] = "1"
        os.environ.pop("CELERY_BROKER_URL", None)  # Celery reads this itself, ahead of any setting.
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would write redirected output in a code page that lacks the suit signs and many names.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    execute_from_command_line(sys.argv)


def uses_sample_club(arguments: list[str]) -> bool:
    """Decided here because it picks the database, which the settings need before any command is parsed."""
    told_where = any(os.environ.get(name) for name in ("PIQUET_HOME", "DATABASE_URL"))
    return "--demo" in arguments or (arguments[:1] == ["simulate"] and not told_where)
