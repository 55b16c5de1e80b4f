"""An evening with no rounds."""

import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.notices.models import Notice
from games.services import paper
from piquet_site.core import presence
from piquet_site.core.errors import Conflict, Forbidden
from tests.support.background import assert_log_is_sound
from tests.support.leagues import league_of, new_league, open_next
from tests.support.tournaments import new_players, new_tournament, points_of, start_next, tournament_of
from tournaments.domain.drop_in import list_free
from tournaments.domain.standings import find_standings
from tournaments.leagues.presenters.tables import read_nights
from tournaments.leagues.services.seasons import count_night
from tournaments.models import Entry, Tournament
from tournaments.services import drop_in, ending, entries, results
from tournaments.services.advance import advance

pytestmark = pytest.mark.django_db


def begin(count, **plan):
    """Its id, and its players with P1 at index 1."""
    players = new_players(count)
    tournament = new_tournament(players, format="drop-in", **plan)
    drop_in.pair_now(tournament, by=None)
    return tournament, [None, *players]


def tables(tournament, p):
    number = {player.id: index for index, player in enumerate(p) if player}
    return {m.table: sorted(number[each] for each in m.players) for m in tournament_of(tournament).unfinished}


def win(tournament, player):
    match = next(m for m in tournament_of(tournament).unfinished if player.id in m.players)
    results.enter_result(
        tournament, *match.key, (105, 60) if match.players[0] == player.id else (60, 105), by=None
    )
    return match


def test_players_come_pause_and_go_and_games_in_play_outlast_the_end():
    tournament, p = begin(5, pace="interval")
    assert tables(tournament, p) == {1: [1, 2], 2: [3, 4]}
    win(tournament, p[1])
    assert tables(tournament, p) == {1: [2, 5], 2: [3, 4]}
    drop_in.set_paused(tournament, p[1].id, True, by=p[1])
    win(tournament, p[3])
    assert tables(tournament, p) == {1: [2, 5]}
    entries.withdraw(tournament, p[4].id, by=p[4])
    drop_in.set_paused(tournament, p[1].id, False, by=p[1])
    assert tables(tournament, p) == {1: [2, 5], 2: [1, 3]}

    drop_in.close(tournament, by=None)
    with pytest.raises(Conflict, match="no more entries"):
        entries.enter(tournament, by=p[4])
    win(tournament, p[5])
    assert tournament_of(tournament).status == "running"
    last = win(tournament, p[1])
    assert points_of(tournament) == {"P1": 2, "P3": 1, "P5": 1, "P2": 0, "P4": 0}
    assert Entry.objects.get(player=p[1]).rank == 1

    results.enter_result(tournament, *last.key, (100, 100), by=None, reason="A draw")
    t = tournament_of(tournament)
    assert (t.status, points_of(tournament)["P3"], t.attendance[p[3].id].draws) == ("finished", 1.5, 1)
    assert_log_is_sound()


def test_by_the_button_nobody_is_paired_until_it_is_pressed():
    tournament, p = begin(2)
    win(tournament, p[1])
    assert tables(tournament, p) == {}
    with pytest.raises(Conflict, match="no rounds"):
        start_next(tournament)
    (again,) = drop_in.pair_now(tournament, by=None)
    assert again.players == tournament_of(tournament).rounds[0].matches[1].players[::-1]
    assert drop_in.pair_now(tournament, by=None) == []


def test_it_opens_and_closes_at_its_times(time_machine):
    start = timezone.now() + timedelta(minutes=5)
    tournament = new_tournament(
        2, format="drop-in", pace="interval", starts_at=start, ends_at=start + timedelta(hours=1)
    )
    for status, closed in [("open", False), ("running", False)]:
        t = tournament_of(tournament)
        assert (t.status, t.closed) == (status, closed)
        time_machine.move_to(Tournament.objects.get().due_at + timedelta(seconds=5))
        advance(tournament)
    assert (tournament_of(tournament).closed, len(tournament_of(tournament).unfinished)) == (True, 1)


def test_two_meet_again_at_once_only_if_both_ask():
    tournament, p = begin(4, pace="interval")
    win(tournament, p[1])
    drop_in.ask(tournament, p[1].id, p[2].id, by=p[1])
    assert tables(tournament, p) == {2: [3, 4]}
    assert Notice.objects.get(message="tournament.is_asked").player == p[2]
    with pytest.raises(Forbidden):
        drop_in.ask(tournament, p[2].id, p[1].id, by=p[1])
    drop_in.ask(tournament, p[2].id, p[1].id, by=p[2])
    assert tables(tournament, p) == {1: [1, 2], 2: [3, 4]}
    with pytest.raises(Conflict, match="still playing"):
        drop_in.choose(tournament, p[1].id, p[3].id, by=None)


