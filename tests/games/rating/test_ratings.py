import random
from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.membership.services import merge, separate
from accounts.models import Player, Rating, RatingChange
from accounts.players.services import computer_players
from accounts.ratings import plans
from accounts.ratings.queries import ratings_of
from accounts.ratings.services import rebuild_ratings, update_ratings
from games.domain.terms import Terms
from games.services import play
from games.web import player_page
from tests.support.background import assert_log_is_sound, at_once, run_sweeps
from tests.support.games import new_game, play_on


def paper(first, second, totals=(100, 40), *, days_ago=None, rated=True, **options):
    at = None if days_ago is None else timezone.now() - timedelta(days=days_ago)
    return new_game(first, second, paper=True, rated=rated, totals=totals, played_at=at, **options)


def ratings(*users, rule_set="classic"):
    run_sweeps()
    players = [Player.objects.get(id=getattr(each, "player", each).id) for each in users]
    return [standing.rating for standing in ratings_of(players, rule_set).values()]


def at_table(game_id):
    run_sweeps()
    return " ".join(strip_tags(render_to_string("games/rating/at_table.html", {"game_id": game_id})).split())


def test_a_result_from_the_desk_moves_only_its_own_rule_sets_ratings(ann, bill, olga):
    game_id = paper(ann, bill, None)
    assert "Ann 50% 1500? Bill 50% 1500?" in at_table(game_id)
    play.enter_result(game_id, (100, 29), actor=olga.player_id)
    # One spread, of which 0.14 / 1.28 is taken, at 296 points a spread.
    assert ratings(ann, bill) == [1532, 1468]
    assert ratings(ann, bill, rule_set="rubicon") == [1500, 1500]
    assert "Ann 50% 1500 +32 Bill 50% 1500 −32" in at_table(game_id)


def test_an_imported_rating_is_where_a_player_starts(ann, bill, olga, browser_of):
    paper(ann, bill, (100, 100))
    assert ratings(ann, bill) == [1500, 1500]
    url = reverse("admin:accounts_player_change", args=[ann.player_id])
    browser_of(olga).post(url, {"name": "Ann", "starting_rating": 1796})
    assert ratings(ann, bill) == [1796 - 32, 1500 + 32]


def test_each_game_that_is_not_rated_says_why(ann, bill):
    annulled, absent = paper(ann, bill, None), new_game(ann, bill, ready=False, rated=True, appear_within=60)
    play.call_off(annulled)
    play.say_ready(absent, ann.player_id)
    unbegun = new_game(ann, bill, ready=False, rated=True)
    play.resign(unbegun, bill.player_id)
    reasons = {
        paper(ann, bill, rated=False): "It is a friendly game.",
        paper(ann, bill, rated=False, context="elsewhere:1"): "Its event is not rated.",
        paper(ann, *computer_players("club")): "Games against the computer are never rated.",
        annulled: "It was annulled.",
        absent: "It was not played.",
        unbegun: "It was not played.",
    }
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        assert {game: at_table(game).removeprefix("Not rated ") for game in reasons} == reasons
    assert not Rating.objects.exists()


def test_a_games_page_gives_the_chances_before_and_the_change_after(ann, bill, client):
    Player.objects.filter(id=ann.player_id).update(starting_rating=1700)
    game = new_game(ann, bill, rated=True, first_dealer=0)

    def page():
        run_sweeps()
        return " ".join(strip_tags(client.get(reverse("game", args=[game])).text).split())

    assert f"{ann.player} 72% 1700? {bill.player} 28% 1500?" in page()
    play.resign(game, ann.player_id)
    assert f"{bill.player} 28% 1500 +{ratings(bill)[0] - 1500}" in page()


def test_resigning_at_once_costs_as_much_as_the_heaviest_defeat(ann, bill, cara, olga):
    play.resign(new_game(ann, bill, rated=True, first_dealer=0), ann.player_id)
    paper(cara, olga, (0, 190), first_dealer=0)
    assert ratings(ann, bill) == ratings(cara, olga) == [1448, 1552]


def test_correcting_the_first_of_fifty_results_is_a_line_of_its_own(olga, browser_of):
    def season(first_totals):
        rng, players = random.Random(1), [Player.objects.create(name=f"P{n}") for n in range(5)]
        first = paper(*players[:2], first_totals, days_ago=60)
        for days_ago in range(49, 0, -1):
            paper(*rng.sample(players, 2), (100, rng.randrange(100)), days_ago=days_ago)
        return first, players

    wrong, players = season((100, 0))
    before = ratings(*players)
    lines = list(RatingChange.objects.values())
    play.enter_result(wrong, (0, 100), actor=olga.player_id, reason="The slip was read upside down.")
    after = ratings(*players)

    assert list(RatingChange.objects.filter(correction=0).values()) == lines
    latest = players[0].rating_changes.first()
    assert (latest.game_id, latest.correction, latest.change) == (wrong, 1, after[0] - before[0])
    assert latest.change < 0
    page = browser_of(None).get(reverse("rating-history", args=[players[0].id]))
    assert "Correction of a game against P1" in page.text
    assert "The result was corrected" in at_table(wrong)
    assert_log_is_sound()
    assert after == ratings(*season((0, 100))[1])


