from datetime import date, timedelta

import pytest

from tournaments.files.sheets import Outcome, Reading, SheetError, parse_results, read_results, read_tables

HEADER = "round,first,second,first_score,second_score,outcome\n"


def read(text, **reading):
    rows = read_results(text, Reading(**reading))
    return [(row.first, row.second, row.scores or row.outcome.value) for row in rows]


def read_dates(*texts, **reading):
    rows = "".join(f"1;A;B;1;0;{text}\n" for text in texts)
    text = HEADER.replace(",", ";").replace("outcome", "date") + rows
    return [each.date for each in read_results(text, Reading(**reading))]


def test_every_outcome_is_read():
    rows = "1,A,B,90,101.0,\nR2,A,B,75,75,\n3,A,B,,,First Forfeits\n4,A,B,0,0,both forfeit\n5,A,,,,half-bye"
    results = read_results("Winter Cup\n\n" + HEADER.title().replace("_", " ") + rows)
    assert [(each.round, each.second, each.outcome, each.scores) for each in results] == [
        (1, "B", Outcome.PLAYED, (90, 101)),
        (2, "B", Outcome.PLAYED, (75, 75)),
        (3, "B", Outcome.FIRST_FORFEITS, None),
        (4, "B", Outcome.BOTH_FORFEIT, None),
        (5, "", Outcome.HALF_BYE, None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Score,Player 2,Score\nAnn,104,Bo,61",
        "Home,Pts,Pts,Away\nAnn,104,61,Bo",
        "Player,Opponent,For,Against,Result\nAnn,Bo,104,61,W",
        "Loser,Score,Winner,Score\nBo,61,Ann,104",
        "Player A,Player B,Score A,Score B,Winner\nAnn,Bo,104,61,ann",
        "Winner,Loser,Winner's points,Loser's points\nAnn,Bo,104,61",
        "Joueur 1;Points joueur 1;Joueur 2;Points joueur 2\nAnn;104;Bo;61",
        "Vainqueur;Perdant;Résultat\nAnn;Bo;104 - 61",
        "Spieler 1;Spieler 2;Punkte 1;Punkte 2\nAnn;Bo;104;61",
        "Weiß;Schwarz;Ergebnis\nAnn;Bo;104:61",
        "| First | Second | Score |\n|---|:---:|---|\n| **Ann** | Bo | 104–61 |",
    ],
)
def test_the_usual_headings_are_known(text):
    assert read(text) == [("Ann", "Bo", (104, 61))]


def test_other_headings_or_none_can_be_mapped_and_what_is_left_out_is_said():
    roles = ("first", "", "second", "score")
    file = parse_results(read_tables("Kto,Stół,Z kim,Wynik\nAnn,3,Bo,104-61"), Reading(roles=roles))
    assert (len(file.rows), list(map(str, file.notes))) == (1, ["These columns were left out: “Stół”."])
    assert read("Ann,3,Bo,104-61", roles=roles, header=0) == [("Ann", "Bo", (104, 61))]


def test_a_result_may_have_no_margin():
    rows = "A,2,1-0,3,B\nA,2,½-½,3,B\nA,2,0.5 - 0.5,3,B\nA,2,+ - -,3,B\nA,2,0-1 ff,3,B\nbye,0,0-1,3,B\nA,2,1,,spielfrei"
    assert [row[2] for row in read("White,Pts.,Result,Pts.,Black\n" + rows)] == [
        *[(1, 0), (0, 0), (0, 0)],
        *["second forfeits", "first forfeits", "bye", "bye"],
    ]
    assert read("first,second,score\nA,B,2-0\nA,B,1-1") == [("A", "B", (1, 0)), ("A", "B", (0, 0))]


def test_a_line_of_its_own_gives_the_round_or_date_of_those_below():
    rows = read_results("Round 1\nfirst,second,score\n14 Jan 2025\nA,B,100-3\nRound 2\nA,B,100-4\n")
    assert [(row.round, row.date) for row in rows] == [(1, date(2025, 1, 14)), (2, date(2025, 1, 14))]


def test_games_that_are_listed_for_both_players_count_once():
    text = "Player,Opponent,For,Against\nA,B,100,3\nA,C,9,101\nB,A,3,100\nC,A,101,9"
    assert read(text) == [("A", "B", (100, 3)), ("A", "C", (9, 101))]


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,R1,R2\n1,Ann,2w1,3b½\n2,Bo,1b0,-1\n3,Cy,-½,1w½",
        "Rk.,SNo,Name,1.Rd,2.Rd,Pts.\n1,7,Ann,8w1,9b½,1.5\n2,8,Bo,7b0,bye,1\n2,9,Cy,H,7w½,1",
        "Pl;Nom;R 1;R 2\n1;Ann;+ 2B;= 3N\n2;Bo;- 1N;EXE\n3;Cy;H;= 1B",
        "#,Player,Round 1,Round 2\n1,Ann,W2,D3\n2,Bo,L1,B---\n3,Cy,H---,D1",
        "R2,R1,Name,No\n3b½,2w1,Ann,1\n-1,1b0,Bo,2\n1w½,-½,Cy,3",
        "Nr;Teilnehmer;1;2\n1;Ann;2w1;3s½\n2;Bo;1s0;+\n3;Cy;½;1w½",
    ],
)
def test_a_crosstable_is_read_in_the_usual_notations(text):
    found = {
        (row.round, *sorted([row.first, row.second]), row.scores or row.outcome) for row in read_results(text)
    }
    assert found == {
        (1, "Ann", "Bo", (1, 0)),
        (1, "", "Cy", "half bye"),
        (2, "Ann", "Cy", (0, 0)),
        (2, "", "Bo", "bye"),
    }


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,R1\n1,Ann,2 104-61\n2,Bo,61-104 (1)",
        "No,Name,R1 Opp,R1 Score\n1,Ann,2,104\n2,Bo,Ann,61",
        "No,Name,Round 1,,Total\n1,Ann,2,104,104\n2,Bo,1,61,61",
        "Bo,Ann,\n104-61,X,Ann\nX,61-104,Bo",
        ",Ann,Bo\nAnn,X,104-61\nBo,61-104,X",
        ",Bo,Ann\nAnn,104,\nBo,,61",
        "No,Name,1,2,Total\n1,Ann,*,104:61,1\n2,Bo,,*,0",
    ],
)
def test_a_crosstable_or_a_grid_may_have_scores(text):
    assert read(text) == [("Ann", "Bo", (104, 61))]


