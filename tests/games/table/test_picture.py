import random

import pytest
from django.template.loader import render_to_string

from games import engine, labels
from games.bots import BOTS
from games.web.table.picture import picture_context

NAMES = ("Ann", "Bill")


def states_of(rule_set, seed):
    """Every state of a two-deal game between random players."""
    chance = random.Random(seed)
    state = engine.new_game(engine.make_rules(rule_set, {"deals": 2}))
    while not state.result:
        yield state
        pack = tuple(chance.sample(state.rules.pack, len(state.rules.pack)))
        if need := engine.needs(state):
            action = engine.Cut(pack[:2]) if need == "cut" else engine.Deal(pack)
        else:
            action = BOTS["random"](engine.view(state, engine.turn(state)), chance)
        state = engine.apply(state, action)
    yield state


def draw(view):
    context = picture_context(view, NAMES)
    return render_to_string("games/table/picture.html", context) + render_to_string(
        "games/table/sheet.html", context
    )


@pytest.mark.parametrize("rule_set", engine.RULE_SETS)
def test_the_sheet_accounts_for_every_point_at_every_moment(rule_set):
    for seed in range(3):
        for state in states_of(rule_set, seed):
            view = engine.view(state, (0, 1, None)[seed])
            sheet = picture_context(view, NAMES)["sheet"]
            lines = [line for deal in sheet.deals for line in deal.lines]
            assert tuple(sum(line.points[seat] for line in lines) for seat in engine.SEATS) == view.totals
            assert not any("None" in line.reason or not line.reason for line in lines)


@pytest.mark.parametrize("rule_set", engine.RULE_SETS)
def test_the_referee_sees_the_whole_pack(rule_set):
    state = next(state for state in states_of(rule_set, 1) if state.deal and state.deal.phase == "tricks")

    page = draw(engine.referee_view(state))

    assert [card for card in state.rules.pack if labels.name_card(card) not in page] == []
