"""Starts `serve` again and again, cheaply: it imports everything once, and forks for each line of its input.

It answers with the child's process id, and with another line once the child has ended. Each child is the real
command, and shares nothing with the one before but the files in the home.
"""

import os
import sys
import traceback
from datetime import timedelta
from importlib import import_module

import django
from django.core.management import execute_from_command_line
from django.urls import get_resolver


def main(port):
    django.setup()
    get_resolver().reverse_dict  # noqa: B018  Imports every view.
    import_module("piquet_site.management.commands.serve")
    import_module("piquet_site.celery").app.loader.import_default_modules()
    import_module("piquet_site.backups.automatic").INTERVAL = timedelta()  # The daily backup is always due.
    for _ in sys.stdin:
        if (child := os.fork()) == 0:
            _serve(port)
        os.setpgid(child, child)
        print(child, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


def _serve(port):
    try:
        os.dup2(2, 1)
        import_module(
            "piquet_site.backups.scratch"
        ).remove_leftovers()  # As `django.setup` does at a real start.
        execute_from_command_line(["piquet", "serve", "--port", port])
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


if __name__ == "__main__":
    main(sys.argv[1])
