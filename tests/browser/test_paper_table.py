from playwright.sync_api import expect

from accounts.codes.services import codes_of
from games.domain.terms import Terms
from tests.support.games import new_game, state_of
from tests.support.pages import check_page
from tests.support.tournaments import new_players


def test_the_pad_outlasts_the_wifi_and_the_other_phone_confirms(visit):
    players = new_players(2)
    game_id = new_game(*players, Terms("rubicon"), paper=True)
    scorer, other = visit("/code/", phone=True), visit("/code/", phone=True, color_scheme="dark")
    for page, player in zip((scorer, other), players, strict=True):
        page.get_by_label("Your personal code").fill(codes_of([player])[player.id])
        page.get_by_role("button", name="Continue").click()
    pad = scorer.get_by_role("region", name="Score pad")

    def write(first, second):
        pad.get_by_label("P1").fill(str(first))
        pad.get_by_label("P2").fill(str(second))
        pad.get_by_role("button", name="Write it down").click()

    write(30, 10)
    write(99, 99)
    pad.get_by_role("button", name="Strike out deal 2").click()
    expect(pad.get_by_role("button", name="Strike out deal 1")).to_be_visible()

    scorer.context.set_offline(True)
    for _ in range(4):
        write(20, 15)
    expect(pad.get_by_text("not sent yet")).to_have_count(4)
    expect(pad.get_by_role("row", name="Total")).to_have_text("Total11070")
    expect(pad.get_by_text("This phone keeps your entries")).to_be_visible()
    check_page(scorer, "pad-offline")
    assert state_of(game_id).sheet.pads[0] == ((30, 10),)

    # The page is closed with entries unsent, and opened again once there is a connection.
    context, url = scorer.context, scorer.url
    scorer.close()
    context.set_offline(False)
    scorer = context.new_page()
    scorer.goto(url)
    pad = scorer.get_by_role("region", name="Score pad")
    expect(pad.get_by_role("button", name="Strike out deal 5")).to_be_visible()

    context.set_offline(True)
    write(25, 12)
    context.set_offline(False)
    expect(
        pad.get_by_text("P1 wins by 135 to 82. The loser is rubiconed. The partie is worth 317.")
    ).to_be_visible()
    check_page(scorer, "pad-finished")
    pad.get_by_role("button", name="Report these totals").click()

    expect(other.get_by_text("P1 reports: P1 135, P2 82.")).to_be_visible()
    check_page(other, "paper-confirm")
    other.get_by_role("button", name="That is right").click()
    expect(scorer.get_by_role("link", name="Record another game")).to_be_visible()
    expect(pad).to_be_hidden()
    check_page(scorer, "paper-result")
    assert state_of(game_id).sheet.pads[0] == ((30, 10), *[(20, 15)] * 4, (25, 12))

    scorer.get_by_role("link", name="Your table").click()
    expect(scorer.get_by_text("no game to report just now")).to_be_visible()
    new_game(*players, paper=True)
    expect(scorer.get_by_role("link", name="Go to your table")).to_be_visible()
    check_page(scorer, "my-table")
