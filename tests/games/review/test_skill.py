import random
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import registries
from accounts.membership.services import merge, separate
from accounts.models import Player
from games import tasks
from games.domain import decisions
from games.domain.review.skill import DealCosts, Sitting, add_up, estimate
from games.domain.terms import Terms
from games.models import DealReview, Game, GameCosts
from games.presenters.review import read_review
from games.services import background, play
from games.services.challenges import find_computer
from games.services.review import request_review
from piquet_site.core import thinking
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.disputes import first_round, rule
from tests.support.games import new_game, play_on, sit_down, state_of

pytestmark = pytest.mark.usefixtures("quick_thinking")
ONE_DEAL, TWO_DEALS = (Terms("rubicon", {"deals": count}) for count in (1, 2))


@pytest.fixture
def quiet(settings, monkeypatch):
    """Background reviews are on, and a test's own quick moves do not make the club busy."""
    settings.PIQUET_BACKGROUND_REVIEWS = True
    monkeypatch.setattr(background, "BUSY_EVENTS", 10_000)


@pytest.fixture
def skill_of(api_of):
    return lambda player_id: api_of(None).get(f"/api/v1/players/{player_id}/skill/").json()["skill"]


def catch_up():
    while game_id := background.find_unreviewed_game():
        tasks.review_in_background(game_id)


def test_a_finished_game_is_reviewed_unasked_and_adds_up_to_its_review(ann, bill, quiet, skill_of):
    game_id = play_on(new_game(ann, bill, TWO_DEALS), bots=("random", "club")).id
    assert skill_of(ann.player_id) == {"rule_sets": [], "games_waiting": 1}
    run_sweeps()
    review = read_review(state_of(game_id))
    for user, seat, sign in ((ann, 0, 1), (bill, 1, -1)):
        [skill] = skill_of(user.player_id)["rule_sets"]
        split = (skill["margin"], skill["cards"]["total"], skill["play"]["total"])
        assert split == (sign * review.split.margin, sign * review.split.cards, sign * review.split.play)
        cost = sum(deal.findings.cost_to(seat) for deal in review.deals) / 2
        assert skill["cost"] == {"mean": pytest.approx(cost, abs=0.11), "error": None, "deals": 2}
    assert registries.downloads["skill"]([bill.player_id])[0]["margin"] == skill["margin"]
    assert background.find_unreviewed_game() is None
    assert_log_is_sound()


def test_a_club_that_has_caught_up_seldom_looks_through_its_history(ann, bill, quiet, time_machine):
    slow = new_game(ann, bill, ONE_DEAL)
    time_machine.move_to(timezone.now() + timedelta(days=2))
    assert background.find_unreviewed_game() is None
    play_on(slow)
    assert background.find_unreviewed_game() is None
    recent = play_on(new_game(ann, bill, ONE_DEAL)).id
    catch_up()
    assert [each.game_id for each in GameCosts.objects.all()] == [recent]
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    assert background.find_unreviewed_game() == slow


def test_with_the_setting_off_only_a_review_that_is_asked_for_counts(ann, bill, skill_of, monkeypatch):
    monkeypatch.setattr(background, "BUSY_EVENTS", 10_000)
    game_id = play_on(new_game(ann, bill, ONE_DEAL)).id
    run_sweeps()
    assert not DealReview.objects.exists()
    request_review(game_id, ann)
    run_sweeps()
    assert skill_of(ann.player_id)["rule_sets"][0]["deals"] == 1


def test_running_paper_and_computer_games_stay_off_the_page(ann, bill, quiet, browser_of):
    play_on(new_game(ann, bill, TWO_DEALS), until=lambda game: game.cards.number == 2)
    new_game(ann, bill, paper=True, totals=(104, 60))
    against_computer = new_game(ann, find_computer("club"), ONE_DEAL)
    play.resign(against_computer, ann.player_id)
    assert background.find_unreviewed_game() is None
    assert "Skill apart" not in browser_of(ann).get(ann.player.get_absolute_url()).text


def test_a_duplicate_game_waits_until_its_boards_are_released(ann, bill, quiet, skill_of):
    others = [Player.objects.create(name=name) for name in ("Dan", "Eve", "Fay", "Guy")]
    _, games = first_round(ann, bill, *others, duplicate=True, venue="online", terms=TWO_DEALS)
    for game_id in games:
        sit_down(game_id)
        play_on(game_id, 3)
    player_id = state_of(games[0]).setup.players[0]
    play.resign(games[0], player_id)
    assert (state_of(games[0]).status, background.find_unreviewed_game()) == ("held", None)
    assert skill_of(player_id) == {"rule_sets": [], "games_waiting": 0}
    for game_id in games[1:]:
        play.resign(game_id, state_of(game_id).setup.players[0])
    run_sweeps()
    catch_up()
    [skill] = skill_of(player_id)["rule_sets"]
    assert (skill["deals"], skill["tricks"]) == (1, None)


