"""Wherever results are shown, they say what a reader could not work out from the numbers."""

import csv
import io
import re

import msgspec
import pytest
from django.urls import reverse

from accounts.models import Player
from games.domain.decisions import Award
from games.eventlog import events
from games.services import play as games
from tests.support.desk import words_of
from tests.support.disputes import rule
from tests.support.games import play_on, sit_down
from tests.support.tournaments import (
    better_seed_wins,
    finish_round,
    new_players,
    new_tournament,
    play_rounds,
    points_of,
    start_next,
    tournament_of,
)
from tournaments.domain import evolve
from tournaments.domain.events import Created, Withdrew
from tournaments.domain.standings import find_standings
from tournaments.files.sheets import read_results
from tournaments.presenters.standings import read_standings
from tournaments.services import ending, entries, results
from tournaments.services.advance import advance
from tournaments.services.writing import write_tournament

pytestmark = pytest.mark.django_db

PATHS = {
    "standings": ["tournament"],
    "pairings": ["tournament-rounds"],
    "crosstable": ["tournament-crosstable"],
    "wall": ["tournament-screen"],
    "export": ["tournament-file", "standings", "csv"],
    "results export": ["tournament-file", "results", "csv"],
    "printed standings": ["desk-print", "standings"],
    "printed tables": ["desk-print", "tables"],
    "printed names": ["desk-print", "names"],
    "slips": ["desk-print", "slips"],
}
TABLES = ("standings", "crosstable", "wall", "export", "printed standings", "api")
ROUNDS = ("pairings", "wall", "printed tables", "printed names")


@pytest.fixture
def read(browser_of, olga):
    client = browser_of(olga)

    def read(page, *more):
        if page == "api":
            return client.get("/api/v1/tournaments/winter-cup/" + "".join(more)).text
        name, *arguments = PATHS.get(page, [page, *more])
        response = client.get(reverse(name, args=["winter-cup", *arguments]))
        assert response.status_code == 200
        return response.content.decode("utf-8-sig") if page.endswith("export") else words_of(response)

    return read


def id_of(name):
    return Player.objects.get(name=name).id


def match_of(key, name, number):
    return next(m for m in tournament_of(key).rounds[number - 1].matches.values() if id_of(name) in m.players)


def lose(key, name, number, totals=(60, 100)):
    """Enter, or correct, that player's defeat. With no totals it is a forfeit."""
    match = match_of(key, name, number)
    seat = match.players.index(id_of(name))
    if totals:
        results.enter_result(key, *match.key, totals[::-1] if seat else totals, by=None, reason="Slip")
    else:
        results.forfeit(key, *match.key, 1 - seat, by=None, reason="Gone")


def places(key):
    return " ".join(f"{place.rank}:{place.player}" for place in read_standings(tournament_of(key)).places)


def play_ring(last):
    """P1 beats P2, who beats P3. P1 loses to P3 by the `last` totals."""
    key = new_tournament(3, format="round-robin")
    for number, (loser, totals) in enumerate([("P3", (70, 100)), ("P2", (70, 100)), ("P1", last)], 1):
        start_next(key)
        lose(key, loser, number, totals)
    return key


@pytest.mark.parametrize("last", [(60, 100), None])
def test_the_last_of_a_ring_gains_nothing_by_forfeiting(read, last):
    """Scenario 36."""
    assert places(play_ring(last)).endswith("3:P1")
    if last is None:
        assert "Forfeited Counted as the worst defeat. −100" in read("tournament-card", id_of("P1"))
        assert "Won by forfeit Counted as an ordinary win. 30" in read("tournament-card", id_of("P3"))


def test_a_tournament_that_release_1_stored_keeps_the_table_that_it_had():
    t = tournament_of(play_ring(None))
    payload = msgspec.json.encode({"slug": t.slug, "title": t.title, "plan": t.plan}).decode()
    created = events.decode(Created.type, 1, payload)
    stored = evolve.begin(events.Recorded(f"tournament:{t.id}", 1, created, "", t.created_at, "", ""))
    old = msgspec.structs.replace(t, strict_forfeits=stored.strict_forfeits)
    assert [find_standings(each)[0].player for each in (old, t)] == [id_of("P1"), id_of("P2")]


@pytest.mark.parametrize("withdraws", [True, False])
def test_missing_the_last_round_of_a_swiss_counts_as_the_worst_defeat(read, withdraws):
    key = new_tournament(4, rounds=2)
    play_rounds(key, 1)
    if withdraws:
        entries.withdraw(key, id_of("P1"), by=None)
    else:
        entries.request_bye(key, id_of("P1"), 2, "absent", by=None)
    play_rounds(key, totals=lambda t, match: better_seed_wins(t, match)[::-1])
    assert "Absent Counted as the worst defeat. −100" in read("tournament-card", id_of("P1"))
    assert "Placed after players on equal points, for forfeiting or leaving: P1." in read("standings")


