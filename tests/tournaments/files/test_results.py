import io
from datetime import date

import openpyxl
import pytest
from django.core.management import CommandError

from accounts.models import Player, Rating, RatingChange
from games.eventlog import store
from games.models import Game, StoredEvent
from tests.support.background import assert_log_is_sound
from tests.support.gacrux import ROUND_ROBIN, SWISS, generate_event, judge, write_results_file
from tournaments.domain.bracket import find_bracket
from tournaments.domain.evolve import TOURNAMENT
from tournaments.models import Tournament
from tournaments.services import results
from tournaments.services.advance import advance

pytestmark = pytest.mark.django_db

HEADER = "round,first,second,first_score,second_score,outcome,date\n"
EVENING = f"""{HEADER}1,Ann,Bill,104,61,,2024-03-01
1,Cara,Dev,75,75,,2024-03-01
1,Eve,,,,bye,
2,Eve,Ann,,,first forfeits,
2,Bill,Cara,50,110,,2024-03-08
2,Dev,,,,half bye,
"""


def state_of(slug):
    return store.load(TOURNAMENT, Tournament.objects.get(slug=slug).id)


def by_name(rows, key="points"):
    return {row["name"]: row[key] for row in rows}


@pytest.mark.parametrize(("cycles", "count"), [(SWISS, 17), (ROUND_ROBIN, 6)])
def test_an_imported_event_has_the_tie_breaks_that_gacrux_gives_it(load, standings, cycles, count):
    players, played = generate_event(cycles, count, 5, seed=0)
    load(write_results_file(played), "--format", "round-robin" if cycles else "swiss")
    found, judged = {row["name"]: row for row in standings("old")}, judge(players, played, cycles)
    assert found.keys() == judged.keys()
    for player, values in judged.items():
        assert {key: found[player][key] for key in values} == values, player


def test_an_import_is_a_finished_rated_tournament_of_the_clubs_own_players(load, standings, ann):
    done = load(EVENING)
    assert (done["events"], done["games"]) == ([{"slug": "old", "name": "old"}], 3)
    assert by_name(standings("old")) == {"Ann": 2, "Cara": 1.5, "Dev": 1, "Eve": 1, "Bill": 0}
    assert Tournament.objects.get().status == "finished"
    assert sorted(game.played_at.date() for game in Game.objects.all()) == [
        date(2024, 3, d) for d in (1, 1, 8)
    ]
    assert RatingChange.objects.get(player=ann.player).change > 0
    assert (Player.objects.active().count(), ann.player.notices.exists()) == (5, False)
    assert_log_is_sound()


def test_points_and_tie_breaks_can_be_given(load, standings):
    load(EVENING, "--points", "3,1", "--tie-breaks", "points_scored,margin", "--slug", "threes")
    assert by_name(standings("threes")) == {"Ann": 6, "Cara": 4, "Eve": 3, "Dev": 2, "Bill": 0}
    assert state_of("threes").plan.tie_breaks == ("points_scored", "margin")
    with pytest.raises(CommandError, match="--points: Give the points"):
        load(EVENING, "--points", "1,3")


def test_the_same_file_again_changes_nothing_and_another_cannot_take_its_slug(load):
    load(EVENING, "--slug", "cup")
    events = StoredEvent.objects.count()
    assert load(EVENING, "--slug", "cup")["import"] is None
    with pytest.raises(CommandError, match="Choose another slug"):
        load(EVENING.replace("104", "105").replace("Eve", "Fay"), "--slug", "cup")
    assert (StoredEvent.objects.count(), Player.objects.count()) == (events, 5)


@pytest.mark.parametrize(
    "again", [EVENING, EVENING.replace("2024-03-0", "2023-01-1")], ids=["dated", "redated"]
)
def test_the_same_games_under_a_second_name_are_questioned_and_not_rated_twice(load, again):
    load(EVENING)
    ratings = set(Rating.objects.values_list("player", "mean", "games"))
    with pytest.raises(CommandError, match=r"has already, under another name.*: 3\..*--repeats"):
        load(again, name="copy.csv")
    assert load(again, "--accept", name="copy.csv")["import"] is None
    assert load(again, "--repeats", "unrated", name="copy.csv")["games"] == 3
    assert set(Rating.objects.values_list("player", "mean", "games")) == ratings
    assert sorted(store.load(TOURNAMENT, each.id).plan.rated for each in Tournament.objects.all()) == [
        False,
        True,
    ]
    load(again, "--repeats", "rated", name="others.csv")
    assert Game.objects.filter(rated=True).count() == 6


