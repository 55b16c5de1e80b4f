import pytest

from games.domain.plausibility import question_totals, read_pad
from games.engine import make_rules

CLASSIC, RUBICON = make_rules("classic", {}), make_rules("rubicon", {})


@pytest.mark.parametrize(
    ("rules", "totals", "time_called", "doubt"),
    [
        (CLASSIC, (104, 61), False, None),
        (CLASSIC, (104, 101), False, "both-reached"),
        (CLASSIC, (1040, 61), False, "too-high"),
        (CLASSIC, (84, 61), False, "target-not-reached"),
        (CLASSIC, (84, 61), True, None),
        (CLASSIC, (-4, 100), False, "negative"),
        (RUBICON, (180, 120), False, None),
        (RUBICON, (18, 12), False, "too-low"),
        (RUBICON, (1800, 120), False, "too-high"),
        (RUBICON, (120, 120), False, "level"),
    ],
)
def test_an_impossible_score_is_questioned(rules, totals, time_called, doubt):
    found = question_totals(rules, totals, time_called=time_called)
    assert (found and found.code) == doubt


def test_the_pad_knows_when_a_game_ends():
    assert read_pad(CLASSIC, [(50, 20), (49, 30)]).result is None
    assert read_pad(CLASSIC, [(50, 20), (50, 30)]).result.winner == 0
    assert read_pad(RUBICON, [(60, 20)] * 5).result is None
    assert read_pad(RUBICON, [(20, 20)] * 6).result is None
    assert read_pad(RUBICON, [(20, 20)] * 6 + [(10, 20)] * 2).result.winner == 1


@pytest.mark.parametrize(
    ("rules", "deals", "last"),
    [(CLASSIC, [(50, 20), (50, 30), (0, 60)], 2), (RUBICON, [(21, 20)] * 6 + [(10, 20)] * 2, 6)],
)
def test_deals_written_after_the_end_give_the_loser_no_win(rules, deals, last):
    reading = read_pad(rules, deals)
    assert (reading.result, reading.ran_on_after) == (None, last)


def test_the_pad_works_out_the_rubicon():
    rubiconed, saved = read_pad(RUBICON, [(30, 16)] * 6), read_pad(RUBICON, [(30, 17)] * 6)
    assert (rubiconed.rubicon, rubiconed.result.value) == (True, 180 + 96 + 100)
    assert (saved.rubicon, saved.result.value) == (False, 180 - 102 + 100)