def test_a_back_dated_result_takes_its_place_in_time(ann, bill, cara, olga):
    paper(ann, bill, (100, 10), days_ago=1)
    run_sweeps()
    paper(ann, bill, (20, 100), days_ago=300)
    paper(cara, olga, (20, 100), days_ago=300)
    paper(cara, olga, (100, 10), days_ago=1)
    assert ratings(ann, bill) == ratings(cara, olga)
    assert list(rebuild_ratings(check=True)) == []


def test_a_new_result_is_added_without_reading_the_old_ones(ann, bill, cara, monkeypatch):
    paper(ann, bill)
    paper(ann, bill, terms=Terms("rubicon"))
    run_sweeps()
    with monkeypatch.context() as patch:
        patch.delattr(plans, "plan_everything")
        for opponent in (cara, bill):
            paper(opponent, ann)
            run_sweeps()
    assert ann.player.ratings.get(rule_set="classic").games == 3
    assert list(rebuild_ratings(check=True)) == []


@pytest.mark.parametrize("pending", [False, True])
@pytest.mark.parametrize(
    "damage",
    [
        lambda: Rating.objects.update(mean=F("mean") + 1e-9),
        lambda: RatingChange.objects.update(change=7),
        lambda: Rating.objects.all().delete(),
    ],
    ids=["rating", "history", "missing"],
)
def test_a_check_passes_a_pending_update_but_not_a_wrong_rating(ann, bill, cara, damage, pending):
    paper(ann, bill)
    run_sweeps()
    if pending:
        paper(ann, cara)
    call_command("rebuild", "--check")
    damage()
    with pytest.raises(CommandError, match="differ from the log"):
        call_command("rebuild", "--check")
    call_command("rebuild")
    call_command("rebuild", "--check")
    assert Rating.objects.count() == 2 + pending


def test_ratings_from_other_parameters_are_worked_out_again(ann, bill):
    paper(ann, bill)
    right = ratings(ann, bill)
    Rating.objects.update(version=0, mean=1)
    assert ratings(ann, bill) == right


@pytest.mark.django_db(transaction=True)
def test_updates_that_run_at_once_count_a_game_once(ann, bill):
    paper(ann, bill)
    assert at_once(*[update_ratings] * 4) == [None] * 4
    assert RatingChange.objects.count() == 2
    assert list(rebuild_ratings(check=True)) == []


def test_merged_records_are_one_person_until_they_are_separated(ann, bill, olga, client):
    old = Player.objects.create(name="A. N.")
    for first, second in [(old, bill), (ann, bill), (ann, old)]:
        between_them = paper(first, second)
    apart = ratings(ann, old, bill)

    merge(olga, old, ann.player)
    assert "Both seats belong to one person." in at_table(between_them)
    assert dict(Rating.objects.values_list("player__name", "games")) == {"Ann": 2, "Bill": 2}
    request = client.get(bill.player.get_absolute_url()).wsgi_request
    assert player_page.record(request, [bill.player_id])["rivals"] == [(ann.player, {"lost": 2})]
    assert client.get(f"/players/{old.id}/").url == ann.player.get_absolute_url()
    assert "A. N." not in client.get(reverse("players")).text

    separate(olga, old)
    assert ratings(ann, old, bill) == apart


def test_piques_repiques_and_capets_come_from_the_cards(ann, bill, client):
    game = play_on(new_game(bill, ann, Terms(house={"deals": 8}), rated=True, seed="feats"))
    scores = [score for deal in (*game.cards.earlier, game.cards.deal) for score in deal.scores]
    request = client.get("/").wsgi_request
    found = []
    for seat, user in enumerate((bill, ann)):
        feats = player_page.record(request, [user.player_id])["feats"]
        assert feats["all_deals"] == 8
        for feat, points in (("pique", 30), ("repique", 60)):
            assert feats[f"{feat}s"] * points == sum(
                s.points for s in scores if (s.seat, s.column) == (seat, feat)
            )
        assert feats["capets"] == sum((s.seat, s.column, s.points) == (seat, "cards", 60) for s in scores)
        found.append(feats["piques"] + feats["repiques"])
    assert any(found)


def test_pages_take_no_more_queries_as_history_grows(ann, bill, browser_of):
    client, counts = browser_of(bill), []
    urls = [
        reverse("players"),
        ann.player.get_absolute_url(),
        reverse("rating-history", args=[ann.player_id]),
    ]
    for games in (2, 20):
        for number in range(games):
            paper(ann, Player.objects.create(name=f"P{number}"))
        run_sweeps()
        with CaptureQueriesContext(connection) as queries:
            assert [client.get(url).status_code for url in urls] == [200] * 3
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_api_lists_established_ratings_before_provisional_ones(ann, bill, cara, api_of):
    for _ in range(12):
        paper(ann, bill, (100, 95))
    paper(cara, ann, (150, 0))
    run_sweeps()
    api = api_of(None)
    listed = api.get("/api/v1/ratings/classic/").json()["results"]
    assert [(row["player"]["name"], row["provisional"]) for row in listed][2:] == [("Cara", True)]
    assert listed[2]["rating"] > listed[0]["rating"] > listed[1]["rating"]
    history = api.get(f"/api/v1/players/{cara.player_id}/ratings/?rule_set=classic").json()["results"]
    assert [line["rating"] for line in history] == [listed[2]["rating"]]
    assert api.get("/api/v1/ratings/whist/").status_code == 400
