from playwright.sync_api import expect

from accounts.codes.services import codes_of
from accounts.models import Player
from games.models import Game
from tests.support.pages import check_page
from tests.support.tournaments import new_players


def test_a_game_is_recorded_in_three_taps_and_confirmed_with_a_code(visit, olga, ann):
    dora = Player.objects.create(name="Dora")
    new_players(9)
    phone = visit("/", ann, phone=True)
    phone.get_by_role("link", name="Record a game").click()
    phone.get_by_label("Dora").first.check()
    phone.get_by_label("Your total").fill("104")
    phone.get_by_label("Their total").fill("61")
    check_page(phone, "record")
    phone.get_by_role("button", name="Record the result").click()
    expect(phone.get_by_text("You reported Ann 104, Dora 61.")).to_be_visible()
    check_page(phone, "record-waiting")

    desk = visit("/record/?others", olga)
    desk.get_by_label("First player").first.select_option(label="Dora")
    desk.get_by_label("Second player").first.select_option(label="Ann")
    desk.get_by_label("First total").fill("61")
    desk.get_by_label("Second total").fill("104")
    desk.get_by_text("Another day").click()
    desk.get_by_label("A friendly game").check()
    desk.get_by_role("button", name="Record the result").click()
    expect(desk.get_by_text("That game has been recorded already")).to_be_visible()
    check_page(desk, "record-questioned")

    other = visit("/record/", phone=True, color_scheme="dark")
    other.get_by_role("link", name="Type your personal code").click()
    other.get_by_label("Your personal code").fill(codes_of([dora])[dora.id])
    other.get_by_role("button", name="Continue").click()
    other.get_by_role("link", name="Check the result").click()
    check_page(other, "record-confirm")
    other.get_by_role("button", name="That is right").click()

    phone.get_by_role("link", name="Record another game").click()
    phone.get_by_label("Somebody else").check()
    phone.get_by_label("Who?").select_option(label="P9")
    phone.get_by_role("button", name="Keep score as we play").click()
    expect(phone.get_by_role("region", name="Score pad")).to_be_visible()
    phone.get_by_role("button", name="Take this game back").click()
    expect(phone.get_by_text("The game is taken back.")).to_be_visible()
    assert Game.objects.get().outcome.totals == (104, 61)