@pytest.mark.parametrize(("defeat", "bye"), [((0, 150), "P3"), (None, "P4")])
def test_the_bye_goes_to_the_last_in_the_table_unless_a_forfeit_put_her_there(defeat, bye):
    key = new_tournament(5, rounds=3)
    start_next(key)
    lose(key, "P3", 1, defeat)
    lose(key, "P4", 1, (99, 100))
    assert places(key).endswith("4:P4 5:P3")
    assert start_next(key).sheet.sit_outs == {id_of(bye): "bye"}


def test_every_table_says_whose_results_are_struck_out(read):
    key = new_tournament(4, format="round-robin")
    play_rounds(key, 1)
    assert "struck out" not in read("standings")
    entries.withdraw(key, id_of("P4"), by=None)
    for page in TABLES:
        assert "P4 left before half way, so their results are struck out" in read(page), page
    header, *_, last = csv.reader(io.StringIO(read("export")))
    assert (header[-1], last[:3], len(last)) == ("Note", ["", "P4", ""], len(header))
    mark = "Struck out: P4 left before half way."
    for page in (["tournament-card", id_of("P1")], ["api", "rounds/"], *([page] for page in ROUNDS)):
        assert mark in read(*page), page
    exported = read("results export")
    assert exported.count(mark) == 1
    assert [row.outcome.name for row in read_results(exported)] == ["PLAYED", "PLAYED", "WITHDREW"]


def test_a_player_is_told_before_leaving_whether_her_results_will_stand(browser_of, ann):
    key, client = new_tournament([ann, *new_players(3)], format="round-robin"), browser_of(ann)
    for told in ("your results will be struck out", "Your results so far stand."):
        play_rounds(key, 1)
        assert told in words_of(client.get(reverse("tournament-entry", args=["winter-cup"])))


def test_resigning_at_once_saves_no_margin(read, ann, bill):
    key = new_tournament([ann, bill], venue="online", rounds=1)
    games.resign(start_next(key).matches[1].open_game.id, ann.player_id)
    advance(key)
    assert re.search("1 Bill 1 0 100 2 Ann 0 0 −100", read("standings"))
    assert "is given the points left to play for. An awarded draw counts as level. −100" in read(
        "tournament-card", ann.player_id
    )


def test_a_game_awarded_against_its_leader_leaves_them_no_margin(read, ann, bill, olga):
    key = new_tournament([ann, bill], venue="online", rounds=1)
    sit_down(game_id := start_next(key).matches[1].open_game.id)
    game = play_on(game_id, until=lambda game: game.cards.totals[0] != game.cards.totals[1])
    behind = int(game.cards.totals[1] < game.cards.totals[0])
    rule(game_id, olga, Award(behind))
    advance(key)
    margins = {row.player: row.tie_breaks["margin"].value for row in find_standings(tournament_of(key))}
    assert margins[game.setup.players[behind]] > 0 > margins[game.setup.players[1 - behind]]


def test_an_erasure_strikes_out_nobodys_win(read):
    key = new_tournament(4, format="round-robin")
    play_rounds(key, 1)
    before = points_of(key)
    with write_tournament(key, None) as writer:
        writer.append(Withdrew(id_of("P4"), erased=True))
    assert points_of(key) == before
    assert "struck out" not in read("standings")


def test_places_that_came_from_a_playoff_are_explained(read):
    key = new_tournament(6, format="round-robin", playoff=4, third_place=True)
    play_rounds(key, 6)
    start_next(key)
    for page in (*ROUNDS, "slips"):
        assert re.search("Final.*Third place|Third place.*Final", read(page)), page
    lose(key, "P1", 7)
    finish_round(key)
    for page in TABLES:
        assert "The playoff decided the top 4 places." in read(page), page
    for page in ("standings", "wall", "export", "printed standings"):
        assert re.search("P2.*Final: won.*P1.*Final: lost.*P3.*Third place: won", read(page), re.DOTALL), page


def test_a_settled_tie_is_told_beside_the_table(read):
    key = new_tournament(3, format="round-robin", playoff=2)
    play_rounds(key, 3, totals=lambda t, match: (90, 90))
    for page in ("standings", "wall"):
        assert "Waiting for the organiser to settle a tie" in read(page)
    results.settle_tie(key, "game", [id_of("P2"), id_of("P3")], by=None)
    for page in TABLES:
        assert "settled by play, for P2, P3 and against P1." in read(page), page


