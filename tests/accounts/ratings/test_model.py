import math
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.ratings.history import Correction, History, Result
from accounts.ratings.model import Belief, Parameters, Score, aged, chance, learn, newcomer
from accounts.ratings.models import list_rule_sets
from accounts.ratings.parameters import RATED_RULE_SETS
from games import engine

DAY = datetime(2026, 1, 1, tzinfo=UTC)
PLAIN = Parameters(spread=50, dealing=0.1, prior=0.5, drift=0.1)
beliefs = st.builds(Belief, st.floats(-3, 3), st.floats(0.001, 0.5), st.just(0), st.none())
scores = st.builds(Score, st.integers(-300, 300), st.sampled_from([-1, 0, 1]), st.sampled_from([0.5, 1]))
quickly = settings(derandomize=True, max_examples=100, deadline=None)


def test_every_rule_set_is_rated():
    assert set(RATED_RULE_SETS) == set(dict(list_rule_sets())) == set(engine.RULE_SETS)


def test_an_update_worked_by_hand():
    # S = 1.75; e = 80/50 - (0.2 + 0.1) = 1.3.
    first, second = learn(PLAIN, Belief(0.2, 0.5), Belief(0, 0.25), Score(80, dealt=1), DAY)
    assert first[:3] == pytest.approx((0.2 + 1.3 * 0.5 / 1.75, 0.5 - 0.25 / 1.75, 1))
    assert second[:3] == pytest.approx((-1.3 * 0.25 / 1.75, 0.25 - 0.0625 / 1.75, 1))


def test_a_freak_margin_is_clipped():
    first, _ = learn(PLAIN, newcomer(PLAIN), newcomer(PLAIN), Score(5000), DAY)
    assert first.mean == pytest.approx(2.5 * math.sqrt(2) * 0.5 / 2)


def test_a_longer_game_needs_a_wider_margin_to_say_as_much():
    new = newcomer(PLAIN)
    assert learn(PLAIN, new, new, Score(80, length=4), DAY) == learn(PLAIN, new, new, Score(40), DAY)


def test_a_difference_means_about_what_it_does_in_elo():
    strong, weak = (newcomer(PLAIN, rating)._replace(variance=0) for rating in (1700, 1500))
    assert chance(PLAIN, strong, weak) == pytest.approx(0.76, abs=0.01)
    assert chance(PLAIN, weak, weak, dealt=1) == pytest.approx(0.5398, abs=0.0001)


def test_doubt_grows_with_idleness_up_to_a_newcomers():
    known = Belief(1, 0.1, 20, DAY)
    assert aged(PLAIN, known, DAY + timedelta(days=365.25)).variance == pytest.approx(0.2)
    assert aged(PLAIN, known, DAY + timedelta(days=9999)).variance == PLAIN.prior


def test_a_narrow_win_leaves_the_favourite_level_and_raises_the_loser():
    favourite, outsider = learn(PLAIN, Belief(2, 0.2), Belief(0, 0.2), Score(1), DAY)
    assert favourite.mean == 2
    assert outsider.mean > 0


@quickly
@given(st.sampled_from([each.parameters for each in RATED_RULE_SETS.values()]), beliefs, beliefs, scores)
def test_no_win_lowers_a_rating_and_no_result_costs_more_than_giving_up(parameters, first, second, score):
    played = learn(parameters, first, second, score, DAY)
    resigned = learn(parameters, first, second, score._replace(margin=-math.inf), DAY)
    assert score.margin <= 0 or played[0].mean >= first.mean
    assert score.margin >= 0 or played[1].mean >= second.mean
    assert resigned[0].mean <= played[0].mean
    assert resigned[1].mean >= played[1].mean


days = st.integers(0, 30).map(lambda number: DAY + timedelta(days=number))
corrections = st.lists(st.builds(Correction, days, st.none() | scores), max_size=2).map(tuple)
games = st.lists(st.tuples(st.permutations("abcd"), days, st.none() | scores, corrections), max_size=12)


def replay(results):
    history = History(PLAIN, lambda player: newcomer(PLAIN))
    history.add(results)
    return history


@quickly
@given(games)
def test_corrections_end_exactly_where_the_right_results_would_and_the_lines_add_up(games):
    results = [Result(f"g{n}", "classic", tuple(who[:2]), *rest) for n, (who, *rest) in enumerate(games)]
    right = [
        r._replace(score=r.corrections[-1].score, corrections=()) if r.corrections else r for r in results
    ]
    history = replay(results)
    assert history.beliefs == replay(reversed(right)).beliefs
    for player, belief in history.beliefs.items():
        assert 1500 + sum(line.change for line in history.lines if line.player_id == player) == belief.rating
