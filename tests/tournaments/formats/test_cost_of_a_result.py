"""What is asked of a stage at each write does not rank the field."""

import sys

import pytest

from tests.support.tournaments import new_tournament, play_rounds, start_next, tournament_of
from tournaments.services import results
from tournaments.standings import rank_players


@pytest.mark.django_db
@pytest.mark.parametrize(
    "plan",
    [{"rounds": 3}, {"format": "round-robin"}, {"rounds": 2, "playoff": 4}],
    ids=["swiss", "all", "playoff"],
)
def test_a_result_in_the_middle_of_a_round_ranks_nobody(plan):
    tournament = new_tournament(8, **plan)
    play_rounds(tournament, 2, lambda t, match: (100 + match.table + 5 * match.round, 60))
    number, called = start_next(tournament).number, set()
    before = sys.getprofile()
    sys.setprofile(lambda frame, event, arg: called.add(frame.f_code))
    try:
        results.enter_result(tournament, number, 1, (105, 60), by=None)
    finally:
        sys.setprofile(before)
    assert tournament_of(tournament).unfinished
    assert results.enter_result.__code__ in called
    assert rank_players.__code__ not in called