def test_it_stands_back_while_the_club_is_busy(ann, bill, settings, monkeypatch, time_machine):
    settings.PIQUET_BACKGROUND_REVIEWS = True
    game_id = play_on(new_game(ann, bill, TWO_DEALS)).id
    run_sweeps()
    tasks.review_in_background(game_id)
    assert not DealReview.objects.exists()
    time_machine.move_to(timezone.now() + timedelta(seconds=21))
    assert not background.is_busy()

    monkeypatch.setattr(background, "BUSY_GAMES", 1)
    running = new_game(ann, bill)
    assert background.is_busy()
    play.resign(running, ann.player_id)
    monkeypatch.setattr(background, "BUSY_GAMES", 10)
    assert not background.is_busy()

    against_expert = new_game(ann, find_computer("expert"), first_dealer=0)
    assert background.is_busy()
    play.resign(against_expert, ann.player_id)
    request_review(game_id, ann)
    assert background.is_busy()


def test_a_game_that_fails_holds_up_no_other_and_one_that_gives_way_keeps_its_place(
    ann, bill, quiet, monkeypatch, time_machine
):
    older, newer = (play_on(new_game(ann, bill, ONE_DEAL)).id for _ in range(2))

    def give_way(*args):
        raise thinking.Interrupted

    monkeypatch.setattr(thinking.spare_time, "compute", give_way)
    tasks.review_in_background(newer)
    assert background.find_unreviewed_game() == newer
    monkeypatch.setattr(thinking.spare_time, "compute", lambda *args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tasks.review_in_background(newer)
    assert background.find_unreviewed_game() == older
    time_machine.move_to(timezone.now() + timedelta(hours=2))
    assert background.find_unreviewed_game() == newer


def test_it_follows_rulings(ann, bill, olga, quiet, skill_of):
    game_id = play_on(new_game(ann, bill, TWO_DEALS)).id
    catch_up()
    rule(game_id, olga, decisions.Redeal(2))
    assert skill_of(ann.player_id) == {"rule_sets": [], "games_waiting": 0}
    sit_down(game_id)
    totals = play_on(game_id, bots=("random", "club")).outcome.totals
    run_sweeps()
    [skill] = skill_of(ann.player_id)["rule_sets"]
    assert (skill["deals"], skill["margin"]) == (2, totals[0] - totals[1])
    rule(game_id, olga, decisions.Annul())
    assert skill_of(ann.player_id) == {"rule_sets": [], "games_waiting": 0}


def test_it_follows_merges(ann, bill, olga, quiet, skill_of):
    alias = Player.objects.create(name="A. Nother")
    play_on(new_game(bill, alias, ONE_DEAL))
    catch_up()
    alone = skill_of(alias.id)
    merge(olga, alias, ann.player)
    assert skill_of(ann.player_id) == alone != {"rule_sets": [], "games_waiting": 0}
    separate(olga, Player.objects.get(id=alias.id))
    assert skill_of(ann.player_id)["rule_sets"] == []


def test_the_page_takes_as_many_queries_for_many_games_as_for_one(ann, bill, browser_of):
    counts, browser = [], browser_of(ann)
    for games in (1, 3):
        for _ in range(games):
            game_id = new_game(ann, bill)
            play.resign(game_id, ann.player_id)
            deal = {"margin": -5, "play": 2, "discards": [1.0, 2.0], "tricks": [0.5, 1.5]}
            GameCosts.objects.create(game=Game.objects.get(id=game_id), deals=[deal] * 4)
        with CaptureQueriesContext(connection) as queries:
            text = browser.get(ann.player.get_absolute_url(), {"skill": "nonsense"}).text
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "the margin is <b>−80</b>: −112 from the cards and +32 from play" in text


def trend_of(costs):
    at = datetime(2026, 1, 1, tzinfo=UTC)
    return add_up("classic", [Sitting(at, 1, DealCosts(0, 0, (0, c), (None, None))) for c in costs]).discards


def test_intervals_hold_the_truth_and_chance_is_seldom_called_a_trend():
    rng = random.Random(1)
    # Costs are skewed: most are small, and a few are large.
    samples = [[rng.expovariate(1 / 5) for _ in range(40)] for _ in range(200)]
    assert sum(abs(each.mean - 5) <= each.error for each in map(estimate, samples)) >= 180
    assert sum(trend_of(each).direction != "unclear" for each in samples) <= 15


def test_a_real_change_is_called_a_trend():
    falling = [12, 9, 14, 10, 11, 2, 0, 3, 1, 2]
    directions = [trend_of(costs).direction for costs in (falling, falling[::-1], falling[1:])]
    assert directions == ["better", "worse", "too-few"]
    assert [period.cost.deals for period in trend_of([1] * 83).periods] == [10, 10, 11, 10, 10, 11, 10, 11]
