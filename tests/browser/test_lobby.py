"""Finding a game, and hearing of one on any page."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from games.domain.terms import Terms
from games.models import Challenge
from games.services import challenges
from tests.support.games import new_game, play_on, state_of
from tests.support.lobby import expect_dealt, post_preset, take_open_challenge
from tests.support.pages import check_page

_COUNT_SOUNDS = """() => {
  window.sounds = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (...when) { sounds++; start.apply(this, when); };
}"""
_COUNT_CLOSED_STREAMS = """() => {
  window.closedStreams = 0;
  const close = EventSource.prototype.close;
  EventSource.prototype.close = function () { closedStreams++; close.call(this); };
}"""
_HIDE = """() => {
  Object.defineProperty(document, "hidden", {value: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_two_phones_meet_in_the_lobby(visit, ann, bill, cara, olga):
    new_game(cara, olga)
    challenges.offer_game(bill.player, "lobby", Terms("rubicon"), note="His own is not offered to him.")
    anns, bills = (visit("/play/", user, phone=True) for user in (ann, bill))
    expect(anns.get_by_role("button", name="Steady")).to_be_in_viewport(ratio=1)
    expect(bills.get_by_text("Nobody else is looking")).to_be_visible()

    post_preset(anns)
    check_page(anns, "challenge-open")
    expect(bills.locator("#lobby").get_by_text("10 min + 5 s")).to_be_visible()
    expect(bills.locator(".online").get_by_role("link")).to_have_text(["Ann"])
    check_page(bills, "lobby")
    take_open_challenge(bills)

    game = state_of(expect_dealt(anns, bills))
    assert game.setup.players == (ann.player_id, bill.player_id)
    assert game.setup.rated
    anns.go_back()
    expect(anns.get_by_role("button", name="Steady")).to_be_visible()


def test_a_table_says_once_that_it_is_your_turn_and_offers_a_director_before_any_move(visit, ann, bill, cara):
    play_on(new_game(ann, cara), until=lambda game: game.turn == 0)
    page = visit(f"/games/{new_game(bill, ann)}/", ann)
    expect(page.locator("#bell")).to_have_attribute("data-live", re.compile("turn:"))
    expect(page).to_have_title(re.compile("^● Your turn · Bill"))
    page.get_by_role("button", name="Mute or block").click()
    page.locator("#chat").get_by_role("link", name="Call a director").click()
    page.wait_for_url(re.compile("/disputes/new/"))


def test_news_reaches_any_page_and_a_move_costs_it_no_request(visit, ann, bill, cara):
    game = play_on(new_game(ann, bill), until=lambda game: game.turn == 1)
    page, asked = visit("/rules/", ann), []
    page.evaluate(_COUNT_SOUNDS)
    page.get_by_role("heading").first.click()  # A browser allows sound only after a touch.
    expect(page.locator("#bell")).to_have_attribute("data-live", re.compile("turn:"))

    challenges.challenge(cara.player, ann.player, Terms(), note="<b>Tea first?</b>")
    expect(page.locator("#news")).to_contain_text("Cara challenges you")
    expect(page.locator("#bell")).to_have_text("1")
    expect(page).to_have_title(re.compile(r"^\(1\) "))
    page.wait_for_function("() => sounds === 1")
    check_page(page, "news")

    page.on("request", lambda request: asked.append(request.url))
    play_on(game.id, until=lambda game: game.turn == 0)
    expect(page).to_have_title(re.compile(r"^\(1\) ● Your turn"))
    page.wait_for_function("() => sounds === 2")
    assert asked == []

    page.goto("/play/")
    expect(page.locator("#agenda q")).to_have_text("<b>Tea first?</b>")
    expect(page.locator("#agenda").get_by_text("Your turn")).to_be_visible()
    check_page(page, "lobby")
    # The last tab seen goes on listening when it is hidden.
    with page.expect_request(re.compile("/live/")):
        page.evaluate(_HIDE)
    play_on(game.id, until=lambda game: game.turn == 1)
    expect(page.locator("#agenda").get_by_text("Your turn")).to_be_hidden()
    # It gives its stream up to the next tab, since a browser has only six.
    page.evaluate(_COUNT_CLOSED_STREAMS)
    page.context.new_page().goto("/rules/")
    page.wait_for_function("() => closedStreams > 0")


def test_what_a_page_fetches_by_itself_is_marked_as_a_redraw(visit, ann, bill):
    page, marks = visit("/rules/", ann), {}
    page.on(
        "request", lambda request: marks.update({urlsplit(request.url).path: request.headers.get("x-redraw")})
    )
    page.goto("/play/")

    challenges.challenge(bill.player, ann.player, Terms())
    expect(page.locator("#agenda").get_by_role("button", name="Accept")).to_be_visible()
    expect(page.locator("#bell")).to_have_text("1")

    assert [marks[path] for path in ("/bell/", "/play/own/", "/play/")] == ["1", "1", None]


def test_a_link_is_sent_although_a_hidden_clock_field_is_wrong(visit, ann, bill):
    page = visit("/play/?opponent=link", ann, phone=True)
    # A page that Back has restored can start another game.
    key = page.locator("[name=key]").input_value()
    page.evaluate("dispatchEvent(new Event('pageshow'))")
    assert page.locator("[name=key]").input_value() not in ("", key)
    page.get_by_role("radio", name="Minutes each").check()
    page.locator("[name=minutes]").fill("0")
    page.get_by_role("radio", name="No clock").check()
    check_page(page, "challenge-form")
    page.get_by_role("button", name="Send the challenge").click()
    page.wait_for_url(re.compile(r"/play/\w+/$"))  # And so for the button's script.
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert Challenge.objects.get().terms.clock is None

    friend = visit("/rules/", bill, phone=True)
    friend.goto(page.get_by_label("Send this link").input_value())
    check_page(friend, "challenge-link")
    friend.get_by_role("button", name="Accept").click()
    expect_dealt(page, friend)
    friend.go_back()
    expect(friend).to_have_url(re.compile("/rules/$"))


def test_accepting_from_a_page_that_is_out_of_date_says_so(visit, ann, bill):
    page = visit(challenges.offer_game(ann.player, "link", Terms()).get_absolute_url(), bill, phone=True)
    page.route("**/accept/", lambda route: route.continue_(post_data="csrfmiddlewaretoken=" + "a" * 64))

    page.get_by_role("button", name="Accept").click()

    expect(page.get_by_text("That form was out of date")).to_be_visible()
