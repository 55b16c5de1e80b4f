"""The table's renderer, fed with the views of real games: it fits the screen, and says what the server would.

The socket is a stand-in here, so that hundreds of views take a moment. `test_table.py` plays over the real one.
"""

import os
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect

from games import engine, labels
from games.domain.terms import Terms, TimeControl
from games.presenters.sheet import write_sheet
from games.services.seats import table_view
from tests.support.background import at_most
from tests.support.games import new_game, play_on, state_of
from tests.support.table import PHONES, assert_fits

NAMES = ("Ann", "Bartholomew Featherstonehaugh")
#: Found by search: they deal a blank, a pique, and a talon to turn up.
SEEDS = {"classic": ["1479", "4"], "rubicon": ["16"]}

_STAND_IN = """window.WebSocket = class {
  constructor() { window.push = (view) => this.onmessage({data: JSON.stringify({view, present: [true, true]})}); }
  send() {}
  close() {}
}"""
_READ = """(view) => {
  push(view);
  const read = (selector) =>
    [...document.querySelectorAll(selector)].map((each) => each.textContent.replaceAll("\\uFE0E", ""));
  return {
    lines: read("#sheet tbody :is(th, td)"),
    notes: read("#sheet .note"),
    calls: read(".remark").map((text) => text.split(": ").slice(1).join(": ").replace(/\\. .*/, ".")),
    holds: read("#holds").map((text) => text.replace(/^.*?: /, "")),
  };
}"""


def play_through(game_id):
    states, game = [], state_of(game_id)
    for _ in at_most(2000):
        if game.turn is None:
            break
        states.append(game)
        game = play_on(game_id, 1)
    return states


def word(view):
    """What the server's own presenters say of a view."""
    rules, deals = view.rules, write_sheet(view, NAMES).deals[::-1]
    lines = [line for deal in deals for line in deal.lines]
    said = [say(rules, call) for call in view.deal.calls for say in (labels.say_call, labels.say_answer)]
    holds = []
    if view.legal.call:
        holds = [labels.say_hand(rules, view.legal.full_call, [view.legal.call])]
    elif view.phase == "exchange" and view.players[0].discard_count is None:
        holds = [labels.say_hand(rules, view.hand)]
    return {
        "lines": [
            text
            for line in lines
            for text in (f"{line.label} {line.reason}", *(str(n or "") for n in line.points))
        ],
        "notes": [note for deal in deals for note in deal.notes],
        "calls": list(filter(None, said)),
        "holds": holds,
    }


def name_phase(view):
    legal = view.legal
    offers = {"blank": legal.blank, "talon": legal.turn_up_stock, "proof": legal.proofs, "reply": view.lead}
    offers |= {"recap": view.phase == "exchange" and view.earlier, "mine": view.turn == 0}
    return "-".join([view.phase, *(name for name, is_on in offers.items() if is_on)])


def test_every_phase_fits_a_phone_and_is_worded_as_the_server_words_it(visit, ann, bill):
    bill.player.name = NAMES[1]
    bill.player.save()
    page, seen = visit("/rules/", ann, phone=True), set()
    page.add_init_script(_STAND_IN)
    for rule_set in engine.RULE_SETS:
        for seed in SEEDS.get(rule_set, ["test"]):
            game_id = new_game(ann, bill, Terms(rule_set, {"deals": 2}, TimeControl(600)), seed=seed)
            page.goto(f"/games/{game_id}/")
            phases = {}
            for table in (table_view(game, 0) for game in play_through(game_id)):
                phases.setdefault(name_phase(table.play), table)
                phases["last"] = table
            for size in PHONES:
                page.set_viewport_size(size)
                for phase, table in phases.items():
                    assert page.evaluate(_READ, msgspec.to_builtins(table)) == word(table.play)
                    name = f"fit-{rule_set}-{seed}-{phase}-{size['width']}"
                    if folder := os.environ.get("PIQUET_SCREENSHOTS"):
                        page.screenshot(path=Path(folder) / f"{name}.png")
                    assert_fits(page, name)
            seen |= {word for phase in phases for word in phase.split("-")}

    assert seen >= {"exchange", "blank", *engine.PARTS, "talon", "proof", "tricks", "pique", "recap"}


@pytest.mark.parametrize("size", [{"width": 1366, "height": 768}, PHONES[0]], ids=["laptop", "phone"])
def test_the_replay_shows_both_hands_and_steps_without_the_server(visit, ann, bill, size):
    game = play_on(new_game(ann, bill, Terms("rubicon", {"deals": 2}, TimeControl(600))))
    page = visit(f"/games/{game.id}/replay/", viewport=size)
    expect(page.locator("#events li").nth(20)).to_be_attached()
    page.context.set_offline(True)

    for step in range(12):
        page.keyboard.press("ArrowRight")
        expect(page.locator(".hand")).to_have_count(2)
        assert_fits(page, f"replay, step {step}")

    expect(page.locator("#event-text")).to_contain_text(("leads", "plays")[not page.locator(".gap").count()])
    assert page.locator(".hand .card").count() < 24
