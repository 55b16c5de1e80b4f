import pytest

from accounts.models import Club
from tests.support.desk import DeskClient
from tests.support.tournaments import new_tournament


@pytest.fixture
def london(db):
    Club.objects.create(time_zone="Europe/London")


@pytest.fixture
def desk_of(olga, browser_of):
    """Olga at the desk of a new tournament."""
    return lambda players, **plan: DeskClient(browser_of(olga), new_tournament(players, **plan))
