"""A rule set is one file."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games import engine
from games.records import score_record
from games.rulesets import find_rule_sets

HERE = Path(__file__).parent
ROOT = HERE.parents[2]


def run_python(code):
    # On SQLite, so that the child does not take this process's test database.
    env = os.environ | {"TEST_DATABASE_URL": ""}
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_toy_rule_set_in_one_file_works_throughout_the_site():
    """Rule sets are found at start-up, so this needs a process that starts with the file in place."""
    run_python(
        f"import games.rulesets, pytest; games.rulesets.__path__.append({str(HERE / 'toy')!r});"
        f"raise SystemExit(pytest.main(['-q', '-p', 'no:cacheprovider', {str(HERE / 'with_toy.py')!r}]))"
    )


@pytest.mark.parametrize("first", ["games.engine", "games.records", "games.rulesets.au_cent"])
def test_the_rules_load_without_django(first):
    said = run_python(
        f"import sys; sys.modules['django'] = None; import {first}; from games import engine;"
        "print(*engine.RULE_SETS, engine.make_rules('au-cent', {'target': 150}).target)"
    )
    assert said.split() == [*engine.RULE_SETS, "150"]


@pytest.mark.parametrize("name", engine.RULE_SETS)
def test_a_rule_set_fits_the_site(name):
    rule_set = find_rule_sets()[name]
    # The name goes in addresses, records and columns of 20 characters.
    assert re.fullmatch("[a-z0-9-]{1,20}", name)
    assert set(rule_set.house_rules) <= set(engine.HOUSE_RULES)
    assert score_record(rule_set.sample).view.rule_set == name


def test_no_other_source_names_a_rule_set():
    # "rubicon" is also a way to value a win, which `Rules.value` may name.
    quoted = re.compile(rf"""(?<!\.value == )["']({"|".join(engine.RULE_SETS)})["']""")
    naming = [
        str(path.relative_to(ROOT))
        for app in ("accounts", "games", "piquet_site", "tournaments")
        for path in (ROOT / app).rglob("*")
        if path.suffix in (".py", ".html", ".css", ".js")
        and path.parent.name not in ("rulesets", "migrations")
        and quoted.search(path.read_text(encoding="utf-8"))
    ]
    assert naming == []