def test_a_grid_may_hold_results_alone_or_two_games_for_each_pair():
    assert sorted(read("Name,1,2,3\nAnn,X,1,+\nBo,0,X,½\nCy,-,½,X")) == [
        ("Ann", "Bo", (1, 0)),
        ("Ann", "Cy", "second forfeits"),
        ("Bo", "Cy", (0, 0)),
    ]
    assert read(",Ann,Bo\nAnn,,104-61\nBo,100-20,") == [("Ann", "Bo", (104, 61)), ("Bo", "Ann", (100, 20))]
    assert read(",Ann,Bo\nAnn,,1 ½\nBo,0 ½,") == [("Ann", "Bo", (1, 0)), ("Ann", "Bo", (0, 0))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("No,Name,R1\n1,Ann,2w1\n2,Bo,1b1", "Row 2: The result against Bo does not agree with row 3"),
        ("No,Name,R1\n1,Ann,2w1\n2,Bo,", "does not agree"),
        ("No,Name,R1\n1,Ann,5w1\n2,Bo,later", "Row 2: “5w1” names a player.*Row 3: “later” cannot be read"),
        (
            ",Al,Bo,Cy\nAl,,9-1,9-2\nBo,1-9,,9-3\nCy,2-9,4-9,",
            "Row 3: The result against Cy does not agree with row 4",
        ),
        ("winner,loser,score\nA,B,61-104", "do not agree with the winner"),
        ("first,second,score\nA,B,9-1\nA,C,9-2\nB,C,104-61 (capot)", "holds more than a score"),
        ("first,second,first_score\nA,B,1", "lacks these columns: second_score"),
        ("first,second,score,date,date\nA,B,9-1,,", "Two columns"),
    ],
)
def test_what_does_not_add_up_is_refused(text, cause):
    with pytest.raises(SheetError, match=cause):
        read(text)


def test_every_bad_row_is_named_with_its_cause():
    bad = {
        "0,C,D,1,0,": "round “0”",
        "1,C,c,1,0,": "both sides",
        "1,C,D,1,,": "score is missing",
        "1,C,D,1.5,0,": "score “1.5”",
        "1,C,D,,,later": "outcome “later”",
        "1,C,D,,,bye": "no second player",
        "1,C,,,,": "second player is missing",
        "1,C,D,9,1,first forfeits": "no scores",
    }
    with pytest.raises(SheetError) as caught:
        read_results(HEADER + "1,A,B,1,0,\n" + "\n".join(bad))
    for row, (problem, cause) in enumerate(zip(caught.value.problems, bad.values(), strict=True), 3):
        assert problem.row == row
        assert cause in str(problem)


@pytest.mark.parametrize(
    "text",
    [
        *["2024-02-01", "2024/2/1", "2024-02-01T19:30:00Z", "01.02.2024", "1-Feb-24", "February 1st, 2024"],
        *["45323", "20240201", "jeudi 1er février 2024", "1. Februar 2024"],
    ],
)
def test_a_date_may_be_written_in_any_clear_way(text):
    assert read_dates(text) == [date(2024, 2, 1)]


def test_an_ambiguous_date_is_settled_by_its_column_or_asked_about_once():
    assert read_dates("01/02/2024", "13/02/2024")[0] == date(2024, 2, 1)
    assert read_dates("01/02/2024", "02/13/2024")[0] == date(2024, 1, 2)
    assert read_dates("01/02/2024", date_order="mdy") == [date(2024, 1, 2)]
    with pytest.raises(SheetError, match="day or month first") as caught:
        read_dates("01/02/2024", "01/03/2024")
    assert len(caught.value.problems) == 1
    for text in ("2024-02-30", "02/13/2024"):
        with pytest.raises(SheetError, match="not a date"):
            read_dates(text, date_order="dmy")


def test_years_of_events_are_read_from_one_file():
    """As in real archives, some games are drawn, and now and then a player is listed twice in a round."""
    days = [date(2020, 1, 1) + timedelta(weeks=week) for week in range(100)]
    lines = [
        f"E{event},{day},{game // 8 + 1},P{game % 8},Q{game % 7},{400 + game % 20 * (-1) ** game},400"
        for event, day in enumerate(days, 1)
        for game in range(40)
    ]
    results = read_results("\n".join(["event,date,round,first,second,first_score,second_score", *lines]))
    assert len(results) == 4000
    assert sum(each.scores == (400, 400) for each in results) == 200
    assert [(each.event, each.date) for each in results[::40]] == [
        (f"E{event}", day) for event, day in enumerate(days, 1)
    ]
