"""The table, as people play at it. Games are one deal long, by a house rule."""

import itertools
import re
import threading

import pytest
from django.conf import settings
from django.test import override_settings
from playwright.sync_api import expect

from games import engine, labels
from games.domain import decisions, shuffle
from games.domain.terms import Terms, TimeControl
from games.engine.cards import RANKS
from games.models import Game
from games.services import challenges, disputes, play
from piquet_site.server import laptop
from piquet_site.server.workers import running_workers
from tests.support.background import assert_log_is_sound, wait_until
from tests.support.disputes import rule
from tests.support.games import new_game, play_on, state_of
from tests.support.pages import check_page
from tests.support.table import PHONES, assert_fits, play_to_end

CARDS = "#move .slot input:enabled"
CORNER = {"x": 10, "y": 30}
_NOTE_EFFECTS = """() => {
  window.effects = [];
  const note = (owner, method, name) => {
    const real = owner[method];
    owner[method] = function (...given) {
      effects.push(name ?? this.dataset.card);
      return real.apply(this, given);
    };
  };
  note(Element.prototype, "animate");
  note(AudioNode.prototype, "connect", "sound");
  note(navigator, "vibrate", "vibration");
}"""


class WebServer:
    """The web server of the `site` fixture, which can be stopped and started again on its port."""

    port = 0

    def start(self):
        listener = laptop.listen("127.0.0.1", self.port)
        self.port, self.server = listener.getsockname()[1], laptop.web_server()
        self.thread = threading.Thread(target=self.server.run, args=([listener],))
        self.thread.start()
        wait_until(lambda: self.server.started)

    def stop(self):
        self.server.should_exit = True
        self.thread.join()


@pytest.fixture
def web():
    return WebServer()


@pytest.fixture
def site(transactional_db, monkeypatch, web):
    monkeypatch.setenv("CELERY_SKIP_CHECKS", "1")
    with override_settings(PIQUET_URL=""), running_workers():
        web.start()
        yield settings.PIQUET_URL
        web.stop()


def legal(game):
    return engine.legal(game.cards, 0)


def expect_move(page, game_id):
    expect(page.locator("#table")).to_have_attribute("data-number", str(state_of(game_id).number))


def change_setting(page, label, is_on):
    page.get_by_role("button", name="Settings").click()
    page.get_by_label(label).set_checked(is_on)
    page.get_by_role("button", name="Done").click()


def play_a_card(phone):
    """Play the first card that can be played, and see it leave the hand at once."""
    card = phone.locator(CARDS).first
    code = card.input_value()
    if not card.is_checked():
        card.tap(position=CORNER)
    card.tap(position=CORNER)
    expect(phone.locator(f".trick [data-key='{code}']")).to_be_visible()
    expect(phone.locator(f".hand [value='{code}']")).to_have_count(0)
    return code


def list_played(game):
    deal = game.cards.deal
    return [deal.lead, *(card for trick in deal.tricks for card in (trick.lead, trick.reply))]


def restart_during_a_move(phone, web, monkeypatch, *, is_made):
    """Stop the server while it holds the phone's move, which it has or has not committed, and start it again."""
    make_move, arrived = play.make_move, threading.Event()

    def hang(*args, **options):
        game = make_move(*args, **options) if is_made else None
        arrived.set()
        wait_until(lambda: not web.server.server_state.connections)
        return game or state_of(args[0])

    with monkeypatch.context() as patch:
        patch.setattr(play, "make_move", hang)
        card = play_a_card(phone)
        assert arrived.wait(20)
        web.stop()
    expect(phone.locator("[data-sending]")).to_be_visible()
    web.start()
    expect(phone.locator("[data-sending]")).to_have_count(0)
    return card


