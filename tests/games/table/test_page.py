"""The table as the server sends it. `tests/browser/test_table.py` plays at it."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import engine, labels
from games.domain.decisions import LetStand
from games.domain.terms import Terms
from games.services import disputes, play
from games.web.readers import Reader
from tests.games.engine.test_secrecy import list_known_cards
from tests.support.disputes import rule
from tests.support.games import new_game, play_on, state_of
from tests.support.table import without_phrasebook


def mentions(page, card):
    """By code, by name or by sign, outside the phrasebook, which names the whole pack."""
    page = without_phrasebook(page)
    return any(form in page for form in (f'"{card}"', labels.name_card(card), labels.sign_card(card)))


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


def test_the_socket_sends_a_new_stamp_only_when_the_notes_change(ann, bill, olga):
    game_id, reader, stamps = new_game(ann, bill), Reader(ann, is_page=True, forced_moves=False), []
    steps = [
        lambda: None,
        lambda: play_on(game_id, 3),
        lambda: disputes.raise_dispute(game_id, ann.player_id, "Look.", pause=False),
        lambda: disputes.inspect_cards(game_id, olga, 1),
        lambda: rule(game_id, olga, LetStand(), 1),
        lambda: play.resign(game_id, ann.player_id),
        lambda: None,  # A refresh, as when the ratings change.
    ]
    for step in steps:
        step()
        message = reader.show(state_of(game_id), {}, refresh=step is steps[-1])
        stamps.append(json.loads(message)["page"].get("notes"))

    assert stamps.pop(1) is None
    assert len(set(stamps) - {None}) == len(steps) - 1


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
