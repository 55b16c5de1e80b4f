"""A small club's public and players' pages, in French, on a phone whose text is twice the size."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from games.domain.terms import Terms
from games.services import challenges
from tests.support.games import new_game
from tests.support.ladders import Ladder
from tests.support.leagues import league_of, new_league, open_next
from tests.support.tournaments import new_tournament, play_rounds, start_next
from tournaments.leagues.services.fixtures import make_offer

from .test_large_text import assert_nothing_spills

NAMES = ["Marie-Hélène de La Rochefoucauld", "Bartholomew Featherstonehaugh", "Émile"]
_TOPS = "(links) => links.map((link) => link.getBoundingClientRect().top)"
_BROKEN_WORDS = """(cells) => cells.flatMap((cell) => {
  const text = cell.firstChild, range = new Range();
  return [...text.data.matchAll(/\\p{L}+/gu)].filter(({0: word, index}) => {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length > 1;
  }).map(([word]) => word);
})"""


def test_no_page_of_a_small_club_scrolls_sideways(visit, ann, bill):
    field = [ann, bill, *(Player.objects.create(name=name) for name in NAMES)]
    play_rounds(night := new_tournament(field, "Night"), 1)
    start_next(night)
    play_rounds(new_tournament(field, "Cup", format="knockout"))
    new_tournament(field, "Next")
    new_tournament(field[1:], "Drop-in", format="drop-in")
    Ladder(field[::-1]).play("Bill", "Émile")
    open_next(league := new_league([ann, bill]))
    (fixture,) = league_of(league).open_fixtures
    make_offer(league, fixture.id, times=[timezone.now() + timedelta(days=2)], by=bill)
    paper = new_game(ann, field[2], Terms("rubicon"), paper=True)
    challenges.offer_game(bill.player, "lobby", Terms("classic"))

    visitor = visit("/", phone=True, locale="fr")
    assert len(set(visitor.locator(".masthead nav:not(.you) a").evaluate_all(_TOPS))) == 1
    visitor.goto("/players/")
    assert visitor.locator("tbody .name a").evaluate_all(_BROKEN_WORDS) == []

    public = ["/", "/account/signup/", "/code/", "/players/", "/tournaments/", "/leagues/"]
    events = ["night", "night/rounds", "night/crosstable", f"night/players/{ann.player_id}"]
    events += ["cup", "next", "drop-in", "club-ladder"]
    own = [
        *("/", "/play/", "/notices/", "/account/", "/drills/", "/record/", f"/games/{paper}/paper/"),
        *(ann.player.get_absolute_url(), f"/players/{ann.player_id}/rating/"),
        *(f"/tournaments/{each}/" for each in events),
        *("/leagues/town-league/", f"/leagues/town-league/fixtures/{fixture.id}/"),
    ]
    member = visit("/rules/", ann, phone=True, locale="fr")
    for who, page, paths in [("visitor", visitor, public), ("member", member, own)]:
        for path in paths:
            assert page.goto(path).ok, path
            assert_nothing_spills(page, who + path.replace("/", "-"))

    challenges.challenge(bill.player, ann.player, Terms("rubicon"))
    expect(news := member.locator("#news p")).to_be_visible()
    masthead = member.locator(".masthead").bounding_box()
    assert news.bounding_box()["y"] >= masthead["y"] + masthead["height"]
