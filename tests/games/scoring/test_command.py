import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from games.records import MAX_BYTES
from games.rulesets import find_rule_sets

RECORDS = sorted((Path(__file__).parents[1] / "records" / "examples").glob("*.piquet"))
GOOD = RECORDS[0]


@pytest.fixture
def revoke(tmp_path):
    path = tmp_path / "revoke.piquet"
    path.write_text(find_rule_sets()["classic"].sample.replace("Trick: AH 8H", "Trick: AH AC"))
    return path


def refuse(*arguments):
    with pytest.raises(SystemExit, match="1"):
        call_command("score", *map(str, arguments))


def test_every_example_gives_its_json_in_order_with_no_database(capsys):
    call_command("score", *map(str, RECORDS), "--json")
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(printed) == len(RECORDS) > 20
    for path, given in zip(RECORDS, printed, strict=True):
        expected = json.loads(path.with_suffix(".json").read_text())
        assert given == {**expected, "notes": given["notes"]}, path.name


def test_a_bad_file_gets_its_error_and_the_others_are_still_scored(revoke, tmp_path, capsys):
    huge = tmp_path / "huge.piquet"
    huge.write_bytes(GOOD.read_bytes() + b"#" * MAX_BYTES)
    refuse(revoke, tmp_path / "missing", huge, GOOD, "--json")
    *faults, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(each["error"]["line"], each["error"]["rule"]) for each in faults] == [
        (13, "must-follow-suit"),
        (0, "unreadable-file"),
        (1, "too-large"),
    ]
    assert good["totals"] == [130, 20]


def test_an_error_is_one_line_with_the_file_the_line_and_the_rule(revoke, capsys):
    refuse(revoke)
    out, err = capsys.readouterr()
    assert out == ""
    assert err.splitlines() == [
        f"{revoke}:13: A player must follow suit if he can: AC does not follow AH. [must-follow-suit]"
    ]


def test_the_sheet_gives_every_reason_even_through_a_windows_code_page(tmp_path):
    path = tmp_path / "game.piquet"
    path.write_text(
        find_rule_sets()["classic"].sample.replace("Ann", "[b]Żo") + "Adjustment: Bill -2\n", "utf-8"
    )
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PIQUET_HOME": str(tmp_path), "COLUMNS": "140"}
    command = [sys.executable, "-m", "piquet_site", "score", str(path)]
    printed = subprocess.run(command, env=environment, capture_output=True, check=True).stdout.decode()
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert {
        "Sequences sequence of 3 to the jack 3",
        "Trick 1 led A♥, won the trick 2",
        "No pique for [b]Żo, who reached 30 only after Bill had scored (Sequences).",
        "Director's adjustment -2",
        "Total 48 11",
    } <= set(lines)
    assert not list(tmp_path.glob("*.sqlite3"))