@pytest.mark.parametrize(("rule_set", "is_made"), list(zip(engine.RULE_SETS, itertools.cycle([True, False]))))
def test_a_game_goes_through_a_cut_connection_and_a_restart_in_mid_move(
    visit, web, monkeypatch, ann, bill, rule_set, is_made
):
    game_id = new_game(ann, bill, Terms(rule_set, {"deals": 1}, TimeControl(600, 5)), ready=False)
    phone = visit(f"/games/{game_id}/", ann, phone=True, viewport=PHONES[is_made])
    desktop = visit(f"/games/{game_id}/", bill)

    def play_to_her_card():
        play_to_end(phone, desktop, until=lambda: legal(state_of(game_id)).play)
        expect_move(phone, game_id)

    play_to_her_card()
    phone.context.set_offline(True)
    cards = [play_a_card(phone)]
    expect(phone.locator(".prompt")).to_contain_text("Your move is waiting")
    expect(desktop.locator(".seat.far")).to_contain_text("Not connected")
    assert_fits(phone, "waiting")
    assert cards[0] not in list_played(state_of(game_id))
    phone.context.set_offline(False)
    expect(phone.locator("[data-sending]")).to_have_count(0)
    expect(desktop.locator(".seat.far").get_by_role("img", name="Connected")).to_be_visible()

    play_to_her_card()
    cards.append(restart_during_a_move(phone, web, monkeypatch, is_made=is_made))
    assert set(cards) <= set(list_played(state_of(game_id)))
    expect(phone.get_by_role("alert")).to_have_count(0)
    play_to_end(phone, desktop)

    game = state_of(game_id)
    for page in (phone, desktop):
        expect(page.locator(".verdict")).to_contain_text(
            labels.describe_outcome(game.outcome, ("Ann", "Bill"))
        )
        expect(page.locator(".finding.fair")).to_contain_text("your own randomness")
    assert_fits(phone, "over")
    assert game.outcome.ending == "played"
    assert not {shuffle.fill_in(game.seed_hash, seat) for seat in engine.SEATS} & set(game.entropy)
    assert_log_is_sound()


def test_a_waiting_move_outlasts_its_session_and_a_refused_card_comes_back(visit, ann, bill, olga):
    game = play_on(new_game(ann, bill, seed="3"), until=lambda game: legal(game).play)
    page = visit(f"/games/{game.id}/", ann, phone=True, viewport=PHONES[1])

    def play_unheard():
        expect_move(page, game.id)
        page.context.set_offline(True)
        return play_a_card(page)

    card, cookies = play_unheard(), page.context.cookies()
    page.context.clear_cookies()
    page.context.set_offline(False)
    expect(page.locator("#signed-out")).to_be_visible()
    page.context.add_cookies(cookies)
    page.reload()
    wait_until(lambda: state_of(game.id).cards.deal.lead == card)

    play_on(game.id, until=lambda game: legal(game).play)
    card = play_unheard()
    disputes.raise_dispute(game.id, bill.player_id, "Stop.", pause=True)
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("Your move was not made. Play has stopped")
    expect(page.locator(f".hand [value='{card}']")).to_be_attached()
    expect(page.locator(".notice")).to_contain_text("Play and the clocks have stopped")
    expect(page.get_by_role("link", name="Call a director")).to_be_visible()
    assert_fits(page, "paused")
    check_page(page, "table-paused")

    rule(game.id, olga, decisions.AdjustScore(0, 5), 1)
    expect(page.locator(".notice")).to_contain_text("Ruling: Ann gains 5.")
    assert_fits(page, "ruled")
    page.get_by_role("button", name="Dismiss").tap()
    expect(page.locator(".notice")).to_have_count(0)