def test_a_double_knockout_names_its_sides_its_forfeits_and_who_is_waiting(read):
    key = new_tournament(4, format="double-knockout")
    play_rounds(key, 1)
    start_next(key)
    lose(key, "P4", 2, None)
    for page in ROUNDS:
        for text in ("Winners' final", "Losers' round 1", "P4 forfeited."):
            assert text in read(page), page
    finish_round(key)
    start_next(key)
    for page in ROUNDS:
        assert re.search("P1 (– )?Waiting: Final", read(page)), page
    assert "table 1 · Losers' final" in read("slips")


def reverse_a_quarter_final(*, replay):
    key = new_tournament(8, format="knockout")
    play_rounds(key, 2)
    start_next(key)
    lose(key, "P1", 1)
    results.rule_on_bracket(key, replay=replay, by=None, reason="Wrong slip")
    return key


def test_a_replay_is_the_round_on_show_and_the_final_waits(read):
    reverse_a_quarter_final(replay=True)
    for page in ROUNDS:
        assert "Semi-final" in read(page), page
        assert re.search("P2 (– )?Waiting: Final", read(page)), page
    assert re.findall(r"P\d(?! deals)", read("slips")) in (["P8", "P4"], ["P4", "P8"])
    assert "Round 2 of 3" in read("standings")
    assert msgspec.json.decode(read("api"))["current_round"] == 2
    rounds = msgspec.json.decode(read("api", "rounds/"))["results"]
    assert [(each["current"], each["matches"][0]["stage"]) for each in rounds] == [
        (False, "Quarter-final"),
        (True, "Semi-final"),
    ]


def test_an_upheld_match_is_marked(read, browser_of, olga):
    reverse_a_quarter_final(replay=False)
    ruling = "P1 stays through by a ruling."
    for page in ("standings", "wall", "export", "printed standings", "api"):
        assert ruling in read(page), page
    assert "P1 Upheld 60" in read("standings")
    assert ruling in read("tournament-round", 1)
    sheet = browser_of(olga).get(reverse("desk-print", args=["winter-cup", "tables"]), {"round": 1})
    assert ruling in words_of(sheet)


def test_a_final_that_both_forfeit_has_no_winner(read):
    key = new_tournament(4, format="knockout")
    play_rounds(key, 1)
    start_next(key)
    results.forfeit(key, 2, 1, None, by=None, reason="Both gone")
    assert places(key) == "2:P1 2:P2 3:P3 3:P4"
    for page in ("standings", "wall", "export", "printed standings", "api"):
        assert "Nobody takes first place: both players forfeited the final." in read(page), page
    assert "Both players forfeited." in read("pairings")


def test_a_final_that_both_forfeit_moves_nobody_else_down():
    key = new_tournament(5, format="round-robin", playoff=4, third_place=True)
    play_rounds(key, 6)
    start_next(key)
    results.forfeit(key, *match_of(key, "P1", 7).key, None, by=None, reason="Both gone")
    finish_round(key)
    assert places(key) == "2:P1 2:P2 3:P3 4:P4 5:P5"


@pytest.mark.parametrize(
    ("plan", "players", "rounds", "expected"),
    [
        ({"format": "knockout"}, 6, 1, "1:P1 1:P2 1:P3 1:P4 5:P5 5:P6"),
        ({"format": "knockout", "third_place": True}, 4, 1, "1:P1 1:P2 3:P3 3:P4"),
        ({"format": "double-knockout"}, 4, 2, "1:P1 2:P2 2:P3 4:P4"),
        ({"format": "round-robin", "playoff": 4}, 5, 6, "1:P1 2:P2 3:P3 3:P4 5:P5"),
    ],
)
def test_an_unfinished_bracket_places_those_still_in_it_first(read, plan, players, rounds, expected):
    key = new_tournament(players, **plan)
    play_rounds(key, rounds)
    start_next(key)
    ending.finish(key, "The hall closed", by=None)
    assert places(key) == expected
    assert "was not finished. Those still in it come first" in read("standings")


def test_an_early_end_is_told_and_its_unplayed_match_is_no_absence(read):
    key = new_tournament(4, rounds=3)
    play_rounds(key, 1)
    start_next(key)
    lose(key, "P2", 2)
    ending.finish(key, "The hall closed", by=None)
    for page in TABLES:
        assert "The tournament ended early." in read(page), page
    assert [len(row.lines) for row in find_standings(tournament_of(key))] == [2, 2, 1, 1]


def test_names_are_in_the_order_of_the_alphabet(read):
    """Scenario 44."""
    names = ["Zoe", "Émile", "de Vries", "Anna"]
    key = new_tournament([Player.objects.create(name=name) for name in names])

    def listed(page, pattern="({})"):
        return re.findall(pattern.format("|".join(names)), read(page))

    assert listed("standings") == listed("wall") == names[::-1]
    start_next(key)
    assert listed("standings") == listed("printed names", r"({}) \d") == names[::-1]