def test_the_same_games_twice_in_one_file_are_questioned_too(load):
    twice = "event,date,round,first,second,score\nCup,2024-01-01,1,Ann,Bill,101-3\nCopy,2024-01-01,1,Bill,Ann,3-101"
    with pytest.raises(CommandError, match="under another name"):
        load(twice)
    assert load(twice, "--accept")["games"] == 1


def test_a_file_that_has_grown_brings_only_what_is_new(load, command):
    games = "Date,Winner,Loser\n2025-01-14,Ann,Bill\n2025-01-14,Ann,Bill\n"
    load(games)
    assert load(games + "2025-01-14,Ann,Bill\n2025-01-21,Bill,Ann\n")["games"] == 2
    assert "left out: 2" in command.said
    events = "event,round,first,second,score\nSpring,1,Ann,Bill,101-3\n"
    load(events)
    assert load(events + "Autumn,1,Ann,Bill,7-102\n")["events"] == [{"slug": "autumn", "name": "Autumn"}]


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        (
            EVENING + "3,Ann,Bill,lots,4,,\n3,Cara,Cara,1,2,,",
            [],
            r"Row 8: The score “lots”.*Row 9: Cara is on",
        ),
        (EVENING + "4,Ann,Bill,100,4,,", [], "no results for round 3"),
        (EVENING + "2,Ann,Dev,100,4,,", [], "Row 8: Ann already has a result for this round, in row 5"),
        (EVENING + "1,Bill,Ann,61,104,,", [], "Row 8: It repeats row 2"),
        (EVENING + ",Ann,Bill,100,4,,", [], "Row 8: The round is missing"),
        (HEADER + "".join(f"{n},Ann,Bill,100,4,,\n" for n in range(1, 101)), [], "at most 99 rounds"),
        (EVENING + "3,Ann,Bill,100,4,,2999-01-01", [], "Row 8: The date 2999-01-01 is still to come"),
        ("winner,loser\nAnn,Bill", [], "need a date"),
        ("A,B,C\nAnn,Bill,100-3", [], "lacks these columns.*--columns"),
        (EVENING, ["--slug", "not/a slug"], "--slug: "),
        (EVENING, ["--format", "groups"], "has no group"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_one_bad_row_imports_nothing_and_is_named(load, content, flags, cause):
    with pytest.raises(CommandError, match=cause):
        load(content, *flags)
    assert (StoredEvent.objects.count(), Player.objects.count()) == (0, 0)


def test_a_second_game_in_a_round_can_be_accepted(load, standings):
    load(EVENING + "2,Ann,Dev,100,4,,", "--accept")
    assert (by_name(standings("old"))["Ann"], len(state_of("old").rounds)) == (3, 3)


def test_a_dry_run_changes_nothing(load):
    assert load(EVENING, "--dry-run") == {
        "import": None,
        "events": [{"slug": "old", "name": "old"}],
        "games": 3,
    }
    assert not Player.objects.exists()


def test_rounds_that_begin_again_on_each_date_are_an_event_for_each(load):
    rows = [f"{day},{n},Ann,Bill,10{n}-{day[-2:]}" for day in ("2025-01-14", "2025-01-21") for n in (1, 2)]
    done = load("\n".join(["date,round,first,second,score", *rows]), name="Club nights.csv")
    assert [each["name"] for each in done["events"]] == ["Club nights, 2025-01-14", "Club nights, 2025-01-21"]


def test_a_workbooks_sheets_are_each_read_left_out_or_questioned(load, command):
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheets = {
        "Spring": [
            ["Exported 2025-06-01"],
            ["Spring cup, 3 May 2024"],
            ["Round", "Winner", "Loser"],
            [1, "Ann", "Bill"],
            [None, "Cara", "Dev"],
        ],
        "Totals": [["Name", "R1", "R2"], ["Ann", 104, 99]],
        "Broken": [["Round", "Winner", "Loser"], [1, "Ann", "Ann"]],
        "Unheaded": [["Round", "Date", "Winner", "?"], [1, "2024-01-01", "Ann", "Bill"]],
        "Old": [["Round", "Winner", "Loser"], [1, "Ann", "Dev"]],
    }
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book["Spring"].merge_cells("A4:A5")
    book["Old"].sheet_state = "hidden"
    book.save(file)
    with pytest.raises(CommandError, match="Sheet “Broken”, row 2: Ann is on both sides"):
        load(file.getvalue())
    with pytest.raises(CommandError, match=r"in doubt\. The sheet “Unheaded” was left out"):
        load(file.getvalue(), "--skip-sheet", "Broken")
    done = load(file.getvalue(), "--skip-sheet", "Broken", "--accept")
    assert ([each["name"] for each in done["events"]], done["games"]) == (["Spring cup, 3 May 2024"], 2)
    assert Tournament.objects.get().date.date() == date(2024, 5, 3)
    assert all(f"“{name}” was left out" in command.said for name in ("Totals", "Old"))


def test_an_event_with_no_rounds_is_a_drop_in(load, standings):
    load("event,winner,loser\nTuesday,Ann,Bill\nTuesday,Ann,Bill\nTuesday,Cara,Ann\n")
    assert (state_of("tuesday").plan.format, state_of("tuesday").status) == ("drop-in", "finished")
    assert by_name(standings("tuesday")) == {"Ann": 2, "Cara": 1, "Bill": 0}


CUP = """Round,Winner,Loser,Score
Quarter-final,Dev,Eve,101-40
Quarter-final,Cara,Fay,101-41
Semi-final,Dev,Ann,101-42
Semi-final,Bill,Cara,101-43
3rd place,Cara,Ann,101-44
Final,Dev,Bill,101-45
"""


def test_a_knockout_gets_its_bracket_and_can_be_corrected(load, standings, client):
    load(CUP)
    t = state_of("old")
    assert (t.plan.format, len(find_bracket(t).slots)) == ("knockout", 8)
    assert by_name(standings("old"), "rank") == {"Dev": 1, "Bill": 2, "Cara": 3, "Ann": 4, "Eve": 5, "Fay": 5}
    assert "Semi-final" in client.get("/tournaments/old/").text
    final = t.rounds[-1].matches[1]
    results.enter_result(t.id, *final.key, (45, 101), by=None, reason="The wrong way round")
    advance(t.id)
    assert (standings("old")[0]["name"], state_of("old").status) == ("Bill", "finished")
    assert_log_is_sound()


def test_named_rounds_after_others_are_a_playoff(load, standings):
    load("round,winner,loser\n1,Ann,Bill\n1,Cara,Dev\n2,Ann,Cara\n2,Bill,Dev\nFinal,Dev,Ann\n")
    advance(state_of("old").id)
    assert (state_of("old").plan.playoff, state_of("old").status) == (2, "finished")
    assert [row["name"] for row in standings("old")[:2]] == ["Dev", "Ann"]


def test_matches_that_make_no_bracket_are_ranked_as_a_table_and_that_is_said(load, command):
    load(EVENING, "--format", "knockout")
    assert "do not make a regular bracket" in command.said
    assert (find_bracket(state_of("old")), state_of("old").status) == (None, "finished")


def test_groups_keep_their_names_and_lead_to_their_knockout(load, standings):
    load("Tour;Poule;Gagnant;Perdant\n1;Nord;Ann;Bill\n1;Sud;Cara;Dev\nFinale;;Cara;Ann\n")
    found = standings("old")
    assert by_name(found, "group") == {"Ann": "Nord", "Bill": "Nord", "Cara": "Sud", "Dev": "Sud"}
    assert [row["name"] for row in found[:2]] == ["Cara", "Ann"]


def test_teams_have_a_row_for_each_board_and_one_for_a_bye_or_a_forfeit(load, standings):
    load(
        "round,first_team,second_team,first,second,first_score,second_score,outcome\n"
        "1,York,Bath,Ann,Bill,100,50,\n1,York,Bath,Cara,Dev,100,50,\n1,Hull,,,,,,half bye\n"
        "2,Hull,York,Eve,Ann,75,75,\n2,Hull,York,,Cara,,,first forfeits\n2,Bath,,,,,,absent\n"
        "3,Bath,Hull,,,,,second forfeits\n"
    )
    assert by_name(standings("old")) == {"York": 4, "Bath": 2, "Hull": 1}
    assert by_name(standings("old"), "board_points") == {"York": 3.5, "Bath": 2, "Hull": 1.5}
    assert Game.objects.get(first__name="Dev").winner.name == "Cara"
    assert_log_is_sound()
