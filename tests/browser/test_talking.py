"""The guided deal, and the chat's controls. `test_coming_back.py` has chat in a whole game."""

from playwright.sync_api import expect

from games.services import chat, disputes, guide
from tests.support.background import at_most
from tests.support.games import new_game, play_on
from tests.support.pages import check_page
from tests.support.table import PHONES, assert_fits


def test_a_newcomer_is_guided_through_a_deal_on_a_small_phone(visit, ann):
    game_id = new_game(ann, guide.find_computer("club"), guide.TERMS, seed="3", first_dealer=1)
    page = visit("/rules/", ann, phone=True, viewport=PHONES[1])
    check_page(page, "guide-offer")
    page.get_by_role("button", name="Play a guided deal").first.tap()
    page.wait_for_url(f"**/games/{game_id}/")
    card, titles = page.locator(".guide:not(.past)"), []

    page.get_by_role("button", name="Close the guide").tap()
    expect(card).to_have_count(0)
    page.get_by_role("button", name="Show the guide again").tap()

    for _ in at_most(100):
        titles.append(title := card.locator("b").inner_text())
        assert_fits(page, title)
        if title in ("Choose your discards", "Ruff", "Trick 2 of 12", "That is a whole deal"):
            check_page(page, f"guide-{len(titles)}")
        if card.get_by_role("button", name="Next").count():
            card.get_by_role("button", name="Next").tap()
        elif title != "That is a whole deal":
            if title != "A pique":
                card.get_by_role("button", name="Pick").tap()
            page.locator("#confirm").tap()
            expect(card.locator("b")).not_to_have_text(title)
        if title == "That is a whole deal":
            break
    assert {"The exchange", "Ruff", "Sequences", "Sets", "A pique", "Trick 12 of 12"} <= set(titles)


def test_a_player_erases_mutes_and_learns_that_a_director_has_read(visit, ann, bill, olga):
    game_id = new_game(ann, bill)
    play_on(game_id, 3)
    chat.send(game_id, bill.player_id, "Are you asleep?")
    page = visit(f"/games/{game_id}/", ann)
    lines = page.locator("#chat li")
    page.get_by_label("Your message").fill("A slip")
    page.reload()
    expect(page.get_by_label("Your message")).to_have_value("A slip")
    page.get_by_label("Your message").press("Enter")
    expect(page.get_by_label("Your message")).to_be_empty()
    page.reload()
    expect(lines).to_contain_text(["Are you asleep?", "A slip"])
    expect(page.get_by_label("Your message")).to_be_empty()
    check_page(page, "chat-desktop")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Erase").click()
    page.get_by_role("button", name="Mute or block").click()
    page.get_by_role("button", name="Mute", exact=True).click()
    expect(lines).to_contain_text(["This message was erased."])
    expect(lines).to_have_count(1)

    disputes.raise_dispute(game_id, ann.player_id, "He is rude.")
    director = visit(f"/games/{game_id}/disputes/", olga, phone=True)
    director.get_by_role("button", name="Read the chat").tap()
    expect(director.locator("#chat-record")).to_contain_text("Are you asleep?")
    check_page(director, "chat-director")
    expect(lines.last).to_contain_text("Olga, a director, read this chat")

    page.goto("/account/")
    check_page(page, "chat-settings")
    page.get_by_role("button", name="Unmute").click()
    expect(page.locator("#silenced")).to_contain_text("Nobody.")


def test_a_line_whose_answer_was_lost_is_said_once_after_a_reload(visit, ann, bill):
    page = visit(f"/games/{new_game(ann, bill)}/", ann)
    box = page.get_by_label("Your message")
    page.route("**/api/v1/games/*/chat/", lambda route: (route.fetch(), route.abort()), times=1)
    box.fill("Tea?")
    box.press("Enter")
    expect(page.locator("#chat-problem")).to_be_visible()

    page.reload()
    expect(box).to_have_value("Tea?")
    box.press("Enter")
    expect(box).to_be_empty()

    page.reload()
    expect(page.locator("#chat li")).to_contain_text(["Tea?"])
    expect(page.locator("#chat li")).to_have_count(1)
