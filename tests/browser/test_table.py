"""The table, as people play at it. Games are one deal long, by a house rule."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from games import engine, labels
from games.domain import shuffle
from games.domain.terms import Terms, TimeControl
from games.models import Game
from games.services import challenges
from tests.support.background import assert_log_is_sound
from tests.support.games import new_game, play_on, state_of
from tests.support.pages import check_page
from tests.support.table import play_to_end

CARDS = "#move .slot input:enabled"


def legal(game):
    return engine.legal(game.cards, 0)


def leave_forced_moves(page):
    page.evaluate("localStorage.setItem('table-forced', 'off')")


def expect_move(page, game_id):
    expect(page.locator("#table")).to_have_attribute("data-number", str(state_of(game_id).number))


@pytest.mark.parametrize("rule_set", engine.RULE_SETS)
def test_a_phone_and_a_desktop_play_a_game_through_a_lost_connection(visit, ann, bill, rule_set):
    game_id = new_game(ann, bill, Terms(rule_set, {"deals": 1}, TimeControl(600, 5)), ready=False)
    phone = visit(f"/games/{game_id}/", ann, phone=True)
    desktop = visit(f"/games/{game_id}/", bill)
    for page in (phone, desktop):
        leave_forced_moves(
            page
        )  # Or one could be made between a look at the game and the loss of the connection.
    play_to_end(phone, desktop, until=lambda: (game := state_of(game_id)).number > 8 and game.turn == 1)

    expect_move(desktop, game_id)
    phone.context.set_offline(True)
    play_to_end(desktop, until=lambda: state_of(game_id).turn == 0)
    expect(phone.locator("#offline")).to_be_visible()
    phone.context.set_offline(False)
    play_to_end(phone, desktop)

    game = state_of(game_id)
    for page in (phone, desktop):
        expect(page.locator(".verdict")).to_contain_text(
            labels.describe_outcome(game.outcome, ("Ann", "Bill"))
        )
    assert game.outcome.ending == "played"
    assert not {shuffle.fill_in(game.seed_hash, seat) for seat in engine.SEATS} & set(game.entropy)
    assert_log_is_sound()


def test_a_game_against_the_computer_is_played_by_keyboard_alone_and_spoken(visit, ann):
    page = visit("/play/", ann)
    page.get_by_text("House rules").press("Enter")
    page.get_by_label("Rubicon").press("Space")
    page.locator("[name=house_deals]").press("1")
    page.get_by_role("button", name="Play the computer").press("Enter")
    expect(page.locator(".board")).to_contain_text("Deal 1 of 1")

    play_to_end(page, keyboard=True)

    game = state_of(Game.objects.get().id)
    last = engine.view(game.cards, 0).deals[-1].tricks[-1]
    spoken = page.get_by_role("log")
    expect(spoken).to_contain_text(f"played the {labels.name_card(last.reply)}.")
    expect(spoken).to_contain_text(labels.describe_outcome(game.outcome, ("Ann", "Club computer 1")))
    expect(page.locator("#verdict")).to_be_focused()


def test_one_tap_only_picks_a_card_and_a_second_tab_follows(visit, ann, bill):
    game = play_on(new_game(ann, bill, seed="3"), until=lambda game: legal(game).play)
    page = visit(f"/games/{game.id}/", ann, phone=True, reduced_motion="no-preference")
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab).to_have_title(re.compile("Your turn"))

    for card in (0, 1):
        page.locator(CARDS).nth(card).tap(position={"x": 10, "y": 30})
    expect(page.locator(CARDS).nth(1)).to_be_checked()
    chosen = page.locator(CARDS).nth(1).input_value()
    page.locator(CARDS).nth(1).tap(position={"x": 10, "y": 30})

    expect(tab).not_to_have_title(re.compile("Your turn"))
    assert state_of(game.id).cards.deal.lead == chosen


def change_during_a_redraw(page, first, second):
    """Hold the redraw that follows the first change until the page has heard of the second."""
    held = []
    page.evaluate("window.heard = 0; document.addEventListener('changed', () => heard++, true)")
    page.route(page.url, lambda route: held.append(route), times=1)
    first()
    page.wait_for_timeout(300)  # For the news of it to arrive, however the redraw was set off.
    while not held:
        page.wait_for_timeout(20)
    older, heard = held[0].fetch(), page.evaluate("heard")
    second()
    page.wait_for_function("(before) => heard > before", arg=heard)
    held[0].fulfill(response=older)


def test_a_move_made_during_a_redraw_is_not_missed(visit, ann, bill):
    game_id = new_game(ann, bill)
    page = visit(f"/games/{game_id}/")

    change_during_a_redraw(page, lambda: play_on(game_id, 1), lambda: play_on(game_id, 1))

    expect_move(page, game_id)


def test_a_challenge_made_during_a_redraw_is_not_missed(visit, ann, bill, cara):
    page = visit("/play/", ann)

    change_during_a_redraw(
        page,
        lambda: challenges.challenge(bill.player, ann.player, Terms()),
        lambda: challenges.challenge(cara.player, ann.player, Terms()),
    )

    expect(page.get_by_text("Cara challenges you")).to_be_visible()


def test_a_step_with_no_choice_plays_itself(visit, ann, bill):
    game = play_on(new_game(ann, bill, seed="3"), until=lambda game: legal(game).is_forced)

    page = visit(f"/games/{game.id}/", ann)

    expect(page.locator("#table")).not_to_have_attribute("data-number", str(game.number))


def test_picked_discards_outlast_the_opponents_move_and_hints_stay_off(visit, ann, bill):
    game_id = new_game(ann, bill, first_dealer=0)
    page = visit(f"/games/{game_id}/", ann, reduced_motion="no-preference")
    page.get_by_label("Show hints").uncheck()
    page.reload()
    page.locator(CARDS).first.click(position={"x": 10, "y": 30})
    expect(page.locator("#holds")).to_contain_text("You keep")

    play_on(game_id, 1)

    expect(page.get_by_role("button", name="Discard 1")).to_be_enabled()
    expect(page.locator(".advice")).to_be_hidden()


def test_every_phase_is_accessible_and_its_choices_work(visit, ann, bill):
    """The seeds were found by search: each deals what its phase needs."""
    page = visit("/play/", ann, phone=True)
    leave_forced_moves(page)
    schemes = itertools.cycle(["light", "dark"])

    def look(name, game_id=None, until=None):
        if until:
            play_on(game_id, until=until)
        if game_id:
            page.goto(f"/games/{game_id}/")
        page.emulate_media(color_scheme=next(schemes))
        check_page(page, f"table-{name}")

    look("play")
    look("sitting", new_game(ann, bill, Terms(clock=TimeControl(600)), ready=False))
    look("blank", new_game(ann, bill, seed="1479"))
    page.get_by_role("button", name="Declare a blank").tap()
    expect(page.locator(".middle")).to_contain_text("declared by Ann, who will discard 8")

    game_id = new_game(ann, bill, Terms("rubicon"), seed="16")
    look("call", game_id, lambda game: legal(game).call == "sequences")
    page.get_by_role("button", name="Sink all").tap()
    expect(page.locator(".remark.near")).to_have_text(["Ann: Good.", "Ann: Good."])
    play_on(game_id, until=lambda game: legal(game).turn_up_stock)
    page.get_by_role("button", name="Turn up the talon").tap()
    expect(page.locator(".middle .pile")).to_be_visible()
    page.get_by_role("button", name="Ask to see: point").tap()
    expect(page.locator(".remark .proof")).to_be_visible()
    look("tricks")

    game_id = new_game(ann, bill, Terms(house={"deals": 2}), seed="4")
    look("pique", game_id, lambda game: legal(game).pique)
    expect(page.get_by_role("button", name="Yes, give up")).to_be_hidden()
    page.get_by_role("button", name="Declare pique").tap()
    expect(page.locator(".feat")).to_have_text("Pique! Ann +30")
    look("summary", game_id, lambda game: game.cards.earlier)
    look("over", game_id, lambda game: False)

    page.get_by_role("button", name="Rematch").tap()
    expect(page.get_by_text("You have challenged Bill")).to_be_visible()
    look("challenge")
    rematch = challenges.rematch(game_id, bill.player)
    expect(page).to_have_url(re.compile(rematch.game_id))
    for name, path in {"home": "/", "games": "/games/"}.items():
        page.goto(path)
        look(name)
