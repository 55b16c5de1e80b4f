"""Online tournaments from set-up to standings, with nobody at the desk."""

import re
from collections import Counter
from contextlib import suppress

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from accounts.players.services import computer_players
from games.models import Game
from tests.support.background import assert_log_is_sound, wait_until
from tests.support.games import play_on, sit_down
from tests.support.pages import check_page
from tests.support.table import play_to_end
from tests.support.tournaments import games_of, new_duplicate, new_players, tournament_of
from tournaments.models import OpenMatch, Tournament


def go_to_table(page, user, round_number):
    """A tournament's page leads there by itself if it is open when the round begins, and otherwise by a link."""
    match = wait_until(lambda: OpenMatch.objects.of(user.player_id).filter(round=round_number).first())

    def is_there():
        if page.url.endswith(f"/games/{match.game_id}/"):
            return True
        with suppress(PlaywrightError):
            page.get_by_role("link", name=re.compile("Go to your table|Back to")).click(timeout=2000)
        return False

    wait_until(is_there)
    page.wait_for_load_state()


def test_two_people_and_two_computers_play_a_swiss_that_celery_runs(visit, olga, ann, bill):
    desk = visit("/admin/", olga)
    desk.get_by_role("link", name="New tournament").click()
    desk.get_by_label("Online", exact=True).check()
    desk.get_by_text("More choices").click()
    for part in ("Rules and clock", "House rules", "When rounds start and end", "Limit and check-in"):
        desk.get_by_text(part, exact=True).click()
    answers = {"Rounds": 3, "Computer players": 2, "Deals": 1, "Minutes between rounds": 0, "Most players": 4}
    for label, answer in answers.items():
        desk.get_by_label(label, exact=True).fill(str(answer))
    desk.get_by_role("button", name="Create and open the desk").click()
    desk.wait_for_url("**/admin/desk/**")
    desk.close()

    path = Tournament.objects.get().get_absolute_url()
    pages = {ann: visit(path, ann), bill: visit(path, bill, phone=True)}
    for page in pages.values():
        page.get_by_role("button", name="Enter", exact=True).click()
    for number in (1, 2, 3):
        for user, page in pages.items():
            go_to_table(page, user, number)
        play_to_end(*pages.values())

    page = pages[ann]
    page.get_by_role("link", name="Back to").click()
    expect(page.locator(".tournament header")).to_contain_text("Finished")
    points = Counter()
    for game in Game.objects.with_players():
        assert game.ending == "played"
        lead = game.first_total - game.second_total
        points.update({game.first.name: (lead > 0) + (lead >= 0), game.second.name: (lead < 0) + (lead <= 0)})
    shown = [
        (row.locator(".player").inner_text(), row.locator(".points").inner_text())
        for row in page.locator(".standings tbody tr").all()
    ]
    assert dict(shown) == {
        name: ["0", "½", "1", "1½", "2", "2½", "3"][halves] for name, halves in points.items()
    }
    assert [points[name] for name, _ in shown] == sorted(points.values(), reverse=True)

    theirs = Game.objects.of(ann.player_id).of(bill.player_id).get()
    page.goto(theirs.get_absolute_url())
    page.get_by_role("link", name="Replay", exact=True).click()
    page.get_by_role("link", name="End", exact=True).click()
    expect(page.locator("#event-text")).to_have_text("The seed is revealed.")
    totals = [int(text.split()[-1]) for text in page.locator("#replay .total").all_text_contents()]
    assert sorted(totals) == sorted(theirs.outcome.totals)
    assert_log_is_sound()


def test_a_duplicate_table_waits_for_the_others_and_then_shows_its_board(visit, ann):
    cup = new_duplicate([ann, *new_players(2), *computer_players("club", 3)], boards=1, rounds=1)
    page = visit("/", ann, phone=True)
    go_to_table(page, ann, 1)
    play_to_end(page, until=page.get_by_text("Your table has finished").is_visible)
    check_page(page, "duplicate-held")

    t = tournament_of(cup)
    for game_id in games_of(cup):
        if ann.player_id not in t.match_of_game(game_id).players:
            sit_down(game_id)
            play_against_computer(game_id)
    page.get_by_role("link", name="Replay", exact=True).wait_for()
    expect(page.locator(".finding.fair")).to_contain_text("follow from the sealed seed.")

    for phone in (True, False):
        page = visit("/tournaments/winter-cup/rounds/", ann, phone=phone)
        page.get_by_role("navigation", name="Boards").get_by_role("link", name="1").click()
        expect(page.locator("tbody tr")).to_have_count(3)
        check_page(page, "duplicate-board")


def play_against_computer(game_id):
    wait_until(lambda: play_on(game_id, until=lambda game: game.bot_to_move).verdict)
