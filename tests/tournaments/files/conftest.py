import json
from io import StringIO

import pytest
from django.core.management import call_command

from tournaments.files import imports


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(imports, "_LONGEST_PAUSE", 0)


@pytest.fixture
def command():
    """Runs a command, and gives what it printed. `command.said` is then its standard error."""

    def run(*arguments):
        out, err = StringIO(), StringIO()
        try:
            call_command(*map(str, arguments), stdout=out, stderr=err)
        finally:
            run.said = err.getvalue()
        return json.loads(out.getvalue()) if "--json" in arguments else out.getvalue()

    return run


@pytest.fixture
def load(command, tmp_path):
    """Imports results from text or bytes, and gives the command's JSON."""

    def load(content, *options, name="old.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return command("import_results", tmp_path / name, "--json", *options)

    return load


@pytest.fixture
def standings(command):
    return lambda slug: command("standings", slug, "--json")["standings"]
