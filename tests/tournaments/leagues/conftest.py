import pytest
import time_machine

from tests.support.background import run_sweeps
from tests.support.leagues import START, Pair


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


@pytest.fixture
def make_pair(ann, bill):
    return lambda **plan: Pair([ann, bill], **plan)


@pytest.fixture
def pair(make_pair):
    return make_pair()
