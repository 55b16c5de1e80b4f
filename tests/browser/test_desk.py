"""A club night with real cards, on one laptop."""

from urllib.parse import urljoin

from django.conf import settings
from playwright.sync_api import expect

from accounts.models import Player
from games.services.paper import report_result
from tests.support.background import assert_log_is_sound
from tests.support.pages import check_page
from tests.support.tournaments import new_tournament, play_rounds, points_of, start_next, tournament_of
from tournaments.models import Tournament
from tournaments.services import organising, results

NAMES = ["Ada", "Bea", "Cyril", "Dot", "Émile", "Fay", "Gus", "Hal", "Ida", "Jo"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_in(page, *keys):
    for each in keys:
        page.keyboard.type(f"{each}\n")


def start_round(page, number):
    press(page, f"Pair round {number}")
    press(page, f"Publish round {number}")
    expect(page.get_by_role("heading", name=f"Round {number} is being played")).to_be_visible()


def type_results(page, tables):
    """The first-named wins at each."""
    page.get_by_label("Table", exact=True).focus()
    for table in tables:
        type_in(page, table, 104, 70 + table)
        expect(page.locator(f"[data-table='{table}'] .score")).to_have_text(f"104–{70 + table}")


def test_a_paper_evening_with_a_late_arrival_a_withdrawal_and_a_correction(visit, olga):
    page = visit("/admin/", olga)
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Starts", exact=True).fill("2031-01-10T19:30")
    page.get_by_label("Must end by").fill("21:30")
    expect(page.locator("#proposal")).to_contain_text("Swiss, 3 rounds")
    check_page(page, "desk-setup")
    press(page, "Create and open the desk")

    press(page, "Add players")
    page.get_by_label("Names, one to a line").fill("\n".join(NAMES))
    press(page, "Enter them")
    start_round(page, 1)
    tournament_id = Tournament.objects.get().id

    expect(page.get_by_label("Table", exact=True)).to_be_focused()
    page.get_by_label("Name of a player who has come").focus()
    type_in(page, "Kit")
    expect(page.get_by_role("button", name="Kit", exact=True)).to_be_visible()
    type_results(page, [3, 1, 2, 5, 4])
    start_round(page, 2)
    check_page(page, "desk")
    type_results(page, [1, 2, 3, 4, 5])

    press(page, "Gus")
    expect(page.get_by_role("dialog")).to_contain_text("Personal code")
    check_page(page, "desk-player")
    press(page, "Withdraw")
    expect(page.get_by_role("heading", name="Withdrawn")).to_be_visible()
    start_round(page, 3)

    before = points_of(tournament_id)
    won, lost = (
        Player.objects.get(id=each).name for each in tournament_of(tournament_id).match_at(1, 2).players
    )
    page.get_by_role("link", name="Round 1").click()
    press(page, "Correct table 2")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("spinbutton", name=won).fill("72")
    dialog.get_by_role("spinbutton", name=lost).fill("104")
    dialog.get_by_role("textbox", name="Reason").fill("The slip was read upside down")
    press(page, "Correct the result")
    expect(page.locator("[data-table='2'] .winner")).to_have_text(lost)
    assert points_of(tournament_id) == before | {won: before[won] - 1, lost: before[lost] + 1}

    page.get_by_role("link", name="Round 3").click()
    type_results(page, [1, 2, 3, 4, 5])
    expect(page.get_by_role("heading", name="Finished")).to_be_visible()

    names, t = dict(Player.objects.values_list("name", "id")), tournament_of(tournament_id)
    assert [names["Kit"] in each.sheet.players for each in t.rounds] == [False, True, True]
    assert [names["Gus"] in each.sheet.players for each in t.rounds] == [True, True, False]
    points = points_of(tournament_id)
    assert (len(points), sum(points.values())) == (11, 15 + 1)  # Fifteen matches and a bye.
    expect(page.locator("#next")).to_contain_text(next(iter(points)))
    page.goto(f"/admin/desk/{t.slug}/print/slips/")
    check_page(page, "desk-slips")
    assert_log_is_sound()


def test_typing_survives_a_redraw_and_a_refusal(visit, olga):
    tournament_id = new_tournament(6)
    match = start_next(tournament_id).matches[3]
    page = visit("/admin/desk/winter-cup/", olga)
    expect(page.get_by_label("Table", exact=True)).to_be_focused()
    page.keyboard.type("1\n12")
    report_result(match.games[0].id, match.players[0], (110, 70))
    expect(page.get_by_role("button", name="Accept 110–70")).to_be_visible()
    type_in(page, 0, 105)

    expect(page.get_by_role("alert")).to_contain_text("both cannot reach it")
    expect(page.locator("#slips")).to_contain_text("Table 1: P1 120, P4 105.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("[data-table='1'] .score")).to_have_text("120–105")

    type_in(page, 1, 120, 15)
    expect(page.get_by_role("alert")).to_contain_text("The result is 120–105. To correct it, give a reason.")
    page.keyboard.press("Tab")
    expect(page.get_by_role("textbox", name="Reason")).to_be_focused()
    type_in(page, "A stray nought")
    expect(page.locator("[data-table='1'] .score")).to_have_text("120–15")

    press(page, "Accept 110–70")
    expect(page.locator("#next")).to_contain_text("Table 2 has no result yet.")
    page.set_viewport_size({"width": 360, "height": 740})
    check_page(page, "desk")


def test_a_swap_that_makes_a_rematch_asks_for_a_reason_in_its_dialog(visit, olga):
    tournament_id = new_tournament(4, review=True)
    play_rounds(tournament_id, 1)  # P1 beats P3, and P2 beats P4.
    page, asked = visit("/admin/desk/winter-cup/", olga), []

    # The button is redrawn while its dialog is on the way.
    page.route("**/swap/", lambda route: asked.append(route), times=1)
    page.locator("#round").get_by_role("button", name="P2").click()
    organising.set_paused(tournament_id, True, by=None)
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    asked[0].continue_()

    page.get_by_label("Change places with").select_option(label="P3")
    press(page, "Swap")
    expect(page.get_by_role("alert")).to_contain_text("met in round 1")
    type_in(page, "P2 must sit by the door")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#next")).to_contain_text("met in round 1")


def test_typing_ahead_neither_overwrites_a_result_nor_loses_a_slip(visit, olga):
    tournament_id = new_tournament(10)
    start_next(tournament_id)
    results.enter_result(tournament_id, 1, 2, (104, 61), by=None)
    page, held = visit("/admin/desk/winter-cup/", olga), []
    expect(page.get_by_label("Table", exact=True)).to_be_focused()

    # A finished table's number by mistake, and straight on with the next slip.
    type_in(page, 2, 44, 110)
    expect(page.get_by_role("alert")).to_contain_text("The result is 104–61.")
    type_in(page, 4, 101, 44)
    expect(page.locator("[data-table='4'] .score")).to_have_text("101–44")
    expect(page.locator("[data-table='2'] .score")).to_have_text("104–61")
    check_page(page, "desk-keypad")
    press(page, "Drop this slip")

    # One slip is still being saved while two more are typed. Its answer is then lost.
    page.route("**/enter-result/", lambda route: held.append(route), times=1)
    type_in(page, 1, 102, 41, 3, 103, 43, 5, 105, 45)
    expect(page.locator("#slips li")).to_have_count(3)
    held[0].fetch()
    held[0].abort()
    expect(page.get_by_role("heading", name="Round 1 is complete")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("may not be saved")
    press(page, "Send it again")
    expect(page.locator("#slips li")).to_have_count(0)
    assert page.locator("#round .score").all_text_contents() == [
        "102–41",
        "104–61",
        "103–43",
        "101–44",
        "105–45",
    ]
    expect(page.get_by_label("Table", exact=True)).to_be_visible()

    # A correction in an old round's tab does not leave the desk there.
    start_round(page, 2)
    type_results(page, [1, 2, 3, 4, 5])
    page.get_by_role("link", name="Round 1").click()
    press(page, "Correct table 2")
    page.get_by_text("Was it entered at the wrong table?").click()
    page.locator("details.clear").get_by_label("Reason").fill("It was table 3's")
    check_page(page, "desk-match")
    press(page, "Clear the result")
    expect(page.locator("#next")).to_contain_text("Table 2 has no result yet.")
    type_results(page, [2])
    press(page, "Pair round 3")
    expect(page.get_by_role("heading", name="Round 3 Draft")).to_be_visible()


def test_the_keypad_says_which_game_and_asks(visit, olga):
    tournament_id = new_tournament(2, rounds=1, games=3, best_of=True)
    start_next(tournament_id)
    page = visit("/admin/desk/winter-cup/", olga)
    expect(page.get_by_label("Table", exact=True)).to_be_focused()

    type_in(page, 1, 104, 61)
    expect(page.locator("#round")).to_contain_text("Game 2 to come")
    type_in(page, 1)
    expect(page.locator("#keypad output")).to_have_text("Game 2.")
    type_in(page, 104, 71)
    expect(page.get_by_role("alert")).to_contain_text("Which game is this?")
    page.set_viewport_size({"width": 360, "height": 740})
    check_page(page, "desk-which-game")
    press(page, "Correct game 1")
    page.get_by_role("textbox", name="Reason").fill("Misread")
    press(page, "Correct it")

    expect(page.locator("#round .score")).to_have_text(["104–71"])
    assert len(tournament_of(tournament_id).unfinished) == 1


def test_a_latecomer_a_stale_button_and_an_early_finish(visit, olga):
    tournament_id = new_tournament(5)
    start_next(tournament_id)
    results.forfeit(tournament_id, 1, 1, 0, by=None)
    page = visit("/admin/desk/winter-cup/", olga)

    press(page, "Take back round 1")
    expect(page.get_by_role("dialog")).to_contain_text("Its forfeit is dropped.")
    check_page(page, "desk-confirm")
    press(page, "Go ahead")
    press(page, "Publish round 1")

    page.get_by_label("Name of a player who has come").focus()
    type_in(page, "Kit")
    press(page, "Find a place Kit")
    page.get_by_role("textbox", name="Reason").fill("Her bus was late")
    check_page(page, "desk-latecomer")
    press(page, "Seat them")
    expect(page.locator("[data-table='3']")).to_contain_text("Kit")

    press(page, "More table 3")
    results.enter_result(tournament_id, 1, 3, (104, 61), by=None)
    press(page, "Record the forfeit")
    expect(page.get_by_role("alert")).to_contain_text("this has changed")
    press(page, "Close")

    press(page, "Finish early or cancel…")
    page.get_by_role("textbox", name="Reason").first.fill("The hall closed")
    press(page, "Finish it now")
    expect(page.get_by_role("alert")).to_contain_text("tables 1, 2 are called off")
    check_page(page, "desk-end")
    press(page, "Go ahead")
    expect(page.get_by_role("heading", name="Finished early")).to_be_visible()


def test_a_hasty_hand_does_no_harm_and_a_lost_login_loses_no_slip(visit, olga, client):
    tournament_id = new_tournament(4, games=3, best_of=True)
    page, held = visit("/admin/desk/winter-cup/", olga), []
    page.clock.install()

    # The second half of a double click lands on Publish, which has taken the place of Pair.
    press(page, "Pair round 1")
    page.get_by_role("button", name="Publish round 1").dispatch_event("click", {"detail": 2})
    page.locator("#field").get_by_role("button", name="P1").click()
    expect(page.locator("#dialog-title")).to_be_focused()
    press(page, "Close")
    assert not tournament_of(tournament_id).rounds
    press(page, "Publish round 1")
    expect(page.locator("#round [data-open]")).to_have_count(2)

    # A match's second game is typed before its first is saved.
    page.route("**/enter-result/", lambda route: held.append(route), times=1)
    page.get_by_label("Table", exact=True).focus()
    type_in(page, 1, 104, 61, 1, 104, 55)
    held[0].continue_()
    expect(page.get_by_role("alert")).to_contain_text("this has changed")
    expect(page.locator("#round")).to_contain_text("Game 2 to come")
    press(page, "Send it again")
    press(page, "It is game 2")
    expect(page.locator("#round .score")).to_have_text(["104–61", "104–55"])

    # An error does not fade with the success that came before it.
    page.route("**/pause/", lambda route: route.abort(), times=1)
    press(page, "Pause")
    expect(page.locator("#answer")).to_contain_text("may not be saved")
    page.clock.fast_forward(10_000)
    expect(page.locator("#answer")).to_contain_text("may not be saved")

    # Redraws wait until the slip is typed: with nothing to save, one would rightly lead to sign-in.
    redraws = []
    page.route("**/winter-cup/", lambda route: redraws.append(route))
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    page.get_by_label("Table", exact=True).focus()
    type_in(page, 2, 104, 62)
    expect(page.locator("#slips")).to_contain_text("You have been signed out")
    for route in redraws:
        route.continue_()
    page.unroute("**/winter-cup/")
    page.clock.fast_forward(60_000)
    expect(page.locator("#signed-out")).to_be_visible()
    # Signing in changes both cookies.
    client.force_login(olga)
    cookies = {
        settings.SESSION_COOKIE_NAME: client.cookies[settings.SESSION_COOKIE_NAME].value,
        settings.CSRF_COOKIE_NAME: "n" * 32,
    }
    page.context.add_cookies(
        [{"name": k, "value": v, "url": urljoin(page.url, "/")} for k, v in cookies.items()]
    )
    organising.set_paused(tournament_id, True, by=None)
    page.clock.fast_forward(60_000)
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    press(page, "Send it again")
    expect(page.locator("[data-table='2'] .score")).to_have_text("104–62")


def test_names_typed_ahead_stay_apart_and_a_refused_one_waits(visit, olga):
    new_tournament(2)
    page, held = visit("/admin/desk/winter-cup/", olga), []
    page.route("**/admit/", lambda route: held.append(route), times=1)

    page.get_by_label("Name of a player who has come").focus()
    type_in(page, "Kit", "Lou", "Max Roe")
    held[0].abort()

    expect(page.locator("#field")).to_contain_text("Max Roe")
    expect(page.get_by_label("Name of a player who has come")).to_be_focused()
    expect(page.get_by_label("A name that is not saved")).to_have_value("Kit")
    check_page(page, "desk-arrival")
    press(page, "Try again")
    expect(page.locator("#arrivals form")).to_have_count(0)
    assert set(Player.objects.filter(entries__status="in").values_list("name", flat=True)) == {
        "P1",
        "P2",
        "Kit",
        "Lou",
        "Max Roe",
    }
