import io
import json
import math
import random
from collections import defaultdict
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command


def backtest(path, since, *flags):
    out = io.StringIO()
    call_command("backtest", str(path), "--from", since, "--json", *flags, stdout=out)
    return json.loads(out.getvalue())


def write_games(path, count, *, dated=True):
    rng, lines = random.Random(0), ["round,first,second,first_score,second_score,date"]
    for day in range(count):
        first, second = rng.sample(range(6), 2)
        score = 400 + 30 * (first - second) + round(rng.gauss(0, 50))
        lines.append(f"1,P{first},P{second},{score},400,{date(2024, 1, 1) + timedelta(day) if dated else ''}")
    path.write_text("\n".join(lines))
    return path


def measure_elo(games, since, step):
    """Its log-loss on the games from `since`, each predicted before it is seen."""
    ratings, losses = defaultdict(float), []
    for day, first, second, margin in games:
        chance = 1 / (1 + 10 ** ((ratings[second] - ratings[first]) / 400))
        if day >= since:
            losses.append(-math.log(chance if margin > 0 else 1 - chance))
        ratings[first] += step * ((margin > 0) - chance)
        ratings[second] -= step * ((margin > 0) - chance)
    return sum(losses) / len(losses)


def test_games_of_skill_and_luck_are_predicted_better_than_by_the_best_elo(tmp_path):
    rng, games, since = random.Random(0), [], date(2024, 7, 19)
    skills = [rng.gauss(0, 40) for _ in range(80)]
    for number in range(2000):
        first, second = rng.sample(range(20 + number * 60 // 2000), 2)  # Newcomers keep joining.
        margin = round(skills[first] - skills[second] + rng.gauss(0, 90)) or 1
        games.append((date(2024, 1, 1) + timedelta(number // 5), first, second, margin))
    lines = [f"1,P{first},P{second},{600 + margin},600,{day}" for day, first, second, margin in games]
    (tmp_path / "a.csv").write_text("\n".join(["round,first,second,first_score,second_score,date", *lines]))
    report = backtest(tmp_path / "a.csv", since.isoformat())
    assert report["games"] == 1000
    assert report["log_loss"] < min(measure_elo(games, since, step) for step in range(8, 65, 8))


def test_later_games_have_no_part_in_the_fit(tmp_path):
    short, long = (backtest(write_games(tmp_path / "a.csv", count), "2024-03-01") for count in (61, 160))
    assert short["parameters"] == long["parameters"]
    assert (short["games"], long["games"]) == (1, 100)
    assert long["log_loss"] < 0.55


def test_one_name_with_two_apostrophes_is_one_player(tmp_path):
    path = write_games(tmp_path / "a.csv", 20)
    plain = backtest(path, "2024-01-10")
    path.write_text(path.read_text().replace("P1", "O’Brien", 1).replace("P1", "O'Brien"), encoding="utf-8")
    assert backtest(path, "2024-01-10") == plain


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


def test_hidden_scores_are_learnt_from_as_results_of_one_to_nil_are(tmp_path):
    full = write_games(tmp_path / "full.csv", 200)
    header, *rows = (line.split(",") for line in full.read_text().splitlines())
    for row in rows:
        row[3:5] = (str(int(int(row[3]) > 400)), str(int(int(row[3]) < 400)))
    (tmp_path / "bare.csv").write_text("\n".join(map(",".join, [header, *rows])))

    hidden = backtest(full, "2024-04-01", "--hide-scores")

    assert hidden == backtest(tmp_path / "bare.csv", "2024-04-01")
    assert hidden["log_loss"] < 0.55
