"""The benchmarks are too slow to run with the tests, but must not come to name what is no longer there."""

import ast
import importlib
import importlib.util

from tests.support.server import ROOT

OURS = ("accounts", "games", "piquet_site", "tournaments", "tests.support")


def is_there(module, name):
    found = importlib.import_module(module)
    return hasattr(found, name) or (
        hasattr(found, "__path__") and importlib.util.find_spec(f"{module}.{name}")
    )


def test_all_that_the_benchmarks_import_of_ours_is_there():
    wanted = {
        (node.module, each.name)
        for path in (ROOT / "tests" / "benchmarks").glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and not node.level and node.module.startswith(OURS)
        for each in node.names
        if each.name != "*"
    }

    assert ("games.services", "play") in wanted
    assert [name for name in wanted if not is_there(*name)] == []
