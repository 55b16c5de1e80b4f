"""Teams, through the same stages as players."""

from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from accounts.notices.models import Notice
from games.domain.play import GAME
from games.eventlog import store
from piquet_site.core.errors import Conflict, Forbidden, Refusal
from tests.support.background import assert_log_is_sound, stay_up
from tests.support.tournaments import (
    finish_round,
    new_players,
    new_team_event,
    play_rounds,
    points_of,
    start_next,
    tournament_of,
)
from tournaments.domain import schedule
from tournaments.domain.standings import find_standings
from tournaments.domain.teams import rank_individuals
from tournaments.models import Entry
from tournaments.services import ending, entries, results, rounds, teams
from tournaments.services.personal import withdraw_everywhere

pytestmark = pytest.mark.django_db


def figures(tournament):
    return [(row.points / 100, row.board_points / 100) for row in find_standings(tournament_of(tournament))]


def score(tournament, team, *totals, first_table=1, reason=""):
    """Enter the last round's totals from a table on, each with this team's first."""
    t = tournament_of(tournament)
    for table, each in enumerate(totals, first_table):
        match = t.rounds[-1].matches[table]
        own_first = t.team_of[match.players[0]] == team
        results.enter_result(
            tournament, *match.key, each if own_first else each[::-1], by=None, reason=reason
        )


def begin_match(boards=2, format="round-robin"):
    tournament = new_team_event(2, boards, format=format)
    start_next(tournament)
    return tournament, *tournament_of(tournament).teams


@pytest.mark.parametrize("format", ["swiss", "round-robin", "knockout", "double-knockout", "groups"])
def test_teams_play_any_format_to_its_end(format):
    tournament = new_team_event(5, format=format, rounds=3, qualify=1)
    t = play_rounds(tournament)
    assert next(iter(points_of(tournament))) == "T1"
    assert set(Entry.objects.filter(rank=1).values_list("player__name", flat=True)) == {"P1", "P2", "P3"}
    assert all(len(each.matches) == 2 * len(each.team_matches) for each in t.rounds)
    assert_log_is_sound()


def test_boards_meet_in_order_deal_by_turns_and_add_up():
    tournament, home, away = begin_match(3)
    t = tournament_of(tournament)
    pairs = list(zip(t.teams[home].squad, t.teams[away].squad, strict=True))
    assert [m.players for m in t.unfinished] == [pairs[0], pairs[1][::-1], pairs[2]]

    score(tournament, home, (105, 60), (90, 90), (100, 99))
    assert figures(tournament) == [(2, 2.5), (0, 0.5)]
    assert [
        (each.board, each.rank, each.team, each.points, each.margin)
        for each in rank_individuals(tournament_of(tournament))
    ][:4] == [(1, 1, home, 100, 45), (1, 2, away, 0, -45), (2, 1, home, 50, 0), (2, 1, away, 50, 0)]


def test_byes_and_forfeits_give_boards_and_board_points_come_before_tie_breaks():
    tournament = new_team_event(6, 4, 0, rounds=1)
    entries.request_bye(tournament, list(tournament_of(tournament).teams)[5], 1, "half-bye", by=None)
    first, second = start_next(tournament).team_matches.values()
    score(tournament, first.players[0], (150, 0), (150, 0), (150, 0), (99, 100))
    teams.forfeit_team_match(tournament, *second.key, 1, by=None)
    assert figures(tournament) == [(2, 4), (2, 4), (2, 3), (1, 2), (0, 1), (0, 0)]

    with pytest.raises(Conflict, match="whole team match"):
        results.enter_result(tournament, 1, 5, (105, 60), by=None, reason="Played")
    teams.lift_team_forfeit(tournament, *second.key, by=None, reason="They came")
    score(tournament, second.players[0], *[(105, 60)] * 4, first_table=5)
    t = tournament_of(tournament)
    assert t.winner_of(t.rounds[0].team_matches[5]) == second.players[0]


