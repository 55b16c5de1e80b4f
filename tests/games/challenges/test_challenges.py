import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Notice, Player
from games.bots import BOTS
from games.domain.terms import Terms, TimeControl
from games.models import Challenge, Game
from games.services import challenges
from games.services.play import resign
from piquet_site.core.errors import Conflict, Refusal
from tests.support.background import assert_log_is_sound, at_once
from tests.support.games import new_game, state_of


def test_a_member_is_challenged_and_accepts_from_the_home_page(browser_of, ann, bill):
    terms = {"rule_set": "au-cent", "clock": "minutes", "minutes": 5, "increment": 3, "house_target": 150}
    sent = browser_of(ann).post("/play/", {"opponent": bill.player_id, "rated": "on", **terms})

    assert "Ann challenges you" in browser_of(bill).get("/").text
    assert Notice.objects.get().player == bill.player
    table = browser_of(bill).post(f"{sent.url}accept/").url

    setup = state_of(Game.objects.get().id).setup
    assert (setup.terms, setup.rated) == (Terms("au-cent", {"target": 150}, TimeControl(300, 3)), True)
    assert browser_of(ann).get(sent.url).url == table
    assert Notice.objects.get().player == ann.player
    assert_log_is_sound()


@pytest.mark.parametrize("bot", BOTS)
def test_each_computer_player_accepts_at_once_and_is_never_rated(browser_of, ann, bot):
    answer = browser_of(ann).post("/play/", {"computer": bot, "rule_set": "classic", "rated": "on"})

    game = Game.objects.get()
    assert (answer.url, game.second.bot, game.rated) == (game.get_absolute_url(), bot, False)


def test_a_mistake_in_the_form_keeps_what_was_typed(browser_of, ann):
    page = browser_of(ann).post("/play/", {"rule_set": "classic", "clock": "minutes", "minutes": 9999})

    assert 'value="9999"' in page.text
    assert "errorlist" in page.text
    assert not Challenge.objects.exists()


def test_only_the_right_player_answers_and_only_once(api_of, ann, bill, cara):
    offer = api_of(ann).post("/api/v1/challenges/", {"opponent": bill.player_id}, format="json").json()

    def answer(user, verb):
        return api_of(user).post(f"/api/v1/challenges/{offer['id']}/{verb}/").status_code

    assert [answer(None, "accept"), answer(cara, "accept"), answer(ann, "accept")] == [401, 404, 403]
    assert [answer(bill, "withdraw"), answer(bill, "decline"), answer(bill, "decline")] == [403, 200, 200]
    assert [answer(bill, "accept"), answer(ann, "withdraw")] == [409, 409]
    assert api_of(cara).get("/api/v1/challenges/").json()["results"] == []
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    "body",
    [
        {"opponent": "nobody"},
        {"opponent": "a\0b"},
        {"computer": "oracle"},
        {"terms": {"house": {"target": 7}}},
        {"terms": {"house": {"target": [1]}}},
        {"terms": {"clock": {"seconds": 10**30}}},
        [],
    ],
)
def test_a_bad_challenge_is_refused(api_of, ann, body):
    assert api_of(ann).post("/api/v1/challenges/", body, format="json").status_code == 400


def test_nobody_challenges_themselves_or_a_player_who_cannot_sign_in(ann):
    for opponent in (ann.player, Player.objects.create(name="On paper only")):
        with pytest.raises(Refusal):
            challenges.challenge(ann.player, opponent, Terms())


def test_a_repeated_challenge_is_one_and_new_terms_replace_it(ann, bill):
    first = challenges.challenge(ann.player, bill.player, Terms())
    assert challenges.challenge(ann.player, bill.player, Terms()) == first

    second = challenges.challenge(ann.player, bill.player, Terms("rubicon"))

    assert list(Challenge.objects.open()) == [second]
    assert Notice.objects.count() == 1


def test_open_challenges_are_limited(monkeypatch, ann, bill, cara):
    monkeypatch.setattr(challenges, "MOST_OPEN", 1)
    challenges.challenge(ann.player, bill.player, Terms())

    with pytest.raises(Conflict):
        challenges.challenge(ann.player, cara.player, Terms())


@pytest.mark.django_db(transaction=True)
def test_two_players_who_both_ask_for_a_rematch_get_one_game(ann, bill):
    game_id = new_game(ann, bill, Terms("rubicon"), rated=True)
    resign(game_id, ann.player_id)

    at_once(*(lambda user=user: challenges.rematch(game_id, user.player) for user in (ann, bill, ann, bill)))

    again = Game.objects.exclude(id=game_id).get()
    assert (again.rule_set, again.rated) == ("rubicon", True)


def test_a_rematch_follows_only_ones_own_finished_game(api_of, ann, bill, cara):
    path = f"/api/v1/games/{new_game(ann, bill)}/rematch/"

    assert [api_of(user).post(path).status_code for user in (ann, cara)] == [409, 403]


def test_a_game_can_be_called_off_only_before_it_begins(api_of, ann, bill):
    waiting, begun = new_game(ann, bill, ready=False), new_game(ann, bill)

    answers = [api_of(ann).post(f"/api/v1/games/{each}/leave/").status_code for each in (waiting, begun)]

    assert answers == [204, 409]
    assert (state_of(waiting).outcome.ending, state_of(begun).outcome) == ("annulled", None)


def test_the_home_page_says_whose_turn_it_is(browser_of, ann, bill):
    turn = state_of(new_game(ann, bill)).turn

    pages = [browser_of(user).get("/").text for user in (ann, bill)]

    assert "Play on" in pages[turn]
    assert "Play on" not in pages[1 - turn]


@pytest.mark.parametrize("path", ["/", "/play/", "/games/", "/api/v1/challenges/"])
def test_more_games_take_no_more_queries(browser_of, ann, bill, cara, path):
    client, counts = browser_of(ann), []
    for opponent in (bill, cara):
        new_game(ann, opponent)
        resign(new_game(opponent, ann), ann.player_id)
        challenges.challenge(opponent.player, ann.player, Terms())
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_players_page_leads_to_a_challenge_if_they_can_answer_one(browser_of, ann, bill):
    client, computer = browser_of(ann), challenges.find_computer("expert")

    def follow_offer(player):
        link = re.search(r'href="(/play/\?[^"]+)"', client.get(player.get_absolute_url()).text)
        return link and client.get(link[1]).context["form"]

    assert follow_offer(bill.player)["opponent"].value() == bill.player_id
    assert follow_offer(computer)["computer"].value() == "expert"
    assert follow_offer(ann.player) is None
    assert follow_offer(Player.objects.create(name="No Login")) is None


def test_what_waits_does_not_push_down_the_form_for_a_chosen_opponent(browser_of, ann, bill, cara):
    challenges.challenge(cara.player, ann.player, Terms())

    assert "Cara challenges you" in browser_of(ann).get("/play/").text
    assert "Cara challenges you" not in browser_of(ann).get("/play/", {"opponent": bill.player_id}).text
