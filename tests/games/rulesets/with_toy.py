"""The site with toy/sprint.py among its rule sets. `test_rule_sets.py` runs these in a process of their own."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from accounts.models import Rating
from games import engine
from games.domain.terms import Terms
from games.models import DealReview
from games.rulesets import find_rule_sets
from games.services.ratings import read_results
from tests.games.review.conftest import quick_thinking  # noqa: F401
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.desk import DeskClient, filled_in, words_of
from tests.support.games import new_game, play_on, sit_down, state_of
from tests.support.tournaments import games_of
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def read(client, path):
    response = client.get(path)
    assert response.status_code == 200, path
    return words_of(response)


@pytest.fixture
def start(olga, ann, bill, browser_of):
    """Set up a one-round event of Ann and Bill at the desk, and publish its round."""

    def start(venue):
        client, new = browser_of(olga), reverse("admin:tournaments_tournament_add")
        answers = filled_in(client.get(new), rule_set="sprint", venue=venue, rounds=1, pace="manual")
        assert client.post(new, answers).status_code == 302
        desk = DeskClient(client, Tournament.objects.get().id)
        desk.do("admit", players=[ann.player_id, bill.player_id])
        desk.do("draft-round", round=1)
        desk.do("publish-round", round=1)
        return desk

    return start


def assert_it_ended_and_was_rated(desk, game_id, api):
    run_sweeps()
    game, client = state_of(game_id), desk.client
    winner = game.setup.players[game.outcome.winner]
    assert desk.t.status == "finished"
    assert "Sprint" in desk.read()
    assert "wins by" in read(client, reverse("game", args=[game_id]))
    assert "1 game of Sprint" in read(client, reverse("player", args=[winner]))
    assert "Sprint" in read(client, reverse("rating-history", args=[winner]))
    assert [each["id"] for each in api.get("/api/v1/games/?rule_set=sprint").json()["results"]] == [game_id]

    def rank():
        return api.get("/api/v1/ratings/sprint/").json()["results"]

    first, second = ranking = rank()
    assert first["player"]["id"] == winner
    assert first["rating"] > 1500 > second["rating"]
    assert f"{first['rating']}?" in read(client, reverse("players"))
    assert_log_is_sound()
    Rating.objects.all().delete()
    call_command("rebuild")
    assert rank() == ranking


def test_it_needs_no_migration():
    call_command("makemigrations", check=True, dry_run=True)


def test_it_has_a_rules_page(client):
    assert "Classic The old game: 36 cards, first to 100. Sprint A dash to 60." in read(client, "/rules/")
    page = read(client, "/rules/sprint/")
    told = ["before the tea", "Three aces: 5 points", "The first to 60 wins", "60 to 29 is worth 2"]
    told += ["Sweep: winning all twelve, in place of the 10 25", "Usually: 60."]
    assert [phrase for phrase in told if phrase not in page] == []


def test_a_house_rule_changes_it_even_with_the_value_that_is_usual_elsewhere():
    assert engine.make_rules("sprint", {"target": 100}).target == 100
    assert engine.make_rules("sprint", {"target": 60}).house == {}


def test_its_records_are_scored(client, api_of):
    for page in ("score", "score-points"):
        assert "Flush" in read(client, reverse(page) + "?sample=sprint&rule_set=sprint")
    scored = api_of(None).post("/api/v1/score/", {"record": find_rule_sets()["sprint"].sample}).json()
    assert (scored["rules"], scored["deals"][0]["elder"]["ruff"]) == ("sprint", 7)


@pytest.mark.usefixtures("quick_thinking")
def test_it_is_played_online(start, ann, api_of, browser_of):
    desk, api = start("online"), api_of(ann)
    [game_id] = games_of(desk.id)
    sit_down(game_id)
    play_on(game_id, until=lambda game: game.cards.deal and game.cards.deal.tricks)
    assert "Flush" in read(browser_of(ann), reverse("game", args=[game_id]))
    assert api.get(f"/api/v1/games/{game_id}/view/").json()["view"]["play"]["rule_set"] == "sprint"
    totals = play_on(game_id).outcome.totals
    assert min(totals) < 60 <= max(totals)
    assert_it_ended_and_was_rated(desk, game_id, api)

    assert api.post(f"/api/v1/games/{game_id}/review/").status_code == 202
    for _ in range(DealReview.objects.count()):
        run_sweeps()
    assert api.get(f"/api/v1/games/{game_id}/review/").json()["review"]["status"] == "ready"
    assert "Deal 1" in read(browser_of(ann), reverse("review", args=[game_id]))


def test_it_is_played_on_paper(start, ann, api_of):
    desk = start("paper")
    [game_id] = games_of(desk.id)
    assert "one player has 60" in desk.refused("enter-result", round=1, table=1, first=70, second=65)
    desk.do("enter-result", round=1, table=1, first=64, second=20)
    assert state_of(game_id).outcome.value == 2
    assert_it_ended_and_was_rated(desk, game_id, api_of(ann))


def test_a_game_of_so_many_deals_is_weighed_against_its_usual_length(ann, bill):
    play_on(new_game(ann, bill, Terms("sprint", {"deals": 1}), rated=True))
    assert [result.score.length for result in read_results(None)] == [0.5]
