from itertools import accumulate

import pytest

from games.eventlog import store
from tests.support.tournaments import new_tournament, play_rounds
from tournaments.desk.history.timeline import load_timeline
from tournaments.domain.evolve import TOURNAMENT

pytestmark = pytest.mark.django_db


def test_any_events_are_replayed_as_a_whole_fold_gives_them(django_assert_num_queries):
    key = new_tournament(40, rounds=5)
    play_rounds(key, 1)
    load_timeline(key)
    play_rounds(key)
    timeline, events = load_timeline(key), store.history(TOURNAMENT, key)
    states = [None, *accumulate(events[1:], TOURNAMENT.evolve, initial=TOURNAMENT.begin(events[0]))]
    assert len(timeline.checkpoints) == 3

    for numbers in ([1], [100], [101], [102], [2, 201], [150, 202, len(events)], range(95, 106)):
        with django_assert_num_queries(1):
            steps = [(step.recorded, step.before, step.after) for step in timeline.replay(numbers)]
        assert steps == [(events[n - 1], states[max(n - 1, 1)], states[n]) for n in numbers]
    assert list(timeline.replay([len(events) + 1])) == []