def test_a_captain_puts_in_a_substitute_until_that_board_begins():
    tournament, home, away = begin_match()
    t = tournament_of(tournament)
    (one, two, substitute), rival = t.teams[home].squad, t.teams[away].squad[0]
    captain = Player.objects.get(id=one)
    with pytest.raises(Forbidden):
        teams.set_line_up(tournament, 1, home, [one, substitute], by=Player.objects.get(id=rival))
    for bad in ([one, one], [one, rival], [one, two, substitute]):
        with pytest.raises(Refusal):
            teams.set_line_up(tournament, 1, home, bad, by=captain)
    score(tournament, home, (105, 60))
    with pytest.raises(Conflict, match="Board 1 has begun"):
        teams.set_line_up(tournament, 1, home, [substitute, two], by=captain)

    teams.set_line_up(tournament, 1, home, [one, substitute], by=captain)
    assert substitute in tournament_of(tournament).unfinished[0].players
    assert Notice.objects.filter(player=substitute, message="tournament.paired").exists()
    assert Notice.objects.get(player=two, message="tournament.match_changed").values["change"] == "off"
    teams.set_line_up(tournament, 1, home, [one], by=captain)
    assert (figures(tournament), next(iter(points_of(tournament)))) == ([(1, 1), (1, 1)], "T2")
    assert_log_is_sound()


def test_a_level_knockout_match_goes_to_the_margin_then_to_a_further_game():
    tournament, home, away = begin_match(format="knockout")
    score(tournament, home, (105, 60), (59, 105))
    assert list(points_of(tournament)) == ["T2", "T1"]

    score(tournament, home, (60, 105), first_table=2, reason="Misread")
    t = tournament_of(tournament)
    (decider,) = t.unfinished
    assert (decider.decider, set(decider.players)) == (True, {t.teams[home].squad[0], t.teams[away].squad[0]})
    score(tournament, home, (61, 105), first_table=2, reason="Misread again")
    assert (tournament_of(tournament).status, len(tournament_of(tournament).rounds[0].matches)) == (
        "finished",
        2,
    )

    score(tournament, home, (60, 105), first_table=2, reason="No, it was right")
    score(tournament, home, (100, 100), first_table=3)
    score(tournament, home, (60, 105), first_table=3)
    assert (list(points_of(tournament)), figures(tournament)) == (["T2", "T1"], [(2, 1), (0, 1)])
    assert_log_is_sound()


def test_a_forfeited_board_never_wins_on_margin():
    tournament, home, _away = begin_match(format="knockout")
    score(tournament, home, (250, 0))
    results.forfeit(tournament, 1, 2, 0, by=None)
    assert list(points_of(tournament)) == ["T2", "T1"]


def test_a_corrected_board_changes_who_plays_the_final():
    tournament = new_team_event(4, 1, format="knockout")
    play_rounds(tournament, 1)
    start_next(tournament)
    t = tournament_of(tournament)
    semi = t.rounds[0].matches[1]
    results.enter_result(tournament, *semi.key, t.result_of(semi).scores[::-1], by=None, reason="Swapped")
    assert schedule.needs_ruling(tournament_of(tournament))
    results.rule_on_bracket(tournament, replay=True, by=None, reason="Not begun")
    finish_round(tournament)
    assert list(points_of(tournament))[:2] == ["T2", "T4"]


def test_all_against_all_meets_everybody_and_counts_boards():
    tournament = new_team_event(2, 4, 0, format="all-against-all")
    with pytest.raises(Conflict, match="all its teams"):
        teams.enter_team(tournament, "Third", [Player.objects.create(name="X")], by=None)
    t = play_rounds(tournament)
    home, away = (team.squad for team in t.teams.values())
    assert sorted(map(sorted, (m.players for m in t.matches))) == sorted(map(sorted, product(home, away)))
    assert [sum(m.players[0] == player for m in t.matches) for player in home + away] == [2] * 8
    assert points_of(tournament) == {"T1": 16, "T2": 0}


