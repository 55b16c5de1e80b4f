"""Sheets with more on them than one table: nothing is misread in silence."""

from datetime import date

import pytest

from tournaments.files.sheets import Reading, parse_results, read_tables

HEAD = "Player 1,Player 2,Score\n"


def read(text):
    return parse_results(read_tables(text), Reading())


def test_a_line_gives_its_round_group_and_date_to_the_rows_under_it():
    file = read(
        f"{HEAD}Round 1 - 14/01/2025\nPoule A\nAda,Ben,104-61\nPoule B\nCy,Di,100-3\nSumme,,204\n"
        "Finale (21 janvier 2025)\nAda,Cy,100-4\nTotal,,100\n"
    )
    assert [(row.group, row.date.day) for row in file.rows] == [("A", 14), ("B", 14), ("", 21)]
    assert (file.rows[0].round, file.problems) == (1, [])


def test_tables_under_one_another_are_events_but_pages_are_not():
    file = read(
        f"Spring\n{HEAD}Ada,Ben,104-61\nPage 2\n{HEAD}Ada,Cy,100-1\nCup 14 Oct 2025\n{HEAD}Di,Ed,100-2"
    )
    assert [(row.event, row.date) for row in file.rows] == [
        ("", None),
        ("", None),
        ("Cup 14 Oct 2025", date(2025, 10, 14)),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (";Ada;Ben\nAda;;1\nBen;0;\n;Cy;Di\nCy;;1\nDi;0;", "each grid on a sheet of its own"),
        ("Winner,Loser\nAda,Ben\nLoser,Winner\nCy,Di", "in another order"),
        (f"{HEAD}Ada,forfait,1-0", "“forfait” is not a player"),
        (f"{HEAD}Ada,Ben,1-0\nidem,Cy,1-0", "“idem” is not a player"),
        ("Date,Winner,Loser\n2025-01-14,Ada,Ben\n#N/A,Ada,Cy", "“#N/A” is not a date"),
    ],
)
def test_what_would_invent_a_result_is_refused(text, said):
    assert [said in str(each) for each in read(text).problems] == [True]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{HEAD}Ada,Ben,0-0\nAda,Cy,0-0", "counts as a draw"),
        (
            "Player,Score,Player,Score,,Player,Score,Player,Score\nAda,104,Ben,61,,Ada,100,Cy,3",
            "side by side",
        ),
        ("First name,Name,Opponent,Result\nAda,Alder,Ben Birch,W", "each name in one cell"),
    ],
)
def test_what_may_be_misread_is_asked_once(text, said):
    assert [said in str(each) for each in read(text).doubts] == [True]


def test_a_bye_with_a_note_is_no_player_and_a_stated_draw_no_doubt():
    file = read(f"{HEAD}Ada,BYE (odd number),1-0\nBen,Cy,½-½")
    assert ([row.second for row in file.rows], file.doubts) == (["", "Cy"], [])
