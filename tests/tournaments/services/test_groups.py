"""Groups, then a knockout."""

import pytest

from piquet_site.core.errors import Conflict, Refusal
from tests.support.background import assert_log_is_sound
from tests.support.tournaments import (
    better_seed_wins,
    new_players,
    new_tournament,
    play_rounds,
    start_next,
    tournament_of,
)
from tournaments.domain import schedule
from tournaments.domain.draw import count_rounds
from tournaments.domain.playoff import find_qualifiers
from tournaments.domain.stages import list_groups
from tournaments.domain.standings import find_standings
from tournaments.presenters.standings import read_standings
from tournaments.services import entries, groups, organising, results
from tournaments.services.entrants import entrants_by_id

pytestmark = pytest.mark.django_db


def new_groups(players, **plan):
    return new_tournament(players, format="groups", **plan)


def numbers(t, players):
    names = entrants_by_id(t)
    return [int(names[player].name[1:]) for player in players]


def ids(tournament):
    return [None, *tournament_of(tournament).entries]


def test_uneven_groups_share_their_rounds_and_feed_a_bracket():
    tournament = new_groups(9, first_table=21)
    t = tournament_of(tournament)
    assert [numbers(t, group) for group in list_groups(t)] == [[1, 4, 5, 8, 9], [2, 3, 6, 7]]
    assert count_rounds(t) == 7

    t = play_rounds(tournament, 5)
    assert [list(each.matches) for each in t.rounds] == [[21, 22, 23, 24]] * 3 + [[21, 22]] * 2
    assert [(row.group, row.rank, row.points) for row in find_standings(t)][3:7] == [
        (1, 4, 100),
        (1, 5, 0),
        (2, 1, 300),
        (2, 2, 200),
    ]

    t = play_rounds(tournament)
    assert {frozenset(numbers(t, m.players)) for m in t.rounds[5].matches.values()} == {
        frozenset({1, 3}),
        frozenset({2, 4}),
    }
    assert [row.rank for row in find_standings(t)] == [1, 2, 3, 3, 5, 5, 7, 7, 9]
    assert_log_is_sound()


def test_the_best_of_the_next_place_are_compared_by_average():
    tournament = new_groups(10, groups=3, qualify=1, fill_bracket=True)  # 1 6 7, 2 5 8, and 3 4 9 10.
    p = ids(tournament)

    def totals(t, match):
        # P4 has 1½ from three matches, and P5 1½ from two.
        drawn = set(match.players) in ({p[2], p[5]}, {p[4], p[9]})
        return (100, 100) if drawn else better_seed_wins(t, match)

    t = play_rounds(tournament, 3, totals)
    assert (t.plan.playoff, schedule.find_open_tie(t).players) == (4, (p[2], p[5]))
    results.settle_tie(tournament, "game", [p[2]], by=None)
    assert numbers(t, find_qualifiers(tournament_of(tournament)))[2:] == [2, 5]


def test_ties_at_the_cut_are_settled_group_by_group():
    tournament = new_groups(4, qualify=1)
    t, p = play_rounds(tournament, 1, lambda t, match: (100, 100)), ids(tournament)
    for level in ([1, 4], [2, 3]):
        with pytest.raises(Conflict, match="level"):
            start_next(tournament)
        assert numbers(t, schedule.find_open_tie(tournament_of(tournament)).players) == level
        results.settle_tie(tournament, "game", [p[level[1]]], by=None)
    assert start_next(tournament).sheet.players == {p[3], p[4]}
    notes = read_standings(tournament_of(tournament)).notes
    assert [numbers(t, note.players) for note in notes] == [[4, 1], [3, 2]]


def test_a_tie_between_groups_for_the_last_place_is_settled_too():
    tournament = new_groups(6, groups=3, qualify=1, fill_bracket=True)
    t = play_rounds(tournament, 1)
    tie = schedule.find_open_tie(t)
    assert (sorted(numbers(t, tie.players)), tie.places) == ([4, 5, 6], 1)
    lucky = results.settle_tie(tournament, "lots", by=None).through[0]
    assert start_next(tournament).sheet.seeds[3] == lucky


def test_a_late_correction_puts_the_right_player_of_that_group_into_the_bracket():
    tournament = new_groups(6)  # 1 4 5, and 2 3 6.
    play_rounds(tournament, 3)
    start_next(tournament)
    t, p = tournament_of(tournament), ids(tournament)
    match = next(m for m in t.matches if set(m.players) == {p[4], p[5]})
    results.enter_result(tournament, *match.key, better_seed_wins(t, match)[::-1], by=None, reason="Swapped")
    assert schedule.find_blocker(tournament_of(tournament)) == "ruling"

    results.rule_on_bracket(tournament, replay=True, by=None, reason="Not begun")
    assert sorted(sorted(numbers(t, m.players)) for m in tournament_of(tournament).unfinished) == [
        [1, 3],
        [2, 5],
    ]
    assert not schedule.needs_ruling(tournament_of(tournament))


def test_players_are_moved_before_round_one():
    tournament = new_groups(5)
    p = ids(tournament)
    with pytest.raises(Refusal, match="at least 2"):
        groups.move_to_group(tournament, p[2], 1, by=None)
    groups.move_to_group(tournament, p[2], 1, by=None, swap_with=p[4])
    groups.move_to_group(tournament, p[5], 2, by=None)
    assert list_groups(tournament_of(tournament)) == ((p[1], p[2]), (p[3], p[4], p[5]))

    entries.withdraw(tournament, p[1], by=None)
    with pytest.raises(Conflict, match="Every group needs"):
        start_next(tournament)
    groups.reset_groups(tournament, by=None)
    assert start_next(tournament).sheet.groups == ((p[2], p[5]), (p[3], p[4]))
    with pytest.raises(Conflict, match="cannot change"):
        groups.move_to_group(tournament, p[2], 2, by=None)


def test_a_set_up_that_cannot_work_is_refused():
    with pytest.raises(Refusal, match="at least 12 entrants, not 10"):
        new_groups(0, groups=4, qualify=3, limit=10)
    with pytest.raises(Refusal, match="must go through"):
        new_groups(0, qualify=0)
    with pytest.raises(Conflict, match="at least 6 entrants, not 5"):
        start_next(new_groups(new_players(5), groups=3))


def test_details_are_kept_as_text_and_changed_one_by_one():
    tournament = new_tournament(0)
    organising.describe(tournament, description=" All *welcome* ", place="The hall", fee="£5", by=None)
    organising.describe(tournament, place="", by=None)
    assert organising.read_details(tournament_of(tournament)) == {
        "description": "All *welcome*",
        "place": "",
        "fee": "£5",
    }
    with pytest.raises(Refusal, match="5000 characters"):
        organising.describe(tournament, description="x" * 5001, by=None)
