"""Every action of the desk has a sample form, so that `test_any_evening` sends it."""

import pytest

from tests.support.desk_forms import fill_in
from tests.support.tournaments import new_players, new_tournament, play_rounds
from tournaments.ladders.actions import ALL_DESK_ACTIONS


@pytest.mark.django_db
def test_no_action_is_missed():
    players = new_players(2)
    forms = fill_in(play_rounds(new_tournament(players, rounds=1)), players, pick=4, other=0)
    assert forms.keys() == ALL_DESK_ACTIONS.keys()
    assert [name for name, data in forms.items() if not data] == ["settle-tie"]  # There is no tie.