def test_a_team_that_withdraws_keeps_the_boards_that_it_played():
    tournament = new_team_event(2, 3, rounds=1)
    start_next(tournament)
    home = next(iter(tournament_of(tournament).teams))
    score(tournament, home, (105, 60))
    entries.withdraw(tournament, home, by=None)
    assert figures(tournament) == [(2, 2), (0, 1)]


def test_an_erased_player_leaves_the_squad_and_changes_no_result():
    tournament = new_team_event(2, format="double-round-robin")
    t = play_rounds(tournament, 1)
    before, (one, two, substitute) = figures(tournament), next(iter(t.teams.values())).squad
    withdraw_everywhere([one])
    assert figures(tournament) == before
    assert (two, substitute) in start_next(tournament).team_matches[1].line_ups


def test_finishing_early_counts_the_boards_played_and_drops_a_match_not_begun():
    tournament = new_team_event(4)
    first = start_next(tournament).team_matches[1]
    score(tournament, first.players[0], (105, 60))
    ending.finish(tournament, "The hall shuts", by=None)
    assert figures(tournament) == [(2, 1), (0, 0), (0, 0), (0, 0)]
    assert list(tournament_of(tournament).rounds[0].team_matches) == [1]


def test_teams_are_swapped_in_a_published_round():
    tournament = new_team_event(4)
    first, second = start_next(tournament).team_matches.values()
    rounds.swap_players(tournament, first.players[0], second.players[0], by=None, reason="Same club")
    t = tournament_of(tournament)
    assert [t.team_of[m.players[0]] for m in t.unfinished[::2]] == [second.players[0], first.players[0]]
    assert all(len(match.games) == 1 for match in t.unfinished)


def test_entries_that_cannot_be_are_refused():
    tournament = new_team_event(1)
    taken, (free,) = Player.objects.first(), new_players(1)
    for name, squad, problem in [
        ("t1", [free], "already"),
        (" ", [free], "name"),
        ("U", [], "from 1"),
        ("U", [taken], "another team"),
        ("U", [free, free], "twice"),
    ]:
        with pytest.raises(Refusal, match=problem):
            teams.enter_team(tournament, name, squad, by=None)
    with pytest.raises(Conflict, match="for teams"):
        entries.admit(tournament, [free], by=None)
    with pytest.raises(Refusal, match="not for teams"):
        new_team_event(0, format="drop-in")


@pytest.mark.parametrize("venue", ["paper", "online"])
def test_publishing_takes_the_same_queries_for_4_teams_as_for_64(venue):
    counts = []
    for size in (4, 64):
        tournament = new_team_event(size, 4, 0, venue=venue)
        with CaptureQueriesContext(connection) as queries:
            rounds.start_round(tournament, 1, by=None)
        counts.append([query["sql"][:45] for query in queries if "SAVEPOINT" not in query["sql"]])
    assert counts[0] == counts[1]


def test_a_team_that_has_withdrawn_wins_no_board_that_the_other_leaves_empty():
    tournament = new_team_event(2, 2, 0, format="double-round-robin")
    t = tournament_of(tournament)
    home, away = t.teams
    teams.change_team(tournament, home, squad=[Player.objects.get(id=t.teams[home].captain)], by=None)
    start_next(tournament)
    assert Notice.objects.get(message="tournament.board_is_empty").player_id == t.teams[away].squad[1]
    entries.withdraw(tournament, away, by=None)
    start_next(tournament)
    t = tournament_of(tournament)
    assert [(t.winner_of(each), sum(t.result_of(each).boards)) for each in t.meetings] == [(home, 200)] * 2


