"""Nothing on a socket holds what its reader may not know: not the view, the page's extras, or a refusal."""

import json
import re
from contextlib import ExitStack

import msgspec
import pytest

from games import engine
from games.domain.decisions import Redeal
from games.domain.terms import Terms
from games.models import StoredEvent
from tests.support.clients import choose_move
from tests.support.disputes import rule
from tests.support.games import new_game, state_of
from tests.support.sockets import open_socket

SEED = "the-secret-seed"


def cards_in(text):
    return set(re.findall(r"\b[6-9TJQKA][SHDC]\b", text))


def take_out_past(view):
    """Earlier deals and the cut were made with the same pack, so their cards say nothing of this deal's."""
    return [view.pop(name) for name in ("earlier", "cuts") if name in view]


def assert_keeps_secrets(table, game, seat):
    table.until_number(game.number)
    table.ask({"kind": "pique", "number": 0})
    text, heard = json.dumps(table.heard), json.loads(json.dumps(table.heard))
    table.heard.clear()
    assert SEED not in text
    assert not any(digest in text for digest in StoredEvent.objects.values_list("hash", flat=True))

    allowed = json.loads(msgspec.json.encode(engine.view(game.cards, seat)))
    past = take_out_past(allowed)
    for message in heard:
        if "view" in message:
            assert all(part in past for part in take_out_past(message["view"]["play"]))
    deal, rules = game.cards.deal, game.cards.rules
    hidden = {card for each in engine.SEATS if each != seat for card in deal.hands[each]} - {deal.lead}
    if seat == deal.elder and deal.draws[seat] and rules.stock_is_seen:
        hidden -= set(deal.stock[: rules.elder_most])  # He may look at those that he left.
    shown = cards_in(json.dumps(heard))
    assert not shown & hidden
    assert shown == cards_in(json.dumps(allowed))


@pytest.mark.parametrize("rule_set", engine.RULE_SETS)
def test_no_message_holds_a_card_or_seed_that_its_reader_may_not_know(
    site, ann, bill, olga, browser_of, rule_set
):
    """A whole game, in which the dealer changes and a director has the second deal dealt again."""
    game_id = new_game(ann, bill, Terms(rule_set, {"deals": 2}), seed=SEED)
    with ExitStack() as stack:
        tables = [
            stack.enter_context(open_socket(site, game_id, client=browser_of(user), query="?page=1"))
            for user in (ann, bill, olga, None)
        ]
        while (game := state_of(game_id)).turn is not None:
            for table, seat in zip(tables, (0, 1, None, None), strict=True):
                assert_keeps_secrets(table, game, seat)
            if game.cards.earlier and game.cards.deal.lead and not game.disputes.rulings:
                rule(game_id, olga, Redeal(2))
            else:
                assert "ack" in tables[game.turn].ask(choose_move(tables[game.turn].view))

    assert (game.outcome.ending, len(game.disputes.rulings)) == ("played", 1)
