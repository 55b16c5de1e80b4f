"""Two phones, from the lobby through a game with chat to a drill from that game."""

import pytest
from playwright.sync_api import expect

from accounts.models import Club
from games import engine
from games.coaching.models import Puzzle
from games.services import play
from piquet_site.core import thinking
from tests.support.games import state_of
from tests.support.lobby import meet_in_lobby
from tests.support.pages import check_page
from tests.support.table import PHONES, assert_fits, play_to_end


@pytest.fixture
def one_known_deal(site, monkeypatch):
    """The club plays one deal of Rubicon, with cards on which a timid discard is a clear mistake."""
    Club.objects.update_or_create(defaults={"rule_set": "rubicon", "house": {"deals": 1}})
    say_ready = play.say_ready
    monkeypatch.setattr("games.services.creation.keep_seeds", lambda _: play.keep_seeds(["sample drill 4"]))
    monkeypatch.setattr(
        play, "say_ready", lambda game, player, _entropy, **how: say_ready(game, player, **how)
    )
    # A quick review, in this process. The drill itself is solved in full.
    monkeypatch.setattr("games.bots.expert.discards.ROUNDS", ((20, 3),))
    monkeypatch.setattr("games.bots.expert.tricks.MOST_HANDS", 1)
    monkeypatch.setattr("games.coaching.search._MOST_A_SEAT", 1)
    for children in (thinking.children, thinking.spare_time):
        monkeypatch.setattr(children, "compute", lambda function, *args: function(*args))


def test_two_phones_meet_talk_play_and_drill(visit, one_known_deal, ann, bill):
    anns = visit("/play/", ann, phone=True, viewport=PHONES[0])
    bills = visit("/play/", bill, phone=True, viewport=PHONES[1], color_scheme="dark")
    game_id = meet_in_lobby(anns, bills)

    anns.get_by_role("button", name="Chat", exact=True).tap()
    anns.get_by_role("button", name="Good luck!").tap()
    expect(bills.locator("#chat-news")).to_contain_text("Good luck!")
    check_page(bills, "chat-news")
    bills.get_by_role("button", name="Chat", exact=True).tap()
    bills.get_by_label("Your message").fill("You too. <b>Be bold</b>")
    bills.get_by_role("button", name="Send").tap()
    for page in (anns, bills):
        expect(page.locator("#chat li")).to_contain_text(["Good luck!", "You too. <b>Be bold</b>"])
        check_page(page, "chat-open")
        page.get_by_role("button", name="Close the chat").tap()

    timid = engine.view(state_of(game_id).cards, 0).hand[-1]
    play_to_end(bills, until=lambda: state_of(game_id).turn == 0)
    anns.locator(f"#move input[value='{timid}']").tap(position={"x": 8, "y": 20})
    anns.locator("#confirm").tap()
    play_to_end(anns, bills, until=lambda: state_of(game_id).number > 12)
    for page in (anns, bills):
        assert_fits(page, "with chat")
    play_to_end(anns, bills)

    anns.locator("#felt").get_by_role("link", name="Review").tap()
    anns.get_by_role("button", name="Review this game").tap()
    anns.get_by_role("link", name="Drills", exact=True).first.tap()
    anns.get_by_role("link", name="Deal 1, discard").tap(timeout=120_000)
    for card in Puzzle.objects.get(game=game_id, player=ann.player).solution.right[0]:
        anns.locator(f"input[value='{card}']").check()
    anns.get_by_role("button", name="Answer").tap()
    expect(anns.get_by_role("heading", name="Right!")).to_be_visible()
