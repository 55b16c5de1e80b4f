"""The table, the rules, the scoring pages, the replay and the review on a phone whose text is twice the size."""

import itertools
import os
from pathlib import Path

import msgspec
import pytest
from django.utils import translation
from playwright.sync_api import expect

from games.domain.terms import Terms, TimeControl
from games.services.review import request_review
from games.services.seats import table_view
from tests.games.review.conftest import quick_thinking  # noqa: F401
from tests.support.games import new_game, play_on, state_of
from tests.support.table import PHONES, assert_fits

from .test_table_layout import _READ, _STAND_IN, NAMES, name_phase, word

_ENLARGE = """() => {
  document.documentElement.style.fontSize = "200%";
  dispatchEvent(new Event("resize"));
}"""
# The baize hides what spills from it, so the page's own width would not tell.
_SPILT = """(width) => [...document.querySelectorAll("main *")].filter((element) => {
  if (element.closest(".visually-hidden, .scroll *, .tabs *, svg *") || !element.checkVisibility()) return false;
  const box = element.getBoundingClientRect(), felt = element.closest(".felt")?.getBoundingClientRect();
  const isCutOff = felt && !element.closest(".middle *") && box.bottom > felt.bottom + 1;
  return box.width && (box.left < -1 || box.right > width + 1 || isCutOff);
}).map((element) => element.outerHTML.slice(0, 100))"""

LANGUAGES = ["en-gb", "fr"]


def assert_nothing_spills(page, name):
    page.evaluate(_ENLARGE)
    width = page.viewport_size["width"]
    if folder := os.environ.get("PIQUET_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"large-{name}.png", full_page=True)
    assert page.evaluate(_SPILT, width) == [], name
    assert page.evaluate("document.documentElement.scrollWidth") <= width, name


def list_phases(game_id):
    """Give a view of each phase of the first deal, and of the summary that follows it."""
    states = [state_of(game_id)]
    while states[-1].turn is not None and not states[-1].cards.earlier:
        states.append(play_on(game_id, 1))
    tables = [table_view(game, 0) for game in reversed(states)]
    return {name_phase(table.play): table for table in tables}


def test_the_table_fits_in_every_phase_and_says_what_the_server_does(visit, ann, bill):
    bill.player.name = NAMES[1]
    bill.player.save()
    games = [
        new_game(ann, bill, Terms(rule_set, {"deals": 2}, TimeControl(600)), seed=seed)
        for rule_set, seed in [("classic", "1479"), ("rubicon", "16")]
    ]
    phases = {game_id: list_phases(game_id) for game_id in games}
    for language in LANGUAGES:
        page = visit("/games/", ann, phone=True, viewport=PHONES[0], locale=language)
        page.add_init_script(_STAND_IN)
        for game_id in games:
            page.goto(f"/games/{game_id}/")
            for phase, table in phases[game_id].items():
                with translation.override(language):
                    assert page.evaluate(_READ, msgspec.to_builtins(table)) == word(table.play)
                assert_fits(page, phase)
            for phase, table in phases[game_id].items():
                page.evaluate("(view) => push(view)", msgspec.to_builtins(table))
                assert_nothing_spills(page, f"{language}-{table.terms.rule_set}-{phase}")


@pytest.mark.usefixtures("quick_thinking")
def test_the_rules_and_a_finished_games_pages_fit(visit, ann, bill):
    game_id = play_on(new_game(ann, bill, Terms("rubicon", {"deals": 1}, TimeControl(600)))).id
    request_review(game_id, ann)
    phones = {language: visit("/games/", ann, phone=True, locale=language) for language in LANGUAGES}
    pages = {
        "rules": ("/rules/", ".steps"),
        "classic": ("/rules/classic/", "#worked"),
        "rubicon": ("/rules/rubicon/", "#worked"),
        "record": ("/score/?sample=classic", ".sheet"),
        "cards": ("/score/cards/", ".picker"),
        "points": ("/score/points/?entered=0-ruff-11&entered=0-sets-28", ".verdict"),
        "end": (f"/games/{game_id}/", "#verdict"),
        "replay": (f"/games/{game_id}/replay/20/", "#events li:nth-child(9)"),
        "review": (f"/games/{game_id}/review/", ".split"),
    }
    for (name, (path, part)), (language, page) in itertools.product(pages.items(), phones.items()):
        page.goto(path)
        expect(page.locator(part)).to_be_visible()
        assert_nothing_spills(page, f"{language}-{name}")
