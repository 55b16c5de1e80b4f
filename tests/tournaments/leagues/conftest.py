import pytest
import time_machine

from tests.support.background import run_sweeps
from tests.support.leagues import START, league_of, new_league, open_next


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(START, tick=False) as traveller:
        yield traveller


@pytest.fixture
def wait_until(clock):
    """Move the clock, and let Celery do what has come due."""

    def wait(moment):
        clock.move_to(moment)
        run_sweeps()

    return wait


class Pair:
    """A league of two, and so of one fixture."""

    def __init__(self, players, **plan):
        self.league_id = new_league(players, **plan)
        open_next(self.league_id)
        (fixture_id,) = league_of(self.league_id).fixtures
        self.ids = (self.league_id, fixture_id)
        self.url = f"/leagues/town-league/fixtures/{fixture_id}/"

    @property
    def fixture(self):
        return league_of(self.league_id).fixtures[self.ids[1]]


@pytest.fixture
def make_pair(ann, bill):
    return lambda **plan: Pair([ann, bill], **plan)


@pytest.fixture
def pair(make_pair):
    return make_pair()
