import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import engine
from games.domain.moves import FIELDS
from games.domain.play import GAME
from games.domain.terms import Terms, TimeControl
from games.eventlog import store
from games.models import Game, StoredEvent
from games.services import play
from tests.support.background import assert_log_is_sound, at_once
from tests.support.games import new_game, next_move, play_on, state_of


@pytest.fixture
def game_id(ann, bill):
    """Ann is elder, and it is her turn to discard."""
    return new_game(ann, bill, first_dealer=1)


def post_move(client, game_id, **body):
    return client.post(f"/api/v1/games/{game_id}/moves/", {"number": state_of(game_id).number, **body})


@pytest.mark.parametrize("rule_set", engine.RULE_SETS)
def test_a_game_is_played_to_its_end_and_then_reveals_its_seed(ann, bill, rule_set):
    game = play_on(new_game(ann, bill, Terms(rule_set)))

    assert [r.event.type for r in store.history(GAME, game.id)[-2:]] == ["game.closed", "game.seed_revealed"]
    assert Game.objects.get().outcome == game.outcome
    assert game.outcome.totals == game.cards.totals
    assert_log_is_sound()


def test_cards_are_dealt_once_both_are_ready(ann, bill, api_of):
    game_id = new_game(ann, bill, ready=False)

    first = api_of(ann).post(f"/api/v1/games/{game_id}/ready/", {"entropy": "abc123"}).json()["view"]
    second = api_of(bill).post(f"/api/v1/games/{game_id}/ready/", {}).json()["view"]

    assert (first["status"], first["ready"], first["play"]["players"][0]["hand"]) == (
        "waiting",
        [True, False],
        None,
    )
    assert (second["status"], len(second["play"]["players"][1]["hand"])) == ("playing", 12)
    seats = [r.event for r in store.history(GAME, game_id) if r.event.type == "game.ready"]
    assert (seats[0].entropy, seats[0].filled_in, seats[1].filled_in) == ("abc123", False, True)


@pytest.mark.parametrize(
    ("who", "body", "status", "code"),
    [
        ("bill", {"kind": "exchange", "cards": ["AS"]}, 400, "not-your-turn"),
        ("cara", {"kind": "exchange", "cards": ["AS"]}, 403, "not-your-game"),
        ("olga", {"kind": "exchange", "cards": ["AS"]}, 403, "not-your-game"),
        (None, {"kind": "exchange", "cards": ["AS"]}, 401, "not-authenticated"),
        ("ann", {"kind": "exchange", "cards": ["ZZ"]}, 400, "card-not-held"),
        ("ann", {"kind": "exchange", "cards": ["AS"], "number": 7}, 409, "stale-move"),
        ("ann", {"kind": "exchange", "cards": "AS"}, 400, "invalid"),
        ("ann", {"kind": "play"}, 400, "invalid"),
        ("ann", {"kind": "shuffle"}, 400, "invalid"),
        ("ann", {"kind": "pique", "number": None}, 400, "invalid"),
    ],
)
def test_a_bad_move_names_the_rule_and_appends_nothing(request, api_of, game_id, who, body, status, code):
    client, events = api_of(who and request.getfixturevalue(who)), StoredEvent.objects.count()

    response = post_move(client, game_id, **body)

    assert (response.status_code, response.json()["error"]["code"]) == (status, code)
    assert response.json()["error"]["message"]
    assert StoredEvent.objects.count() == events


def test_a_stale_move_gets_the_current_view(ann, api_of, game_id):
    play_on(game_id, 1)

    view = post_move(api_of(ann), game_id, kind="pique", number=1).json()["view"]

    assert (view["seat"], view["number"]) == (0, 2)


def test_a_repeated_request_is_answered_but_not_played_again(ann, api_of, game_id):
    client, (card, other) = api_of(ann), engine.view(state_of(game_id).cards, 0).hand[:2]
    move = {"kind": "exchange", "number": 1, "key": "k1"}

    first, again = (post_move(client, game_id, cards=[card], **move) for _ in range(2))
    different = post_move(client, game_id, cards=[other], **move)

    assert (first.status_code, again.json()) == (200, first.json())
    assert (different.status_code, different.json()["error"]["code"]) == (409, "key-reused")
    assert state_of(game_id).number == 2


@pytest.mark.django_db(transaction=True)
def test_a_double_click_plays_one_card(game_id):
    game = play_on(game_id, until=lambda game: game.cards.deal.phase == "tricks")

    def click():
        return play.make_move(game_id, game.setup.players[game.turn], next_move(game), number=game.number)

    answers = at_once(*[click] * 4)

    assert sum(isinstance(answer, play.StaleMove) for answer in answers) == 3
    assert state_of(game_id).number == game.number + 1


def test_resigning_gives_the_game_to_the_opponent(ann, bill, api_of, game_id):
    outcome = api_of(ann).post(f"/api/v1/games/{game_id}/resign/").json()["view"]["outcome"]

    assert (outcome["ending"], outcome["winner"]) == ("resigned", 1)
    assert post_move(api_of(ann), game_id, kind="pique").json()["error"]["code"] == "game-over"
    assert_log_is_sound()


def test_no_message_holds_a_card_or_seed_that_its_reader_may_not_know(ann, bill, olga, api_of):
    game = play_on(new_game(ann, bill, first_dealer=1, seed="the-secret-seed"), 1)
    deal = game.cards.deal

    for user, known in [(bill, set(deal.hands[1])), (olga, set()), (None, set())]:
        client = api_of(user)
        answers = [client.get(f"/api/v1/games/{path}") for path in ("", f"{game.id}/", f"{game.id}/view/")]
        answers.append(post_move(client, game.id, kind="pique", number=0))
        text = " ".join(answer.content.decode() for answer in answers)
        assert set(re.findall(r'"([6-9TJQKA][SHDC])"', text)) == known
        assert "the-secret-seed" not in text
        assert not any(digest in text for digest in StoredEvent.objects.values_list("hash", flat=True))


def test_a_game_of_an_unknown_context_is_closed_to_spectators(ann, bill, api_of):
    game_id = new_game(ann, bill, context="mystery:1")

    statuses = [api_of(user).get(f"/api/v1/games/{game_id}/view/").status_code for user in (ann, None)]

    assert statuses == [200, 403]


def test_a_move_takes_at_most_seven_queries(ann, bill, api_of, time_machine):
    time_machine.move_to("2026-03-01 19:00 +0000", tick=False)
    game_id = new_game(ann, bill, Terms(house={"deals": 2}, clock=TimeControl(600)), rated=True)
    clients, counts = [api_of(ann), api_of(bill)], []
    while (game := state_of(game_id)).turn is not None:
        time_machine.shift(10)  # Long enough for the move to ask whether the site was down.
        move = next_move(game)
        body = {name: value for name in FIELDS[move.kind] if (value := getattr(move, name)) is not None}
        with CaptureQueriesContext(connection) as queries:
            clients[game.turn].post(
                f"/api/v1/games/{game_id}/moves/", {"number": game.number, "kind": move.kind, **body}
            )
        counts.append(sum(not re.search("apitoken|SAVEPOINT", query["sql"]) for query in queries))

    *in_play, closing = counts
    assert max(in_play) <= 7
    assert closing <= 12  # It also tallies the game, sends the receipts and asks for ratings.
