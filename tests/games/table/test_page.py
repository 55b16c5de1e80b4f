"""The table as the server draws it. `tests/browser/test_table.py` plays at it."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import engine, labels
from games.domain.terms import Terms
from games.models import StoredEvent
from tests.games.engine.test_secrecy import list_known_cards
from tests.support.games import new_game, next_move, play_on, state_of

HTMX = {"HX-Request": "true"}


def mentions(page, card):
    """By code, by name or by sign."""
    forms = [f'"{card}"', f" {card} ", f' {card}"', labels.name_card(card), labels.sign_card(card)]
    return any(form in page for form in forms)


def send(client, game, **fields):
    move = next_move(game)
    usual = {"number": game.number, "key": f"table-{game.number}", "kind": move.kind, "cards": move.cards}
    data = usual | {"card": move.card or ""} | fields
    return client.post(f"/games/{game.id}/move/", data, headers=HTMX)


@pytest.mark.parametrize("rule_set", engine.RULE_SETS)
def test_no_page_holds_a_hand_a_discard_the_stock_or_the_seed_of_another(
    browser_of, ann, bill, olga, rule_set
):
    game = state_of(new_game(ann, bill, Terms(rule_set, {"deals": 1}), seed="5eed5eed5eed"))
    clients = {0: browser_of(ann), 1: browser_of(bill), None: browser_of(olga)}
    while game.turn is not None:
        for seat, client in clients.items():
            page = client.get(f"/games/{game.id}/").text
            view = engine.view(game.cards, seat)
            public = {card for cut in view.cuts for card in cut}
            unknown = set(game.cards.rules.pack) - list_known_cards(game.cards, seat) - public
            assert [card for card in unknown if mentions(page, card)] == []
            assert all(mentions(page, card) for card in view.hand)
            assert "5eed5eed5eed" not in page
        game = play_on(game.id, 1 if game.number < 4 else 5)


def test_a_spectator_learns_nothing_by_asking_what_cards_come_to(browser_of, ann, bill, cara):
    game = state_of(new_game(ann, bill))
    hand = engine.view(game.cards, 0).hand

    def weigh(user, cards):
        return browser_of(user).post(f"/games/{game.id}/weigh/", {"cards": cards}).text

    assert weigh(ann, hand[:3]) == f"You keep: {labels.say_hand(game.cards.rules, hand[3:])}"
    assert weigh(cara, hand[:3]) == ""
    assert weigh(bill, hand[:3]) == weigh(bill, [])


def test_a_spectator_has_no_controls(browser_of, ann, bill, cara):
    game = state_of(new_game(ann, bill))

    assert "/move/" not in browser_of(None).get(f"/games/{game.id}/").text
    send(browser_of(cara), game)
    assert state_of(game.id).number == game.number


def test_the_title_says_whose_turn_it_is(browser_of, ann, bill):
    game = state_of(new_game(ann, bill))

    titles = [re.search("<title>(.*)<", browser_of(u).get(f"/games/{game.id}/").text)[1] for u in (ann, bill)]

    assert ["Your turn" in title for title in titles] == [game.turn == 0, game.turn == 1]


def test_a_repeated_move_is_made_once_and_a_stale_one_redraws_the_table(browser_of, ann, bill):
    game = state_of(new_game(ann, bill))
    client = browser_of((ann, bill)[game.turn])
    assert send(client, game).status_code == 200
    events = StoredEvent.objects.count()

    repeat, stale = send(client, game), send(client, game, cards=engine.view(game.cards, game.turn).hand[:1])

    assert (repeat.status_code, stale.status_code, StoredEvent.objects.count()) == (200, 409, events)
    assert f'data-number="{game.number + 1}"' in stale.text


@pytest.mark.parametrize(
    "fields", [{"cards": []}, {"cards": ["\0"]}, {"cards": ["XX"]}, {"number": "x"}, {"kind": "play"}]
)
def test_a_bad_move_is_explained_at_the_table(browser_of, ann, bill, fields):
    game = state_of(new_game(ann, bill))

    answer = send(browser_of((ann, bill)[game.turn]), game, **fields)

    assert answer.status_code == 400
    assert re.search(r'<span role="alert">\w', answer.text)
    assert state_of(game.id).number == game.number


def test_resigning_ends_the_game_and_offers_a_rematch_and_the_replay(browser_of, ann, bill):
    game_id = new_game(ann, bill)

    page = browser_of(ann).post(f"/games/{game_id}/resign/", follow=True).text

    assert "Bill wins: Ann resigned." in page
    assert f"/games/{game_id}/rematch/" in page
    assert f"/games/{game_id}/replay/" in page


def test_names_stay_text(browser_of, ann, bill):
    ann.player.name = "<i>%(x)s"
    ann.player.save()
    game = play_on(new_game(ann, bill), 6)

    assert "<i>" not in browser_of(bill).get(f"/games/{game.id}/").text


def test_a_longer_game_takes_no_more_queries(browser_of, ann, bill):
    game_id, client, counts = new_game(ann, bill, Terms("rubicon"), rated=True), browser_of(ann), []
    client.get(f"/games/{game_id}/")
    for moves in (1, 40):
        play_on(game_id, moves)
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/games/{game_id}/")
        counts.append(len(queries))

    assert counts[0] == counts[1]