def test_the_browser_finds_cards_or_randomness_that_the_seed_does_not_give(visit, ann, bill, olga):
    game_id = new_game(ann, bill, ready=False)
    page = visit(f"/games/{game_id}/", ann)
    play.say_ready(game_id, bill.player_id)
    expect(page.locator(".hand .card")).to_have_count(12)
    play.resign(game_id, bill.player_id)
    rule(game_id, olga, decisions.Reopen(0))
    play.say_ready(game_id, bill.player_id)
    wait_until(lambda: state_of(game_id).status == "playing")
    expect_move(page, game_id)
    expect(page.locator(".turn")).to_be_visible()
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("button", name="Yes, resign").click()
    expect(page.locator(".finding.fair")).to_be_visible()
    game = state_of(game_id)
    key = f"table-seals-{game_id}-0"
    kept = page.evaluate("(key) => localStorage[key]", key)
    mine, his = (hand[0] for hand in game.cards.deal.dealt)

    # To the check, a browser that remembers otherwise is the same as a server that dealt otherwise.
    for was, now, finding in [
        (f'"{mine}"', f'"{his}"', "do not follow"),
        (game.seed_hash, "0" * 64, "do not follow"),
        (game.entropy[0], "0" * 32, "did not use the randomness"),
    ]:
        page.evaluate("([key, text]) => (localStorage[key] = text)", [key, kept.replace(was, now)])
        page.reload()
        expect(page.locator(".finding.unfair")).to_contain_text(finding)


def test_a_game_against_the_computer_is_played_by_keyboard_alone_and_spoken(visit, ann):
    page = visit("/play/", ann)
    page.get_by_text("House rules").press("Enter")
    page.get_by_label("Rubicon").press("Space")
    page.locator("[name=house_deals]").press("1")
    page.get_by_role("button", name="Play the computer").press("Enter")
    expect(page.locator(".stage")).to_contain_text("Deal 1 of 1")

    play_to_end(page, keyboard=True)

    game = state_of(Game.objects.get().id)
    last = engine.view(game.cards, 0).deals[-1].tricks[-1]
    spoken = page.get_by_role("log")
    expect(spoken).to_contain_text(f"played: {labels.name_card(last.reply)}.")
    expect(spoken).to_contain_text(labels.describe_outcome(game.outcome, ("Ann", "Club computer 1")))
    expect(page.locator("#verdict")).to_be_focused()


def test_one_tap_picks_a_card_or_plays_it_and_other_pages_follow(visit, ann, bill):
    game = play_on(new_game(ann, bill, seed="3"), until=lambda game: legal(game).play)
    page = visit(f"/games/{game.id}/", ann, phone=True, reduced_motion="no-preference")
    tab = page.context.new_page()
    tab.goto(page.url)
    spectator = visit(page.url)
    expect(tab).to_have_title(re.compile("Your turn"))
    page.evaluate(_NOTE_EFFECTS)

    for card in (0, 1):
        page.locator(CARDS).nth(card).tap(position=CORNER)
    expect(page.locator(CARDS).nth(1)).to_be_checked()
    chosen = page.locator(CARDS).nth(1).input_value()
    page.locator(CARDS).nth(1).tap(position=CORNER)

    expect(tab).not_to_have_title(re.compile("Your turn"))
    assert state_of(game.id).cards.deal.lead == chosen
    assert {f"1 {chosen}", "sound"} <= set(page.evaluate("effects.splice(0)"))
    expect(spectator.locator(f".trick [data-key='{chosen}']")).to_be_visible()
    expect(spectator.locator(".hand, .turn")).to_have_count(0)

    change_setting(page, "Play a card with one tap", True)
    change_setting(page, "Sounds", False)
    game = play_on(game.id, until=lambda game: legal(game).play)
    expect_move(page, game.id)
    effects = page.evaluate("effects")
    assert (effects.count("vibration"), effects.count("sound")) == (1, 0)
    page.locator(CARDS).last.tap(position=CORNER)
    wait_until(lambda: state_of(game.id).number == game.number + 1)


