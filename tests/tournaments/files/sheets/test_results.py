from datetime import date, timedelta

import pytest

from tournaments.files.sheets import Outcome, SheetError, read_results

HEADER = "round,first,second,first_score,second_score,outcome\n"


def read_dates(*texts):
    rows = "".join(f"1;A;B;1;0;{text}\n" for text in texts)
    return [each.date for each in read_results(HEADER.replace(",", ";").replace("outcome", "date") + rows)]


def test_every_outcome_is_read():
    rows = "1,A,B,90,101.0,\nR2,A,B,75,75,\n3,A,B,,,First Forfeits\n4,A,B,0,0,both forfeit\n5,A,,,,half-bye"
    results = read_results("Winter Cup\n\n" + HEADER.title().replace("_", " ") + rows, one_event=True)
    assert [(each.round, each.second, each.outcome, each.scores) for each in results] == [
        (1, "B", Outcome.PLAYED, (90, 101)),
        (2, "B", Outcome.PLAYED, (75, 75)),
        (3, "B", Outcome.FIRST_FORFEITS, None),
        (4, "B", Outcome.BOTH_FORFEIT, None),
        (5, None, Outcome.HALF_BYE, None),
    ]


def test_every_bad_row_is_named_with_its_cause():
    bad = {
        "0,C,D,1,0,": "round “0”",
        ",C,D,1,0,": "round is missing",
        "1,C,C,1,0,": "both sides",
        "1,C,D,1,,": "score is missing",
        "1,C,D,1.5,0,": "score “1.5”",
        "1,C,D,,,won": "outcome “won”",
        "1,C,D,,,bye": "no second player",
        "1,C,,,,": "second player is missing",
        "1,C,D,9,1,first forfeits": "no scores",
        "1,A,E,1,0,": "already has a result",
        "2,a,B,1,0,": "one spelling",
    }
    with pytest.raises(SheetError) as caught:
        read_results(HEADER + "1,A,B,1,0,\n" + "\n".join(bad), one_event=True)
    for row, (problem, cause) in enumerate(zip(caught.value.problems, bad.values(), strict=True), 3):
        assert problem.row == row
        assert cause in str(problem)


def test_missing_columns_are_named():
    with pytest.raises(SheetError, match="lacks these columns: round, second_score"):
        read_results("first,second,first_score\nA,B,1")


@pytest.mark.parametrize(
    "text",
    [
        "2024-02-01",
        "2024/2/1",
        "2024-02-01T19:30:00Z",
        "01.02.2024",
        "1-Feb-24",
        "February 1st, 2024",
        "45323",
        "20240201",
        "jeudi 1er février 2024",
        "1. Februar 2024",
    ],
)
def test_a_date_may_be_written_in_any_clear_way(text):
    assert read_dates(text) == [date(2024, 2, 1)]


def test_an_ambiguous_date_is_settled_by_its_column_or_refused():
    assert read_dates("01/02/2024", "13/02/2024")[0] == date(2024, 2, 1)
    assert read_dates("01/02/2024", "02/13/2024")[0] == date(2024, 1, 2)
    with pytest.raises(SheetError, match=r"Row 2: .*day or month first"):
        read_dates("01/02/2024")
    with pytest.raises(SheetError, match="not a date"):
        read_dates("2024-02-30")


def test_years_of_events_are_read_from_one_file():
    """As in real archives, some games are drawn, and now and then a player is listed twice in a round."""
    days = [date(2020, 1, 1) + timedelta(weeks=week) for week in range(300)]
    lines = [
        f"E{event},{day},{game // 8 + 1},P{game % 8},Q{game % 7},{400 + game % 20 * (-1) ** game},400"
        for event, day in enumerate(days, 1)
        for game in range(40)
    ]
    results = read_results("\n".join(["event,date,round,first,second,first_score,second_score", *lines]))
    assert len(results) == 12_000
    assert sum(each.scores == (400, 400) for each in results) == 600
    assert [(each.event, each.date) for each in results[::40]] == [
        (f"E{event}", day) for event, day in enumerate(days, 1)
    ]