def test_all_against_all_keeps_a_substitute_in_the_seat_that_they_took():
    tournament = new_team_event(2, 3, format="all-against-all")
    t = play_rounds(tournament, 1)
    home, away = t.teams
    one, two, three, substitute = t.teams[away].squad
    teams.change_team(
        tournament, away, squad=[Player.objects.get(id=p) for p in (substitute, three, one)], by=None
    )
    t = play_rounds(tournament)
    met = [{m.players[0], m.players[1]} - {t.teams[home].squad[0]} for m in t.matches if m.board == 1]
    assert met == [{one}, {substitute}, {three}]
    assert sum(two in m.players for m in t.matches) == 1


@pytest.mark.parametrize("format", ["knockout", "swiss"])
def test_undoing_the_forfeit_that_ended_the_event_has_its_boards_played(format):
    tournament = new_team_event(2, format=format, rounds=1)
    start_next(tournament)
    teams.forfeit_team_match(tournament, 1, 1, 0, by=None)
    teams.lift_team_forfeit(tournament, 1, 1, by=None, reason="They came")
    assert [bool(match.open_game) for match in tournament_of(tournament).unfinished] == [True, True]

    results.enter_result(tournament, 1, 1, (105, 60), by=None)
    results.forfeit(tournament, 1, 2, 1, by=None)
    results.lift_forfeit(tournament, 1, 2, by=None, reason="She came")
    t = tournament_of(tournament)
    assert (t.status, [match.table for match in t.unfinished]) == ("running", [2])


def test_a_captain_s_change_online_buys_no_time_to_appear(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    tournament = new_team_event(2, venue="online", rounds=1, appear_within=900)
    start_next(tournament)
    key, team = next(iter(tournament_of(tournament).teams.items()))
    captain, (one, two, substitute) = Player.objects.get(id=team.captain), team.squad

    def swap(after, *players):
        stay_up(time_machine, after)
        teams.set_line_up(tournament, 1, key, players, by=captain)
        return store.load(GAME, tournament_of(tournament).match_at(1, 2).open_game.id).setup.appear_within

    assert swap(300, one, substitute) == 600
    assert swap(500, one, two) == 300  # For the opponent to come to the new table.
    with pytest.raises(Conflict, match="time to appear has passed"):
        swap(120, one, substitute)


def test_a_knockout_team_s_card_adds_up_its_board_points(client):
    t = play_rounds(new_team_event(2, 3, format="knockout"))
    card = client.get(f"/tournaments/{t.slug}/players/{next(iter(t.teams))}/").context["card"]
    assert [([line.value for line in lines], total) for _name, lines, total in card.totals] == [
        (["2"], "2"),
        (["3"], "3"),
    ]


def test_during_a_knockout_a_team_with_a_bye_stands_above_one_that_is_out():
    tournament = new_team_event(3, 1, format="knockout")
    t = play_rounds(tournament, 1)
    top, second, third = t.teams
    assert {row.player: row.rank for row in find_standings(t)} == {top: 1, second: 1, third: 3}


def test_the_next_board_plays_the_further_game_for_a_player_who_was_erased():
    tournament, home, away = begin_match(format="knockout")
    t = tournament_of(tournament)
    score(tournament, home, (105, 60))
    withdraw_everywhere([t.teams[home].squad[0]])
    score(tournament, home, (60, 105), first_table=2)
    (decider,) = tournament_of(tournament).unfinished
    assert set(decider.players) == {t.teams[home].squad[1], t.teams[away].squad[0]}
    assert_log_is_sound()


@pytest.mark.parametrize("format", ["round-robin", "groups"])
def test_a_late_board_takes_the_queries_of_an_early_one(format):
    tournament, counts = new_team_event(6, format=format, qualify=1), []
    for number in (1, 2, 3):
        start_next(tournament)
        with CaptureQueriesContext(connection) as queries:
            results.enter_result(tournament, number, 1, (105, 60), by=None)
        counts.append(len(queries))
        finish_round(tournament)
    assert counts[0] == counts[2]
