import re
import socket
import time

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from accounts.codes.services import codes_of
from accounts.membership.services import claim
from accounts.models import Club, Player
from accounts.notices.services import notify
from piquet_site.demo import cast, ratings
from tests.support.games import new_game, play_on, state_of
from tests.support.notices import Said
from tests.support.pages import check_page


def test_a_player_looks_through_ratings_notices_and_settings_on_a_phone(visit):
    club = cast.found_club()
    ratings.populate(club)
    notify({club.organiser.player_id: Said("Round 1: table 3, against Ada Alder.")}, key="1", url="/")

    page = visit(reverse("players"), club.organiser, phone=True)
    check_page(page, "players")
    page.get_by_role("link", name="Pat Poplar").click()
    expect(page.get_by_text("You would expect to win")).to_be_visible()
    check_page(page, "player")
    check_page(visit(page.url, club.player, color_scheme="dark"), "player")
    page.get_by_role("link", name="See every change").click()
    expect(page.get_by_text("Correction of a game against")).to_be_visible()
    check_page(page, "rating-history")

    page.get_by_role("link", name="1 new notice").click()
    expect(page.get_by_text("Round 1: table 3")).to_be_visible()
    check_page(page, "notices")
    page.get_by_role("link", name="You", exact=True).click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("button", name="Make a private feed").click()
    expect(page.get_by_text("Subscribe to this address")).to_be_visible()
    check_page(page, "settings")

    holder = visit(reverse("hall-code") + "?next=/code/", phone=True)
    check_page(holder, "hall-code")
    holder.get_by_label("Your personal code").fill(codes_of(club.members)[club.members[0].id])
    holder.keyboard.press("Enter")
    expect(holder.get_by_text("reports paper results for Ada Alder")).to_be_visible()


def test_a_player_turns_on_two_factor(visit, ann):
    page = visit(reverse("account_login") + "?next=" + reverse("mfa_index"), phone=True)
    check_page(page, "sign-in")
    page.get_by_label("Login").fill("ann")
    page.get_by_label("Password").fill("a test password")
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="Activate").click()
    page.get_by_label("Password").fill("a test password")
    page.get_by_role("button", name="Confirm").click()
    secret = page.get_by_label("Authenticator secret").input_value()
    check_page(page, "two-factor-activate")
    page.get_by_label("Authenticator code").fill(
        format_hotp_value(hotp_value(secret, int(time.time()) // 30))
    )
    page.get_by_role("button", name="Activate").click()
    expect(page.get_by_label("Unused codes")).to_be_visible()
    check_page(page, "two-factor-codes")
    for name in ("mfa_index", "account_change_password", "change-address", "erase-account"):
        page.goto(reverse(name))
        check_page(page, name)


def test_an_organiser_imports_approves_and_hands_out_a_link(visit, olga, ann):
    Club.objects.create(joining="approval")
    claim(ann, Player.objects.create(name="Annie"))
    Player.objects.create(name="Vic Ray", email="vic@example.org", status="waiting")

    desk = visit(reverse("admin:index"), olga)
    check_page(desk, "approvals")
    desk.get_by_role("button", name="Approve").click()
    expect(desk.get_by_text("Vic Ray is now a member.")).to_be_visible()
    desk.goto(reverse("admin:accounts_player_changelist"))
    check_page(desk, "admin-players")
    desk.get_by_role("link", name="Import players").click()
    desk.get_by_label("Or paste it here").fill(
        "Name,Email,Rating\nUna Lee,una@example.org,1610\nVic Ray,,1400"
    )
    check_page(desk, "import")
    desk.get_by_role("button", name="Preview").click()
    expect(desk.get_by_role("heading", name="How the file is read")).to_be_visible()
    check_page(desk, "import-preview")
    desk.set_viewport_size({"width": 360, "height": 740})
    check_page(desk, "import-preview")
    desk.get_by_role("button", name="Import").click()
    expect(desk.get_by_text("1 new, 1 updated, 0 unchanged")).to_be_visible()

    desk.get_by_role("link", name="Una Lee").click()
    expect(desk.get_by_role("heading", name="Personal code")).to_be_visible()
    check_page(desk, "manage-player")
    desk.get_by_role("button", name="Make a one-time link").click()
    una = visit(desk.locator("#link").inner_text(), phone=True)
    check_page(desk, "link")
    expect(una.get_by_text("take over the record of Una Lee")).to_be_visible()
    check_page(una, "sign-up-by-link")


def test_a_player_whose_sign_in_ends_at_the_table_is_told_and_brought_back(visit, ann, bill):
    game_id = new_game(ann, bill)
    mover = (ann, bill)[state_of(game_id).turn]
    path = reverse("game", args=[game_id])
    page = visit(path, bill if mover == ann else ann, phone=True)
    Session.objects.all().delete()
    play_on(game_id, 1)
    banner = page.locator("#signed-out")
    expect(banner).to_be_visible()
    banner.get_by_role("link", name="Sign in").click()
    expect(page.get_by_text("Sign in to go on")).to_be_visible()
    page.locator("[name=login]").fill("bill" if mover == ann else "ann")
    page.get_by_label("Password").fill("a test password")
    page.get_by_role("button", name="Sign in").click()
    expect(page).to_have_url(re.compile(f"{path}$"))
    expect(banner).to_be_hidden()


def test_an_owner_tests_the_mail_and_sees_why_it_failed(visit, olga, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = unheard.getsockname()
        settings.EMAIL_URL = f"smtp://127.0.0.1:{settings.EMAIL_PORT}"
        page = visit(reverse("admin:index"), olga, phone=True)
        page.get_by_role("link", name="Mail", exact=True).click()
        page.get_by_role("button", name="Send the test").click()
        expect(page.get_by_text("The test was not sent: ConnectionRefusedError")).to_be_visible()
        check_page(page, "mail")
