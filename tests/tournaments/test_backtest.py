import io
import json
import random
from datetime import date, timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

SCRABBLE = Path(__file__).parents[3] / "shared" / "data" / "scrabble-results.csv"


def backtest(path, since):
    out = io.StringIO()
    call_command("backtest", str(path), "--from", since, "--json", stdout=out)
    return json.loads(out.getvalue())


def write_games(path, count, *, dated=True):
    rng, lines = random.Random(0), ["round,first,second,first_score,second_score,date"]
    for day in range(count):
        first, second = rng.sample(range(6), 2)
        score = 400 + 30 * (first - second) + round(rng.gauss(0, 50))
        lines.append(f"1,P{first},P{second},{score},400,{date(2024, 1, 1) + timedelta(day) if dated else ''}")
    path.write_text("\n".join(lines))
    return path


@pytest.mark.skipif(not SCRABBLE.exists(), reason="The reference data is not beside this checkout.")
def test_real_games_are_predicted_better_than_by_tuned_glicko():
    report = backtest(SCRABBLE, "2025-01-01")
    assert report["games"] == 3864
    assert report["log_loss"] <= 0.642


def test_later_games_have_no_part_in_the_fit(tmp_path):
    short, long = (backtest(write_games(tmp_path / "a.csv", count), "2024-03-01") for count in (61, 160))
    assert short["parameters"] == long["parameters"]
    assert (short["games"], long["games"]) == (1, 100)
    assert long["log_loss"] < 0.55


def test_one_name_with_two_apostrophes_is_questioned(tmp_path):
    path = write_games(tmp_path / "a.csv", 20)
    path.write_text(path.read_text().replace("P1", "O’Brien", 1).replace("P1", "O'Brien"), encoding="utf-8")
    with pytest.raises(CommandError, match="Use one spelling"):
        backtest(path, "2024-01-10")


@pytest.mark.parametrize(
    ("dated", "since", "cause"),
    [
        (False, "2024-01-02", "Row 2: the game has no date"),
        (True, "2030-01-01", "they run from 2024-01-01 to 2024-01-05"),
        (True, "2024-01-01", "both before"),
        (True, "soon", "give a date"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, dated, since, cause):
    with pytest.raises(CommandError, match=cause):
        backtest(write_games(tmp_path / "a.csv", 5, dated=dated), since)
