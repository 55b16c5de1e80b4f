import pytest

from accounts.ratings.services import update_ratings
from tests.support.tournaments import (
    new_tournament,
    play_rounds,
    start_next,
)
from tournaments.services import results


@pytest.fixture
def night():
    """A finished Swiss of five, with a bye in each round, a forfeit and a correction."""
    night = new_tournament(5, rounds=3, playoff=2)
    start_next(night)
    results.forfeit(night, 1, 2, 0, by=None)
    results.enter_result(night, 1, 1, (48, 117), by=None)
    results.enter_result(night, 1, 1, (117, 48), by=None, reason="Misread.")
    play_rounds(night)
    update_ratings()
    return night
