"""Two sections at once, from holding them together to their prize lists."""

from playwright.sync_api import expect

from accounts.models import Player
from tests.browser.test_desk import press, start_round, type_in
from tests.browser.test_desk_formats import check_both_widths
from tests.support.background import assert_log_is_sound
from tests.support.pages import check_page
from tests.support.tournaments import new_tournament, tournament_of

NAMES = [
    "Ada Alder",
    "Ben Birch",
    "Cleo Cedar",
    "Dev Damson",
    "Elif Elm",
    "Femi Fir",
    "Gus Gean",
    "Hana Hazel",
]


def test_two_sections_at_once_to_their_prize_lists(visit, olga):
    field = Player.objects.bulk_create(
        Player(name=name, starting_rating=1800 - 50 * n, tags=["junior"] * (n in (0, 3)))
        for n, name in enumerate(NAMES)
    )
    ids = [new_tournament(field[:4], "Major", rounds=2), new_tournament(field[4:], "Minor", rounds=2)]
    overview = visit("/admin/tournaments/tournament/", olga)
    overview.get_by_role("link", name="Hold events together").click()
    overview.get_by_label("Name of the festival").fill("Spring Open")
    for name in ("Major", "Minor"):
        overview.get_by_role("checkbox", name=name).check()
    check_both_widths(overview, "festival-set-up")
    press(overview, "Hold them together")
    expect(overview.locator("#overview")).to_contain_text("Tables from 11")

    desks = [visit(f"/admin/desk/{slug}/", olga) for slug in ("major", "minor")]
    for desk, (name, field_name, value) in zip(
        desks, [("Best junior", "Tag", "junior"), ("Grading prize", "Rated under", "1500")], strict=True
    ):
        desk.get_by_role("link", name="Prizes").click()
        desk.get_by_label("Prize", exact=True).nth(0).fill("First prize, £20")
        desk.get_by_label("Prize", exact=True).nth(1).fill(name)
        desk.get_by_label(field_name).nth(1).fill(value)
        desk.keyboard.press("Enter")
        expect(desk.locator(".prizes")).to_contain_text(name)
        if desk is desks[0]:
            check_both_widths(desk, "prizes-set-up")
        desk.get_by_role("link", name="Back to the desk").click()

    desks[1].get_by_label("Name of a player who has come").focus()
    type_in(desks[1], "Ada Alder")
    expect(desks[1].get_by_role("alert")).to_contain_text("Ada Alder is also in Major")
    check_page(desks[1], "section-desk")
    press(desks[1], "Drop")

    screen = visit("/festivals/spring-open/screen/")
    for number in (1, 2):
        for desk in desks:
            start_round(desk, number)
        expect(overview.locator("#overview")).to_contain_text("4 results are missing.")
        expect(screen.locator(".pairings b")).to_have_text(["1", "2", "11", "12"])
        if number == 2:
            check_both_widths(overview, "festival-desk")
            check_page(screen, "festival-screen")
        for desk, t in zip(desks, map(tournament_of, ids), strict=True):
            desk.get_by_label("Table", exact=True).focus()
            for match in t.unfinished:
                first, second = (t.entries[player].rating for player in match.players)
                type_in(desk, match.table, *((105, 60) if first > second else (60, 105)))
        expect(overview.locator("#overview")).to_contain_text("No result is missing.")

    takers = ["Ada Alder", "Dev Damson", "Elif Elm", "Hana Hazel"]
    expect(screen.locator(".prize-list li > :last-child")).to_have_text(takers)
    check_page(screen, "festival-screen-prizes")
    for path, name in [
        ("/festivals/spring-open/", "festival"),
        ("/admin/festivals/spring-open/prizes/", "print-prizes"),
    ]:
        overview.goto(path)
        expect(overview.locator(".takers")).to_have_text(takers)
        check_both_widths(overview, name)
    screen.goto("/tournaments/major/screen/")
    expect(screen.locator(".prize-list li > :last-child")).to_have_text(takers[:2])
    check_page(screen, "screen-prizes")

    phone = visit("/tournaments/major/", phone=True)
    phone.get_by_role("link", name="Filter by tag or rating").click()
    phone.get_by_label("Tag").select_option("junior")
    press(phone, "Show")
    expect(phone.locator(".standings .player")).to_have_text(takers[:2])
    check_page(phone, "standings-filter")
    phone.get_by_role("link", name="Prizes").click()
    expect(phone.locator(".takers")).to_have_text(takers[:2])
    check_page(phone, "prizes")
    assert_log_is_sound()