def test_a_double_tap_that_wins_a_trick_does_not_lead_to_the_next(visit, ann, bill):
    def find_winners(game):
        lead, rank = game.cards.deal and game.cards.deal.lead, RANKS.index
        return [c for c in legal(game).play if lead and c[1] == lead[1] and rank(c[0]) > rank(lead[0])]

    game = play_on(new_game(ann, bill, first_dealer=0), until=find_winners)
    page = visit(f"/games/{game.id}/", ann, phone=True, viewport=PHONES[1])
    change_setting(page, "Play a card with one tap", True)
    # However slow the machine, the taps are an instant apart.
    page.evaluate("Object.defineProperty(PointerEvent.prototype, 'timeStamp', {get: () => 0})")
    box = page.locator(f".hand [value='{find_winners(game)[0]}']").bounding_box()

    page.touchscreen.tap(box["x"] + 15, box["y"] + 30)
    expect(page.locator(".prompt")).to_contain_text("Your lead")
    page.touchscreen.tap(box["x"] + 15, box["y"] + 30)

    expect(page.locator("#move :checked")).to_have_count(1)
    assert state_of(game.id).number == game.number + 1


def change_during_a_redraw(page, first, second):
    """Hold the redraw that follows the first change until the page has heard of the second."""
    held, notices = [], page.locator("#bell .count")
    # The stream's opening sets off a redraw too, which must not be the one that is held.
    page.wait_for_function("() => performance.getEntries().some(({name}) => name.endsWith('/play/own/'))")
    page.evaluate("window.heard = 0; document.addEventListener('changed', () => heard++, true)")
    page.route("**/play/own/", lambda route: held.append(route), times=1)
    first()
    expect(notices).to_have_text("1")
    # Playwright calls routes only while it is being called.
    wait_until(lambda: page.evaluate("true") and held)
    older, heard = held[0].fetch(), page.evaluate("heard")
    second()
    expect(notices).to_have_text("2")
    page.wait_for_function("(before) => heard > before", arg=heard)
    held[0].fulfill(response=older)


def test_a_challenge_made_during_a_redraw_is_not_missed(visit, ann, bill, cara):
    page = visit("/play/", ann)

    change_during_a_redraw(
        page,
        lambda: challenges.challenge(bill.player, ann.player, Terms()),
        lambda: challenges.challenge(cara.player, ann.player, Terms()),
    )

    expect(page.get_by_text("Cara challenges you")).to_be_visible()


def test_picked_discards_outlast_a_reload_and_the_opponents_move_and_settings_hold(visit, ann, bill):
    game_id = new_game(ann, bill, first_dealer=0)
    page = visit(f"/games/{game_id}/", ann, reduced_motion="no-preference")
    expect(page.locator(".advice")).to_be_visible()
    change_setting(page, "Show hints", False)
    page.locator(CARDS).first.click(position=CORNER)
    page.reload()
    expect(page.locator("#holds")).to_contain_text("You keep")

    play_on(game_id, 1)

    expect(page.get_by_role("button", name="Discard 1")).to_be_enabled()
    expect(page.locator(".advice")).to_be_hidden()

    change_setting(page, "Move for me when I have no choice", True)
    game = play_on(game_id, until=lambda game: legal(game).is_forced)
    wait_until(lambda: state_of(game_id).number > game.number)


def test_every_phase_is_accessible_and_its_choices_work(visit, ann, bill):
    """The seeds were found by search: each deals what its phase needs."""
    page = visit("/play/", ann, phone=True, viewport=PHONES[1])
    schemes = itertools.cycle(["light", "dark"])

    def look(name, game_id=None, until=None):
        if until:
            play_on(game_id, until=until)
        if game_id:
            page.goto(f"/games/{game_id}/")
        page.emulate_media(color_scheme=next(schemes))
        assert_fits(page, name)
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
    expect(page.locator(".piles")).to_contain_text("Talon")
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
    page.get_by_role("button", name="Settings").tap()
    look("settings")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Rematch").tap()
    expect(page.get_by_text("You have challenged Bill")).to_be_visible()
    look("challenge")
    rematch = challenges.rematch(game_id, bill.player)
    expect(page).to_have_url(re.compile(rematch.game_id))
    for name, path in {"home": "/", "games": "/games/"}.items():
        page.goto(path)
        look(name)
