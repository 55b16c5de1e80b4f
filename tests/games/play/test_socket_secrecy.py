"""Nothing on a socket holds what its reader may not know: not the view, the page's extras, or a refusal."""

import json
import re
from contextlib import ExitStack

import msgspec
import pytest

from games import engine
from games.domain.terms import Terms
from games.models import StoredEvent
from tests.support.clients import choose_move
from tests.support.games import new_game, state_of
from tests.support.sockets import open_socket

SEED = "the-secret-seed"


def cards_in(text):
    return set(re.findall(r"\b[6-9TJQKA][SHDC]\b", text))


@pytest.mark.parametrize("rule_set", engine.RULE_SETS)
def test_no_message_holds_a_card_or_seed_that_its_reader_may_not_know(
    site, ann, bill, olga, browser_of, rule_set
):
    game_id = new_game(ann, bill, Terms(rule_set), seed=SEED)
    with ExitStack() as stack:
        tables = [
            stack.enter_context(open_socket(site, game_id, client=browser_of(user), query="?page=1"))
            for user in (ann, bill, olga, None)
        ]
        while (game := state_of(game_id)).turn is not None and not game.cards.earlier:
            deal = game.cards.deal
            played = {deal.lead, *(card for trick in deal.tricks for card in (trick.lead, trick.reply))}
            public = played | {card for cut in game.cards.cuts for card in cut}
            for table, seat in zip(tables, (0, 1, None, None), strict=True):
                table.until_number(game.number)
                table.ask({"kind": "pique", "number": 0})
                text = json.dumps(table.heard)
                table.heard.clear()
                hidden = {card for each in engine.SEATS if each != seat for card in deal.hands[each]}
                if seat == deal.elder and deal.draws[seat] and game.cards.rules.stock_is_seen:
                    hidden -= set(
                        deal.stock[: game.cards.rules.elder_most]
                    )  # He may look at those that he left.
                assert not cards_in(text) & (hidden - public)
                assert cards_in(text) == cards_in(msgspec.json.encode(engine.view(game.cards, seat)).decode())
                assert SEED not in text
                assert not any(
                    digest in text for digest in StoredEvent.objects.values_list("hash", flat=True)
                )
            tables[game.turn].ask(choose_move(tables[game.turn].view))