def test_a_game_recorded_by_a_player_counts_once_the_other_confirms():
    tournament, p = begin(3)
    game = drop_in.record(tournament, p[3].id, p[1].id, (104, 61), by=p[3])
    assert (points_of(tournament)["P3"], list_free(tournament_of(tournament))) == (0, [p[3].id])
    with pytest.raises(Conflict, match="waits for its result"):
        drop_in.record(tournament, p[3].id, p[1].id, (104, 61), by=p[3])
    paper.confirm_result(game, p[1].id, (104, 61))
    advance(tournament)
    assert points_of(tournament)["P3"] == 1


def test_an_average_counts_only_with_enough_matches_and_a_forfeit_lowers_it():
    tournament, p = begin(4, ranking="average", least_games=2)
    first, second = tournament_of(tournament).unfinished
    results.forfeit(tournament, *first.key, first.players.index(p[2].id), by=None)
    drop_in.call_off(tournament, *second.key, by=None)
    for winner, loser in [(1, 2), (1, 2), (3, 2)]:
        drop_in.record(tournament, p[winner].id, p[loser].id, (104, 61), by=None)
    rows = find_standings(tournament_of(tournament))
    assert [(row.player, round(float(row.average), 2), row.games, row.qualified) for row in rows] == [
        (p[1].id, 0.67, 3, True),
        (p[2].id, 0.25, 4, True),
        (p[3].id, 1, 1, False),
        (p[4].id, 0, 0, False),
    ]


def test_online_only_those_with_their_page_open_are_paired_and_an_absentee_is_paused():
    tournament, p = begin(3, venue="online", pace="interval")
    assert (tables(tournament, p), Tournament.objects.get().due_at <= timezone.now()) == ({}, True)
    presence.publish("test", {f"tournament:{tournament}": [p[1].id, p[3].id]})
    advance(tournament)
    assert tables(tournament, p) == {1: [1, 3]}

    results.forfeit(tournament, 1, 1, tournament_of(tournament).unfinished[0].players.index(p[1].id), by=None)
    assert tournament_of(tournament).attendance[p[3].id].paused
    assert Notice.objects.get(message="tournament.was_paused").player == p[3]
    assert tables(tournament, p) == {}


def test_finishing_early_drops_the_matches_in_play():
    tournament, _players = begin(6, pace="interval")
    results.enter_result(tournament, 2, 2, (105, 60), by=None)
    ending.finish(tournament, "The hall shuts", by=None)
    assert (tournament_of(tournament).status, sum(points_of(tournament).values())) == ("finished", 1)
    assert_log_is_sound()


def test_a_write_does_no_more_work_as_matches_pile_up():
    tournament, _players = begin(5, pace="interval")

    def count_calls():
        match, calls, before = tournament_of(tournament).unfinished[0], [], sys.getprofile()
        sys.setprofile(lambda frame, event, arg: calls.append(frame.f_code.co_filename))
        try:
            results.enter_result(tournament, *match.key, (105, 60), by=None)
        finally:
            sys.setprofile(before)
        return sum("tournaments" in name and "tests" not in name for name in calls)

    counts = [count_calls() for _ in range(25)]
    assert max(counts[-5:]) < 1.05 * max(counts[2:7])


def test_a_close_can_be_undone():
    tournament, p = begin(2, pace="interval")
    drop_in.close(tournament, by=None)
    win(tournament, p[1])
    drop_in.reopen(tournament, by=None)
    assert (tournament_of(tournament).status, tables(tournament, p)) == ("running", {1: [1, 2]})


def test_it_can_be_a_night_of_a_leagues_series():
    tournament, p = begin(2, pace="interval")
    league = new_league(p[1:], kind="nights")
    open_next(league)
    count_night(league, Tournament.objects.get(id=tournament), by=None)
    win(tournament, p[2])
    drop_in.close(tournament, by=None)
    win(tournament, p[2])
    places = read_nights(league_of(league).seasons[0]).places
    assert [(place.player, place.row.value) for place in places] == [(p[2], 2), (p[1], 0)]
