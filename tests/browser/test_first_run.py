from playwright.sync_api import expect

from accounts.club.setup import setup_path
from accounts.models import Club
from tests.support.pages import check_page


def test_the_first_visitor_sets_up_the_club_and_a_player_joins(visit):
    organiser = visit(setup_path(), timezone_id="Europe/Paris")
    check_page(organiser, "setup")
    organiser.get_by_label("Your club's name").fill("Tuesday Club")
    organiser.get_by_label("Your name").fill("Olga")
    organiser.get_by_label("Username").fill("olga")
    organiser.get_by_label("Password").fill("a test password")
    organiser.get_by_role("button", name="Create the club").click()
    expect(organiser.get_by_role("heading", name="Organise", exact=True)).to_be_visible()
    check_page(organiser, "organise")
    assert Club.objects.get().time_zone == "Europe/Paris"

    player = visit("/", phone=True)
    check_page(player, "home-visitor")
    player.get_by_role("link", name="Join the club").click()
    check_page(player, "sign-up")
    player.get_by_label("Your name").fill("Ann")
    player.get_by_label("Username").fill("ann")
    player.get_by_label("Password").fill("a test password")
    player.get_by_role("button", name="Join").click()
    expect(player.get_by_role("link", name="Sign in")).to_have_count(0)
    assert player.goto("/admin/").status == 403
